#pragma once

#include <string>

namespace npuscope::test {

/// One file of a tar; any number of these in a row are an archive. Only the first 100 bytes of `name` are kept.
std::string tarMember(std::string_view name, std::string_view bytes);

/// The same less its content, for a file too large to hold.
std::string tarHeader(std::string_view name, std::size_t size);

} // namespace npuscope::test
