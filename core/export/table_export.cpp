#include "core/export/table_export.h"

#include "core/base/overloaded.h"
#include "core/base/parallel.h"
#include "core/base/safe_text.h"
#include "core/base/text.h"
#include "core/export/append_number.h"
#include "core/io/atomic_write.h"
#include "core/io/csv_cell.h"

#include <algorithm>
#include <cmath>
#include <format>

namespace npuscope {
namespace {

void appendRow(std::string& text, const Table& table, std::size_t row) {
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        std::visit(Overloaded{[](std::monostate) {},
                              [&](const std::string& cell) { appendCsvCell(text, withoutFormula(cell)); },
                              [&](Span span) { appendNumber(text, span.nanoseconds); },
                              [&](auto number) { appendNumber(text, number); }},
                   table.cell(row, column));
        text += column + 1 < table.columns.size() ? ',' : '\n';
    }
}

std::size_t widthOf(std::string_view text) {
    return std::ranges::count_if(text, [](char c) { return (c & 0xc0) != 0x80; });
}

} // namespace

Table redactTable(Table table, PrivateText privateText) {
    if (privateText == PrivateText::Keep)
        return table;
    for (TableColumn& column : table.columns)
        column.key = redactPrivateText(column.key);
    table.cell = [getCell = std::move(table.cell)](std::size_t row, std::size_t column) {
        Cell cell = getCell(row, column);
        if (auto* text = std::get_if<std::string>(&cell))
            *text = redactPrivateText(*text);
        return cell;
    };
    return table;
}

Result<> exportCsv(const Table& source, const std::filesystem::path& path, const JobContext& job,
                   PrivateText privateText) {
    const Table table = redactTable(source, privateText);
    return writeAtomically(path, [&](QIODevice& device) -> Result<> {
        std::string header;
        for (const TableColumn& column : table.columns) {
            appendCsvCell(header, withoutFormula(column.key));
            header += &column == &table.columns.back() ? '\n' : ',';
        }
        RETURN_IF_FAILED(writeBytes(device, header));

        constexpr std::size_t rowsPerPart = 8192;
        std::vector<std::string> parts(2 * std::size_t{coreCount()});
        for (std::size_t first = 0; first < table.rowCount; first += parts.size() * rowsPerPart) {
            if (job.isCancelled())
                return cancelled();
            job.report(static_cast<double>(first) / static_cast<double>(table.rowCount));
            parallelFor(parts.size(), [&](std::size_t part) {
                std::string text = std::move(parts[part]);
                text.clear();
                const std::size_t begin = first + part * rowsPerPart;
                for (std::size_t row = begin; row < std::min(begin + rowsPerPart, table.rowCount); ++row)
                    appendRow(text, table, row);
                parts[part] = std::move(text);
            });
            for (const std::string& text : parts)
                RETURN_IF_FAILED(writeBytes(device, text));
        }
        return {};
    });
}

std::string displayText(const Cell& cell, ColumnType quantity, const TimeFormat& format) {
    const auto real = [quantity](double number) {
        if (quantity == ColumnType::Share)
            return std::format("{:.1f}%", 100 * number);
        return quantity == ColumnType::Count && std::abs(number) < 1e15
                   ? formatFixedPoint(std::llround(number * 1000), 3)
                   : std::format("{}", number);
    };
    return std::visit(
        Overloaded{[](std::monostate) { return std::string(); }, [](const std::string& text) { return text; }, real,
                   [&](std::int64_t number) {
                       return quantity == ColumnType::Count ? withThousands(number) : std::to_string(number);
                   },
                   [&](Span span) {
                       return quantity == ColumnType::Time ? format.exact(span.ticks) : format.brief(span.ticks);
                   }},
        cell);
}

std::string formatTable(const Table& table, const TimeFormat& format) {
    std::vector<std::string> lines(table.rowCount + 1);
    for (const auto& [index, column] : std::views::enumerate(table.columns)) {
        std::vector<std::string> cells{printable(column.title)};
        for (std::size_t row = 0; row < table.rowCount; ++row)
            cells.push_back(printable(displayText(table.cell(row, index), column.quantity, format)));
        // One huge name must not pad every row.
        constexpr std::size_t widest = 400;
        const std::size_t width = std::min(widest, std::ranges::max(cells | std::views::transform(widthOf)));
        for (auto [line, cell] : std::views::zip(lines, cells)) {
            const std::string padding(width - std::min(width, widthOf(cell)), ' ');
            line.append(column.quantity == ColumnType::Text ? cell + padding : padding + cell).append("  ");
        }
    }
    std::string text;
    for (const std::string& line : lines)
        text.append(line, 0, line.find_last_not_of(' ') + 1).append("\n");
    return text;
}

} // namespace npuscope
