#include "core/importers/msprof/database_importer.h"

#include "core/base/text.h"
#include "core/base/translation.h"
#include "core/cost_model/chip_model_file.h"
#include "core/importers/msprof/database_counters.h"
#include "core/importers/msprof/database_load.h"
#include "core/io/write_ahead_log.h"
#include "core/model/device_assignment.h"
#include "core/model/limits.h"
#include "core/model/trace_metadata.h"

namespace npuscope::msprof {
namespace {

constexpr std::string_view metricsTable = "TASK_PMU_INFO";

bool hasTimeline(const Database& database) {
    return std::ranges::any_of(std::array{"TASK", "CANN_API", "PYTORCH_API", "COMMUNICATION_OP", "MSTX_EVENTS"},
                               [&](std::string_view table) {
                                   return std::ranges::contains(database.columnsOf(table), "STARTNS", upperCased);
                               });
}

bool recognises(const FileHead& head) {
    return head.bytes.starts_with(sqliteMagic);
}

Result<> readChipNames(const DatabaseLoad& load, const BuilderMark& mark) {
    std::map<std::optional<std::int64_t>, std::string> names;
    RETURN_IF_FAILED(
        load.tables.scan("NPU_INFO", std::array<std::string_view, 2>{"id", "name"}, [&](const DatabaseRow& row) {
            names[row.integer(0)] = canonicalChipName(load.builder.strings()[load.tables.textOf(row, 1)]);
        }));
    std::vector<Device>& devices = load.builder.metadata().devices;
    const std::size_t firstDevice = devices.size();
    assignDevices(load.builder, load.builder.lanesSince(mark), 0);
    for (Device& device : std::span(devices).subspan(firstDevice))
        device.chip.name = names[device.number];
    return {};
}

Result<> read(const InputFile& file, ImportContext& import, Diagnostics& diagnostics) {
    const auto database = Database::open(file);
    RETURN_IF_FAILED(database);
    if (!hasTimeline(*database))
        return fail(Tr::translate(
            "this database has no timeline; open the capture's msprof_*.db or ascend_pytorch_profiler*.db"));
    if (const auto log = findWriteAheadLog(file); log && isTruncatedLog(*log))
        diagnostics.reportDataLoss(
            Tr::translate("the -wal file of the database is truncated, so its last rows are missing"));

    std::vector<std::string_view> largeTables{
        "STRING_IDS", "TASK",        "COMPUTE_TASK_INFO", "COMMUNICATION_TASK_INFO",
        "CANN_API",   "PYTORCH_API", "CONNECTION_IDS"};
    const bool readsMetrics =
        import.settings.readsAllMetrics || database->estimateRows(metricsTable) <= limits::eagerMetricRows;
    if (readsMetrics)
        largeTables.push_back(metricsTable);
    else
        diagnostics.notice(Tr::translate("its per-task metrics take more than {}, and were not read; ask for them with "
                                         "--all-metrics",
                                         Tr::translatePlural("{} row", limits::eagerMetricRows)));

    TraceBuilder& builder = import.builder;
    const BuilderMark mark = builder.mark();
    DatabaseTables tables(*database, import, largeTables);
    DeviceLanes lanes(builder, import.parentGroup);
    const DatabaseLoad load{tables, lanes, builder, diagnostics};
    RETURN_IF_FAILED(tables.readStrings());
    const auto deviceTasks = readDeviceTables(load, readsMetrics);
    RETURN_IF_FAILED(deviceTasks);
    RETURN_IF_FAILED(readHostTables(load, *deviceTasks));
    RETURN_IF_FAILED(readCounterTables(load));
    if (builder.lanesSince(mark).empty())
        return nothingToShow(Tr::translate("it holds no task or call"), diagnostics);
    return readChipNames(load, mark);
}

} // namespace

std::optional<Task> DatabaseLoad::taskOf(const DatabaseRow& row, RecordId record, bool isMarker) const {
    const auto start = row.integer(0);
    const auto end = row.integer(1);
    if (!start || *start < 0 || *start > largestScaledDecimal) {
        diagnostics.reportDataLoss(Tr::translate("a row with no usable \"startNs\" was skipped"));
        return std::nullopt;
    }
    if (end && *end >= *start && *end <= largestScaledDecimal)
        return Task{.start = *start, .end = *end, .record = record};
    if (isMarker)
        return Task{.start = *start, .end = *start, .record = record};
    diagnostics.reportDataLoss(Tr::translate("a row with a missing, early or absurd \"endNs\" was kept with length 0"));
    return Task{.start = *start, .end = *start, .kind = TaskKind::BadDuration, .record = record};
}

Importer databaseImporter() {
    return {databaseFormat, Tr::markForTranslation("the SQLite databases of msprof and torch_npu"), recognises, read};
}

std::optional<DatabaseTraits> inspectDatabase(const InputFile& file) {
    const auto database = Database::open(file);
    if (!database || !hasTimeline(*database))
        return std::nullopt;
    return DatabaseTraits{!database->columnsOf("PYTORCH_API").empty(), readDatabaseRankInfo(*database)};
}

} // namespace npuscope::msprof
