#pragma once

#include "core/base/job_context.h"
#include "core/model/ids.h"
#include "core/model/time.h"

#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace npuscope {

/// A length of time, or a time since the trace's origin. Files get the nanoseconds; the window formats the ticks.
struct Span {
    Ticks ticks;
    std::int64_t nanoseconds;
    auto operator<=>(const Span&) const = default;
};

/// `std::monostate` is "no data", which is never shown as 0.
using Cell = std::variant<std::monostate, std::int64_t, double, std::string, Span>;

template <class T>
Cell cellOf(const std::optional<T>& value) {
    return value ? Cell(*value) : Cell();
}

inline Cell cellOf(std::string_view text) {
    return std::string(text);
}

inline Cell countCell(std::uint64_t count) {
    return static_cast<std::int64_t>(count);
}

inline Cell ticksCell(const Clock& clock, Ticks ticks) {
    return Span{ticks, clock.toNanoseconds(ticks)};
}

enum class ColumnType {
    Text,
    /// An id or index: shown as is.
    Number,
    /// An amount: shown with thousands separated.
    Count,
    /// A `Span`, which people see rounded.
    Duration,
    /// A `Span` since the origin, which people see with every digit.
    Time,
    /// 0 to 1.
    Share,
};

struct TableColumn {
    /// For CSV and JSON, with the unit as a suffix: "total_ns".
    std::string key;
    /// For people.
    std::string title;
    ColumnType quantity = ColumnType::Text;
};

/// A result that the window, CSV, JSON and the terminal all show from the same cells.
/// Cells are made on demand, from any thread, so a table of millions of rows costs nothing until it is read.
struct Table {
    std::vector<TableColumn> columns;
    std::size_t rowCount = 0;
    std::function<Cell(std::size_t row, std::size_t column)> cell;
    /// The task that a row stands for, or an example of those that it sums. Unset if rows have none.
    std::function<std::optional<TaskId>(std::size_t row)> taskOfRow;
};

/// A column together with how to fill it from a row.
template <class Row>
struct Field {
    TableColumn column;
    std::function<Cell(const Row&)> cell;
};

/// A table over `rowAt(0)` to `rowAt(rowCount - 1)`. The functions must own what they read.
template <class Row>
Table makeTable(std::size_t rowCount, auto rowAt, std::vector<Field<Row>> fields) {
    Table table{.rowCount = rowCount};
    for (const Field<Row>& field : fields)
        table.columns.push_back(field.column);
    table.cell = [rowAt = std::move(rowAt), fields = std::move(fields)](std::size_t row, std::size_t column) {
        return fields[column].cell(rowAt(row));
    };
    return table;
}

/// `table` with its rows in the order of `rows`, which may leave some out.
Table withRows(Table table, std::vector<std::uint32_t> rows);

/// The row numbers, stably sorted by one column; rows with no data come last either way. Empty if cancelled.
std::vector<std::uint32_t> sortedRows(const Table& table, std::size_t column, bool descending,
                                      const JobContext& job = {});

} // namespace npuscope
