#include "core/export/priced_csv.h"

#include "core/base/safe_text.h"
#include "core/export/table_export.h"
#include "core/io/csv_cell.h"
#include "core/io/csv_numbers.h"

#include <format>

namespace npuscope {
namespace {

void appendLine(std::string& text, std::span<const std::string> cells) {
    for (const std::string& cell : cells) {
        appendCsvCell(text, withVisibleControls(cell));
        text += &cell == &cells.back() ? '\n' : ',';
    }
}

} // namespace

std::array<std::string, priceColumns.size()> priceCells(const Price& price, const ChipModel& model) {
    const std::string pipe(price.pipe ? nameOf(*price.pipe) : "");
    if (!price.cycles)
        return {pipe, "", "", price.errorReason};
    const double microseconds = static_cast<double>(*price.cycles) / (static_cast<double>(model.hertz) / 1e6);
    return {pipe, std::to_string(*price.cycles), std::format("{:.9g}", microseconds), "ok"};
}

std::string formatPricedCsv(const KernelEstimate& priced) {
    const Kernel& kernel = priced.table();
    const char separator = kernel.header.separator();
    const std::size_t ownColumns = kernel.header.names().size();
    std::vector<std::string> cells = kernel.header.names();
    std::vector<std::size_t> outputs;
    for (const std::string_view name : priceColumns) {
        outputs.push_back(kernel.header.find(name).value_or(cells.size()));
        cells.resize(std::max(cells.size(), outputs.back() + 1));
        cells[outputs.back()] = name;
    }
    // Only the user's own columns may hold a spreadsheet's formulas.
    std::vector<bool> isKnown(ownColumns);
    for (std::size_t column = 0; column < ownColumns; ++column)
        isKnown[column] = kernel.meaningOf(column).has_value();

    std::string text;
    appendLine(text, cells);
    for (std::size_t row = 0; row < kernel.rowCount(); ++row) {
        for (std::size_t column = 0; column < ownColumns; ++column) {
            cells[column] = kernel.cell(row, column);
            // Beside commas, a decimal comma would read as thousands.
            if (separator != ',' && cells[column].contains(',') && parseRealCell(cells[column], separator))
                cells[column] = plainNumber(cells[column], separator);
            if (isKnown[column] && !isMissing(cells[column]))
                cells[column] = withoutFormula(cells[column]);
        }
        for (auto&& [column, cell] : std::views::zip(outputs, priceCells(priced.prices[row], *priced.model)))
            cells[column] = withoutFormula(cell);
        appendLine(text, cells);
    }
    return text;
}

} // namespace npuscope
