#pragma once

#include <string>
#include <string_view>

namespace npuscope {

/// Appends one cell, quoted if it needs that.
void appendCsvCell(std::string& line, std::string_view text, char separator = ',');

} // namespace npuscope
