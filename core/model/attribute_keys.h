#pragma once

#include <string_view>

/// Attributes that npuscope gives tasks, and that mean the same whatever the format.
namespace npuscope::attribute_keys {

/// An operator's type. Where every task has a name of its own, this is what tells them apart by colour.
constexpr std::string_view nodeType = "Node type";

} // namespace npuscope::attribute_keys
