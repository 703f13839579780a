#pragma once

#include "core/io/byte_source.h"

#include <string_view>

namespace npuscope {

constexpr std::string_view gzipMagic = "\x1f\x8b";

/// The inflated bytes of a gzip stream of one or more members, with their checksums verified.
std::unique_ptr<ByteSource> inflating(std::unique_ptr<ByteSource> compressed);

} // namespace npuscope
