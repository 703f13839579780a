#include "core/importers/msprof/table_importer.h"

#include "core/base/translation.h"
#include "core/importers/msprof/task_table.h"

namespace npuscope::msprof {
namespace {

Result<> readAsTimeline(const InputFile& file, const TableKind& kind, ImportContext& import, Diagnostics& diagnostics) {
    TraceBuilder& builder = import.builder;
    DeviceLanes lanes(builder, import.parentGroup);
    std::uint64_t rows = 0;
    std::uint64_t rowsWithoutStream = 0;
    const auto add = [&](TableBatch& batch) {
        const BatchIds ids = builder.addRecords(batch.records);
        for (const TableRow& row : batch.rows) {
            const LaneId lane =
                row.isCollective ? lanes.collectives(row.device, {}) : lanes.stream(row.device, row.stream);
            builder.tasks(lane).push_back(ids(row.task));
            rowsWithoutStream += !row.isCollective && row.stream == unnumbered ? 1 : 0;
        }
        rows += batch.rows.size();
        return builder.checkLimits();
    };
    RETURN_IF_FAILED(readTaskTable(file, kind, {add, {}, import.settings.encoding, import.job}, diagnostics));
    if (rows == 0)
        return nothingToShow(Tr::translate("it has no row with a start time"), diagnostics);
    diagnostics.notice(Tr::translate("a task names no stream, as at profiling level 0; such tasks share one lane"), {},
                       rowsWithoutStream);
    return {};
}

template <std::size_t Index>
Importer importerOfKind() {
    static constexpr const TableKind& kind = tableKinds[Index];
    return {kind.format, kind.description,
            [](const FileHead& head) {
                return head.hasCsvHeader([](const CsvHeader& header) { return kind.isHeader(header); });
            },
            [](const InputFile& file, ImportContext& import, Diagnostics& diagnostics) {
                return readAsTimeline(file, kind, import, diagnostics);
            }};
}

} // namespace

std::vector<Importer> tableImporters() {
    static_assert(tableKinds.size() == 3);
    return {importerOfKind<0>(), importerOfKind<1>(), importerOfKind<2>()};
}

} // namespace npuscope::msprof
