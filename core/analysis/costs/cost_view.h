#pragma once

#include "core/analysis/statistics/trace_tables.h"
#include "core/cost_model/pricing.h"

namespace npuscope {

/// One table of the cost pane, with what the pane needs around it.
struct CostView {
    Table table;
    /// For a table of names, the statistics behind each row.
    std::vector<NameStatistics> names;
    /// The total, and what the figures are.
    std::string caption;
    /// The row that stands for a task. These functions may be unset, and own what they read.
    std::function<std::optional<std::size_t>(TaskId)> rowOf;
    std::function<std::optional<Price>(std::size_t row)> priceOfRow;
    /// Tasks that should stand out while the table is seen.
    std::vector<TaskId> spotlight;
};

using CellRows = std::vector<std::vector<Cell>>;

/// For a table small enough to be worked out whole. `tasks` may be empty, or has one for each row.
Table tableOfCells(std::vector<TableColumn> columns, CellRows rows, std::vector<std::optional<TaskId>> tasks = {});

/// Empty with no part, or a whole of zero.
Cell shareCell(std::optional<double> part, double whole);
/// To this many decimals.
Cell roundedCell(std::optional<double> value, int decimals = 1);
Cell microsecondsCell(const Clock& clock, std::optional<double> microseconds);

/// "ok", "given", the refusal, or the notes.
std::string statusText(const Price& price);

} // namespace npuscope
