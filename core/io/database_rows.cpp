#include "core/io/database_rows.h"

#include "core/base/text.h"

#include <sqlite3.h>

#include <bit>

namespace npuscope {

int DatabaseRows::fetch(sqlite3_stmt* statement) {
    constexpr std::size_t mostCells = 1 << 19;
    constexpr std::size_t mostTextBytes = 4 << 20;
    m_cells.clear();
    m_texts.clear();
    m_size = 0;
    m_columnCount = sqlite3_column_count(statement);
    for (; m_cells.size() < mostCells && m_texts.size() < mostTextBytes; ++m_size) {
        if (const int status = sqlite3_step(statement); status != SQLITE_ROW)
            return status;
        for (int column = 0; column < m_columnCount; ++column)
            m_cells.push_back(copyCell(statement, column));
    }
    return SQLITE_ROW;
}

DatabaseRows::Cell DatabaseRows::copyCell(sqlite3_stmt* statement, int column) {
    sqlite3_value* const cell = sqlite3_column_value(statement, column);
    switch (sqlite3_value_type(cell)) {
    case SQLITE_INTEGER: return {sqlite3_value_int64(cell), 0, Type::Integer};
    case SQLITE_FLOAT: return {std::bit_cast<std::int64_t>(sqlite3_value_double(cell)), 0, Type::Real};
    case SQLITE_TEXT: {
        const auto* const text = reinterpret_cast<const char*>(sqlite3_value_text(cell));
        const Cell copy{std::ssize(m_texts), static_cast<std::uint32_t>(sqlite3_value_bytes(cell)), Type::Text};
        m_texts.append(std::string_view(text, copy.textSize));
        return copy;
    }
    default: return {0, 0, Type::Null};
    }
}

std::optional<Value> DatabaseRow::value(int column) const {
    using enum DatabaseRows::Type;
    switch (const auto& [bits, textSize, type] = m_cells[column]; type) {
    case Integer: return bits;
    case Real: return std::bit_cast<double>(bits);
    case Text: return std::string_view(m_texts + bits, textSize);
    default: return std::nullopt;
    }
}

std::optional<std::int64_t> DatabaseRow::parseInteger(int column) const {
    return value(column).and_then([](const Value& cell) { return parseScaledDecimal(trimmed(toText(cell)), 0); });
}

} // namespace npuscope
