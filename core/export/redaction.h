#pragma once

#include <string>
#include <string_view>

namespace npuscope {

/// What an export does with directories and host addresses.
enum class PrivateText { Redact, Keep };

/// `text` without directories and IP addresses. A file's path becomes its name, or its path within a Python package;
/// any other path becomes "<path>", and an address "<host>". Node names such as "/model/fc/MatMul" are not paths.
std::string redactPrivateText(std::string_view text);

} // namespace npuscope
