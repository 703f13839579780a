#include "core/io/csv_cell.h"

#include <algorithm>

namespace npuscope {

void appendCsvCell(std::string& line, std::string_view text, char separator) {
    // Semicolons and tabs are quoted too, since a spreadsheet may split on them and run what follows.
    const auto needsQuotes = [separator](char c) {
        return c == separator || c == '"' || c == '\n' || c == '\r' || c == ';' || c == '\t';
    };
    if (std::ranges::none_of(text, needsQuotes)) {
        line += text;
        return;
    }
    line += '"';
    for (const char c : text)
        line.append(c == '"' ? 2 : 1, c);
    line += '"';
}

} // namespace npuscope
