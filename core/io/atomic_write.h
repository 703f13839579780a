#pragma once

#include "core/base/result.h"

#include <filesystem>
#include <functional>
#include <span>
#include <string_view>

class QIODevice;

namespace npuscope {

/// Has `write` fill a temporary file, which replaces `path` only if all went well.
Result<> writeAtomically(const std::filesystem::path& path, const std::function<Result<>(QIODevice&)>& write);
Result<> writeAtomically(const std::filesystem::path& path, std::string_view bytes);

Result<> writeBytes(QIODevice& device, std::string_view bytes);

/// Refuses an output that is one of `inputs`, under any name or link.
Result<> refuseIfInput(const std::filesystem::path& output, std::span<const std::filesystem::path> inputs);

} // namespace npuscope
