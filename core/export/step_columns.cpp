#include "core/export/step_columns.h"

namespace npuscope {

Table withStepsApart(Table table, const Clock& clock) {
    if (clock.kind != TimeKind::Order)
        return table;
    constexpr std::string_view suffix = "_ns";
    const std::size_t ownColumns = table.columns.size();
    std::vector<std::size_t> sources;
    for (std::size_t index = 0; index < ownColumns; ++index) {
        if (const TableColumn column = table.columns[index]; column.key.ends_with(suffix)) {
            table.columns.push_back(
                {column.key.substr(0, column.key.size() - suffix.size()) + "_steps", column.title, ColumnType::Number});
            sources.push_back(index);
        }
    }
    table.cell = [cell = std::move(table.cell), sources, ownColumns](std::size_t row, std::size_t column) {
        if (column < ownColumns)
            return std::ranges::contains(sources, column) ? Cell() : cell(row, column);
        const Cell value = cell(row, sources[column - ownColumns]);
        const auto* span = std::get_if<Span>(&value);
        return span ? Cell(span->ticks) : Cell();
    };
    return table;
}

} // namespace npuscope
