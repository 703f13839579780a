#pragma once

#include <string>

namespace npuscope {

/// With an apostrophe in front if a spreadsheet would run it as a formula.
std::string withoutFormula(std::string_view cell);

/// As `printable`, but white space stays, as a quoted cell may hold it.
std::string withVisibleControls(std::string_view cell);

} // namespace npuscope
