#include "core/importers/pypto/core_list_importer.h"

#include "core/base/text.h"
#include "core/base/translation.h"
#include "core/importers/pypto/batch_reader.h"
#include "core/importers/pypto/core_lanes.h"
#include "core/importers/pypto/core_list_parser.h"
#include "core/importers/pypto/graph_files.h"
#include "core/importers/pypto/sync_events.h"
#include "core/model/trace_metadata.h"

#include <QRegularExpression>

namespace npuscope {
namespace {

using namespace pypto;

constexpr std::int64_t megahertz = 1'000'000;
/// A device's counter has run since boot, so it is far past this when a task starts.
constexpr Ticks latestSimulatedStart = 10'000'000;

/// Puts the windows' entries together again, and gives each core its lane.
class CoreListAssembler {
public:
    CoreListAssembler(ImportContext& import, Diagnostics& diagnostics)
        : m_import(import),
          m_builder(import.builder),
          m_diagnostics(diagnostics),
          m_coreLanes(import.builder, import.parentGroup) {}

    Result<> add(CoreBatch& batch) {
        mergeTraits(batch);
        const BatchIds ids = m_builder.addRecords(batch.records);
        std::span<const Task> tasks = batch.tasks;
        for (const auto& [index, entry] : std::views::enumerate(batch.entries)) {
            if (index > 0 || !batch.continuesEntry) {
                closeEntry();
                m_entry.emplace();
            }
            m_entry->number = entry.number ? entry.number : m_entry->number;
            m_entry->type = entry.type ? entry.type : m_entry->type;
            for (const Task& task : tasks.first(entry.taskCount))
                m_entryTasks.push_back(ids(task));
            tasks = tasks.subspan(entry.taskCount);
        }
        return m_builder.checkLimits();
    }

    /// A core's number and type may follow its tasks, so they wait here until its entry ends.
    void closeEntry() {
        if (!m_entry)
            return;
        if (!m_entry->number)
            m_diagnostics.warn(Tr::translate("a core with no \"blockIdx\" is numbered by its place in the file"));
        const std::string type = m_entry->type.value_or("");
        checkCoreType(type, m_diagnostics);
        const LaneId lane = m_coreLanes.laneOf(type, m_entry->number.value_or(std::ssize(m_import.coreEntrySizes)));
        m_lanes.push_back(lane);
        m_import.coreEntrySizes.push_back(static_cast<std::uint32_t>(m_entryTasks.size()));
        if (m_builder.lane(lane).kind == LaneKind::Derived) {
            for (Task& task : m_entryTasks)
                task.kind = TaskKind::Invented;
        } else {
            m_hasSuffixedType |= !type.empty() && isDigit(type.back());
            for (Task& task : m_entryTasks) {
                if (isStartMissing(task.start, task.end)) {
                    reportMissingStart(m_diagnostics);
                    task.start = task.end;
                    task.kind = TaskKind::BadDuration;
                }
                m_firstStart = std::min(m_firstStart.value_or(task.start), task.start);
            }
        }
        if (m_builder.tasks(lane).empty())
            m_builder.tasks(lane).swap(m_entryTasks);
        m_builder.tasks(lane).append(std::exchange(m_entryTasks, {}));
        m_entry.reset();
    }

    bool hasTasks() const { return m_firstStart.has_value(); }
    const CoreListTraits& traits() const { return m_traits; }

    std::span<const LaneId> lanes() {
        std::ranges::sort(m_lanes);
        m_lanes.erase(std::ranges::unique(m_lanes).begin(), m_lanes.end());
        return m_lanes;
    }

    /// A lone task at 0 on a device is a lost timestamp, so it is the bulk of the starts that tells.
    Clock inferClock() {
        const TimeKind kind =
            m_traits.hasCompletionOrder || m_hasSuffixedType ? TimeKind::Simulated : TimeKind::Measured;
        if (m_traits.isInMicroseconds)
            return {kind};
        if (kind == TimeKind::Simulated || (*m_firstStart < latestSimulatedStart && !isMostlyLate()))
            return {TimeKind::Simulated, simulatorHertz, RateSource::Assumed};
        return {TimeKind::Measured, systemCounterHertz, RateSource::Assumed};
    }

private:
    void mergeTraits(CoreBatch& batch) {
        if (m_traits.isInMicroseconds && !batch.traits.isInMicroseconds)
            scaleToNanoseconds(batch.tasks);
        if (batch.traits.isInMicroseconds && !std::exchange(m_traits.isInMicroseconds, true)) {
            scaleToNanoseconds(m_entryTasks);
            for (const LaneId lane : lanes())
                scaleToNanoseconds(m_builder.tasks(lane));
        }
        m_traits.hasCompletionOrder |= batch.traits.hasCompletionOrder;
        m_traits.hasBatches |= batch.traits.hasBatches;
        m_traits.hasLeafIndex |= batch.traits.hasLeafIndex;
        m_traits.taskIdBits |= batch.traits.taskIdBits;
    }

    bool isMostlyLate() {
        constexpr Ticks beyondAnySimulation = 1000 * latestSimulatedStart;
        std::int64_t lateLead = 0;
        for (const LaneId lane : lanes())
            for (const Task& task : m_builder.tasks(lane))
                lateLead += task.start > beyondAnySimulation ? 1 : -1;
        return lateLead > 0;
    }

    ImportContext& m_import;
    TraceBuilder& m_builder;
    Diagnostics& m_diagnostics;
    CoreLanes m_coreLanes;
    std::vector<LaneId> m_lanes;
    std::optional<CoreEntry> m_entry;
    PodVector<Task> m_entryTasks;
    CoreListTraits m_traits;
    std::optional<Ticks> m_firstStart;
    bool m_hasSuffixedType = false;
};

/// The two chip families count at different rates, and only the scheduler's trace beside the core list says which.
void adoptCounterRate(const InputFile& coreList, ImportContext& import) {
    static const QRegularExpression frequency(R"("freq"\s*:\s*([1-9]\d{0,9})\b)");
    for (const InputFile& sibling : coreList.siblings()) {
        if (!sibling.fileName().starts_with("machine_trace_perf_data"))
            continue;
        const auto head = FileHead::of(sibling);
        const auto match = frequency.match(head ? QString::fromStdString(head->bytes) : QString());
        if (!match.hasMatch())
            continue;
        const std::int64_t stated = match.captured(1).toLongLong();
        import.builder.clock.hertz = stated < megahertz ? stated * megahertz : stated;
        import.builder.metadata().devices.push_back({.chip = describeChip({}, import.builder.clock.hertz)});
        std::ignore = import.readSource(sibling, "pypto-machine-trace", [](Diagnostics& diagnostics) -> Result<> {
            diagnostics.notice(Tr::translate("the counter's rate was taken from this file"));
            return {};
        });
        return;
    }
}

Conventions conventionsOf(const CoreListTraits& traits) {
    constexpr int currentBits = 16;
    constexpr int formerBits = 20;
    Conventions conventions{
        .taskIdKey = "taskId",
        .subgraphKey = traits.hasLeafIndex ? "leafIndex" : "subGraphId",
        .batchKey = "seqNo",
        .edgeAdvice = Tr::translate(
            "A core list has no dependencies. Put the run's dyn_topo.txt or topo.json beside it, or drop the "
            "files together."),
        .priceAdvice =
            Tr::translate("A core list has no instructions. The run's program.json, beside it, would price each task."),
        .kernelHashKeys = getKernelHashKeys(),
    };
    // Ids jump to 65536 or to 1048576 with the second function, by the writer's version.
    const std::uint64_t highBits = traits.taskIdBits >> currentBits;
    if (highBits != 0 || traits.hasBatches)
        conventions.operationIndexBits = highBits % (1U << (formerBits - currentBits)) != 0 ? currentBits : formerBits;
    return conventions;
}

bool isCoreList(const FileHead& head) {
    const JsonOutline& json = head.json;
    const bool isIdleSoFar = json.has("[{", "tasks") && json.has("[{", "coreType") && !json.has("[{", "freq");
    return json.has("[{[{", "execStart") || isIdleSoFar;
}

Result<> readCoreList(const InputFile& file, ImportContext& import, Diagnostics& diagnostics) {
    const JsonShape shape{"[{[", {"tasks"}, {"execStart"}};
    CoreListAssembler assembler(import, diagnostics);
    const auto commit = [&](CoreBatch& batch) { return assembler.add(batch); };
    RETURN_IF_FAILED(
        readBatches<CoreBatch>(file, shape, parseCoreList, commit, diagnostics, import.job, import.jsonOptions));
    assembler.closeEntry();
    if (!assembler.hasTasks())
        return nothingToShow(Tr::translate("no core in it has a task with a start time"), diagnostics);

    TraceBuilder& builder = import.builder;
    builder.clock = assembler.inferClock();
    builder.conventions = conventionsOf(assembler.traits());
    if (assembler.traits().isInMicroseconds)
        diagnostics.notice(Tr::translate("its times have fractions, so they are read as microseconds"));
    else if (builder.clock.kind == TimeKind::Measured)
        adoptCounterRate(file, import);
    RETURN_IF_FAILED(joinCoreListGraph(file, assembler.lanes(), import));
    addSyncEvents(assembler.lanes(), assembler.traits().isInMicroseconds, builder, diagnostics);
    return {};
}

} // namespace

Importer coreListImporter() {
    return {"pypto-core-list", Tr::markForTranslation("PyPTO core lists (tilefwk_*prof_data.json, *swim.json)"),
            isCoreList, readCoreList};
}

} // namespace npuscope
