#include "core/analysis/costs/cost_view.h"

#include <cmath>
#include <format>

namespace npuscope {

Table tableOfCells(std::vector<TableColumn> columns, CellRows rows, std::vector<std::optional<TaskId>> tasks) {
    const auto shared = std::make_shared<const CellRows>(std::move(rows));
    Table table{std::move(columns), shared->size(),
                [shared](std::size_t row, std::size_t column) { return (*shared)[row][column]; }};
    if (!tasks.empty())
        table.taskOfRow = [tasks = std::move(tasks)](std::size_t row) { return tasks[row]; };
    return table;
}

Cell shareCell(std::optional<double> part, double whole) {
    return part && whole > 0 ? Cell(*part / whole) : Cell();
}

Cell roundedCell(std::optional<double> value, int decimals) {
    const double scale = std::pow(10.0, decimals);
    return value ? Cell(std::round(*value * scale) / scale) : Cell();
}

Cell microsecondsCell(const Clock& clock, std::optional<double> microseconds) {
    if (!microseconds || std::abs(*microseconds) > 1e15)
        return {};
    const std::int64_t nanoseconds = std::llround(*microseconds * 1000);
    return Span{clock.fromNanoseconds(nanoseconds), nanoseconds};
}

std::string statusText(const Price& price) {
    if (!price.cycles)
        return price.errorReason;
    if (price.isGiven)
        return price.modelCycles ? std::format("given; the model has {}", withThousands(*price.modelCycles)) : "given";
    return price.notes.empty()
               ? "ok"
               : std::string(std::from_range, price.notes | std::views::join_with(std::string_view("; ")));
}

} // namespace npuscope
