#pragma once

#include "core/base/result.h"

#include <string_view>

namespace npuscope {

/// With the full-width digits and brackets of a Chinese keyboard as ASCII.
std::string narrowed(std::string_view text);

/// A cell's number as programs write it: no separators between thousands, and a point for the decimal mark.
/// The table's `separator` settles "1,234": beside commas it is a thousand and more, elsewhere a decimal.
std::string plainNumber(std::string_view cell, char separator);

/// A whole number, however a spreadsheet spells it. The error says what is wrong with the cell, not where it is.
Result<std::int64_t> parseWholeCell(std::string_view cell, char separator);

/// A finite number; "60%" is 0.6.
Result<double> parseRealCell(std::string_view cell, char separator);

/// 1, true or yes; 0, false, no or nothing.
Result<bool> parseFlagCell(std::string_view cell);

/// Whether the cell says "no value": empty, `N/A` and the like.
bool isMissing(std::string_view cell);

} // namespace npuscope
