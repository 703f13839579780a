#include "core/export/table_json.h"

#include "core/base/overloaded.h"
#include "core/base/text.h"
#include "core/export/table_export.h"
#include "core/io/atomic_write.h"
#include "core/io/json_document.h"

namespace npuscope {
namespace {

std::string jsonOf(const Cell& cell) {
    return formatJson(
        std::visit(Overloaded{[](std::monostate) { return Json(); }, [](Span span) { return Json(span.nanoseconds); },
                              [](const auto& value) { return Json(value); }},
                   cell));
}

/// The text of the array from one row up to another, with a bracket where that is an end.
std::string formatRows(const Table& table, std::size_t first, std::size_t last) {
    std::vector<std::string> labels;
    labels.reserve(table.columns.size());
    for (const TableColumn& column : table.columns)
        labels.push_back((labels.empty() ? "" : ",") + jsonOf(column.key) + ":");
    std::string text = first == 0 ? "[" : "";
    for (std::size_t row = first; row < last; ++row) {
        text += row == 0 ? "\n{" : ",\n{";
        for (std::size_t column = 0; column < labels.size(); ++column)
            text.append(labels[column]).append(jsonOf(table.cell(row, column)));
        text += '}';
    }
    return last == table.rowCount ? text + "\n]\n" : text;
}

} // namespace

std::string formatTableAsJson(const Table& table) {
    return formatRows(table, 0, table.rowCount);
}

Result<> exportJson(const Table& source, const std::filesystem::path& path, const JobContext& job,
                    PrivateText privateText) {
    const Table table = redactTable(source, privateText);
    return writeAtomically(path, [&](QIODevice& device) -> Result<> {
        constexpr std::size_t rowsAtOnce = 8192;
        for (std::size_t first = 0; first == 0 || first < table.rowCount; first += rowsAtOnce) {
            if (job.isCancelled())
                return cancelled();
            job.report(static_cast<double>(first) / static_cast<double>(table.rowCount + 1));
            RETURN_IF_FAILED(
                writeBytes(device, formatRows(table, first, std::min(first + rowsAtOnce, table.rowCount))));
        }
        return {};
    });
}

Result<> exportTable(const Table& table, const std::filesystem::path& path, const JobContext& job,
                     PrivateText privateText) {
    return upperCased(path.extension().string()) == ".JSON" ? exportJson(table, path, job, privateText)
                                                            : exportCsv(table, path, job, privateText);
}

} // namespace npuscope
