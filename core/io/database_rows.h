#pragma once

#include "core/base/pod_vector.h"
#include "core/model/value.h"

struct sqlite3_stmt;

namespace npuscope {

class DatabaseRow;

/// Some rows of a query, copied out of SQLite so that one thread can read them while another fetches the next.
class DatabaseRows {
public:
    /// Replaces the rows with the statement's next. Returns SQLite's last status, which tells whether more may follow.
    int fetch(sqlite3_stmt* statement);

    std::size_t size() const { return m_size; }
    DatabaseRow operator[](std::size_t row) const;

private:
    friend class DatabaseRow;

    enum class Type : std::uint32_t { Null, Integer, Real, Text };
    struct Cell {
        /// The number, or where the text begins.
        std::int64_t bits;
        std::uint32_t textSize;
        Type type;
    };

    Cell copyCell(sqlite3_stmt* statement, int column);

    PodVector<Cell> m_cells;
    PodVector<char> m_texts;
    std::size_t m_size = 0;
    int m_columnCount = 0;
};

/// One row of a query. Text lasts until the next row.
class DatabaseRow {
public:
    DatabaseRow(const DatabaseRows& rows, std::size_t row)
        : m_cells(rows.m_cells.data() + row * rows.m_columnCount), m_texts(rows.m_texts.data()) {}

    /// Empty for NULL and for a blob.
    std::optional<Value> value(int column) const;
    /// Also where the number is stored as text or with a fraction, which is rounded.
    std::optional<std::int64_t> integer(int column) const {
        return m_cells[column].type == DatabaseRows::Type::Integer ? m_cells[column].bits : parseInteger(column);
    }

private:
    std::optional<std::int64_t> parseInteger(int column) const;

    const DatabaseRows::Cell* m_cells;
    const char* m_texts;
};

inline DatabaseRow DatabaseRows::operator[](std::size_t row) const {
    return {*this, row};
}

} // namespace npuscope
