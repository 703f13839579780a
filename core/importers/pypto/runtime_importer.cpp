#include "core/importers/pypto/runtime_importer.h"

#include "core/base/translation.h"
#include "core/importers/pypto/batch_reader.h"
#include "core/importers/pypto/graph_files.h"
#include "core/importers/pypto/graph_join.h"
#include "core/importers/pypto/runtime_rows.h"
#include "core/model/trace_metadata.h"

#include <format>

namespace npuscope::pypto {
namespace {

/// Puts the windows' lists together again, and sends each where its section belongs.
class RuntimeAssembler {
public:
    RuntimeAssembler(ImportContext& import, const KernelNames& names, Diagnostics& diagnostics)
        : m_import(import),
          m_builder(import.builder),
          m_names(names),
          m_diagnostics(diagnostics),
          m_coreLanes(import.builder, import.parentGroup),
          m_rows(diagnostics) {}

    Result<> add(RuntimeBatch& batch) {
        if (batch.metadata)
            m_metadata = std::move(*batch.metadata);
        m_fanout.append(batch.fanout);
        const BatchIds ids = m_builder.addRecords(batch.records);
        std::span<const std::int64_t> cells = batch.cells;
        std::span<const RuntimeBar> bars = batch.bars;
        for (std::size_t index = 0; index < batch.lists.size(); ++index) {
            const RuntimeList& list = batch.lists[index];
            enter(list);
            for (const RuntimeBar& bar : bars.first(list.barCount))
                addBar(bar, ids);
            const bool isWholeRow = list.isNew && index + 1 < batch.lists.size() && batch.lists[index + 1].isNew;
            if (isWholeRow)
                addRow(cells.first(list.cellCount));
            else
                m_row.append(cells.first(list.cellCount));
            cells = cells.subspan(list.cellCount);
            bars = bars.subspan(list.barCount);
        }
        return m_builder.checkLimits();
    }

    /// Returns the cores' lanes.
    Result<std::vector<LaneId>> finish() {
        closeRow();
        const bool isInMicroseconds = !m_objectLanes.empty();
        if (isInMicroseconds == m_rows.hasTasks())
            return fail(isInMicroseconds ? Tr::translate("it has tasks both in ticks and in microseconds")
                                         : Tr::translate("no core in it has a task with a start time"));
        m_builder.conventions = runtimeConventions();
        addPhases(isInMicroseconds);
        if (isInMicroseconds) {
            m_builder.clock = {};
            m_builder.conventions.subgraphKey = "func_id";
            return std::vector(std::from_range, m_objectLanes | std::views::values);
        }
        m_builder.clock = m_metadata.hertz > 0 ? Clock{TimeKind::Measured, *m_metadata.hertz}
                                               : Clock{TimeKind::Measured, systemCounterHertz, RateSource::Assumed};
        m_builder.metadata().devices.push_back({.chip = describeChip(m_metadata.coreTypes, m_metadata.hertz)});
        return m_rows.addTasks(m_metadata, m_coreLanes, m_builder);
    }

    bool hasRows() const { return m_rows.hasTasks(); }
    TaskGraph& fanout() { return m_fanout; }

private:
    struct PhaseThread {
        Section section;
        std::int64_t thread;
        bool isInMicroseconds;
        auto operator<=>(const PhaseThread&) const = default;
    };

    void enter(const RuntimeList& list) {
        const bool changesSection = list.section != Section::Continued && list.section != m_section;
        if (list.isNew || changesSection)
            closeRow();
        if (changesSection) {
            m_section = list.section;
            m_listCount = 0;
        }
        if (list.isNew) {
            ++m_listCount;
            m_rowOffset = list.offset;
        }
    }

    void closeRow() {
        addRow(m_row);
        m_row.clear();
    }

    void addRow(std::span<const std::int64_t> cells) {
        if (m_rowOffset && m_section == Section::CoreRows)
            m_rows.addCoreRow(cells, *m_rowOffset);
        else if (m_rowOffset && m_section == Section::DispatchRows)
            m_rows.addDispatchRow(cells, *m_rowOffset);
        else if (!cells.empty() && m_section != Section::Unknown)
            m_diagnostics.warn(Tr::translate("an entry that is no task or phase was skipped"), {m_rowOffset});
        m_rowOffset.reset();
    }

    void addBar(const RuntimeBar& bar, const BatchIds& ids) {
        const Position position{bar.offset};
        const bool isTask = m_section == Section::TaskObjects;
        const bool isPhase = m_section == Section::SchedulerPhases || m_section == Section::OrchestratorPhases;
        if (m_section == Section::HostPhases) {
            m_diagnostics.notice(Tr::translate("a phase of the host is not drawn, since it is on another clock"),
                                 position);
        } else if (!isTask && !isPhase) {
            m_diagnostics.notice(Tr::translate("a record of an unknown kind was skipped"), position);
        } else if (bar.task.kind == TaskKind::Untimed || (isTask && !(bar.core && bar.isInMicroseconds))) {
            m_diagnostics.reportDataLoss(
                isTask ? Tr::translate(R"(a task with no usable "start_time_us" and "core_id" was skipped)")
                       : Tr::translate("a phase with no usable start was skipped"),
                position);
        } else {
            if (bar.task.kind == TaskKind::BadDuration)
                m_diagnostics.reportDataLoss(
                    Tr::translate("a record whose end is missing or before its start was kept with length 0"),
                    position);
            if (isTask)
                addTask(bar, ids);
            else
                addPhase(bar, ids);
        }
    }

    void addTask(const RuntimeBar& bar, const BatchIds& ids) {
        const auto [lane, isNewLane] = m_objectLanes.try_emplace(*bar.core);
        if (isNewLane) {
            const std::string_view type = m_builder.strings()[ids(bar.coreType)];
            checkCoreType(type, m_diagnostics);
            lane->second = m_coreLanes.laneOf(type, *bar.core);
        }
        const auto [name, isNewName] = m_kernelNames.try_emplace(bar.kernel.value_or(-1));
        if (isNewName)
            name->second = m_builder.intern(name->first < 0 ? "task" : m_names(name->first));
        Task task = ids(bar.task);
        task.name = name->second;
        m_builder.tasks(lane->second).push_back(task);
    }

    void addPhase(const RuntimeBar& bar, const BatchIds& ids) {
        Task phase = ids(bar.task);
        phase.category = TaskCategory::Control;
        if (phase.name == StringId{})
            phase.name = m_builder.intern(m_section == Section::OrchestratorPhases ? "submit" : "phase");
        m_phases[{m_section, std::max<std::int64_t>(0, m_listCount - 1), bar.isInMicroseconds}].push_back(phase);
    }

    void addPhases(bool isInMicroseconds) {
        constexpr std::int64_t afterTheCores = 10;
        const GroupId group =
            m_builder.addGroup({.name = "AI CPU phases", .parent = m_import.parentGroup, .sortKey = afterTheCores});
        for (auto& [key, phases] : m_phases) {
            if (key.isInMicroseconds != isInMicroseconds) {
                m_diagnostics.warn(Tr::translate("a phase in another unit than the tasks' was skipped"), {},
                                   phases.size());
                continue;
            }
            const std::string_view role = key.section == Section::SchedulerPhases ? "Scheduler" : "Orchestrator";
            const LaneId lane = m_builder.addLane(
                {std::format("{} {}", role, key.thread), LaneKind::AiCpu, group, std::to_underlying(key.section)});
            m_builder.tasks(lane) = std::move(phases);
        }
    }

    ImportContext& m_import;
    TraceBuilder& m_builder;
    const KernelNames& m_names;
    Diagnostics& m_diagnostics;
    CoreLanes m_coreLanes;
    RuntimeMetadata m_metadata;
    RuntimeRows m_rows;
    std::map<PhaseThread, PodVector<Task>> m_phases;

    // For tasks written as objects.
    std::map<std::int64_t, LaneId> m_objectLanes;
    std::map<std::int64_t, StringId> m_kernelNames;
    TaskGraph m_fanout;

    // Where the last window ended.
    Section m_section = Section::Unknown;
    std::int64_t m_listCount = 0;
    PodVector<std::int64_t> m_row;
    std::optional<std::uint64_t> m_rowOffset;
};

bool hasTaskObjects(const FileHead& head) {
    return head.json.has("{", "tasks") && head.json.has("{[{", "start_time_us");
}

bool isRuntimeRecords(const FileHead& head) {
    constexpr std::array keys{"aicore_tasks", "aicpu_tasks", "scheduler_tasks", "aicpu_scheduler_phases",
                              "aicpu_orchestrator_phases"};
    return hasTaskObjects(head) || std::ranges::any_of(keys, [&](const char* key) { return head.json.has("{", key); });
}

/// Each part of a task lists the task's successors again, which is no fault of the file's.
Result<> joinFanout(TaskGraph& fanout, std::span<const LaneId> lanes, TraceBuilder& builder, Diagnostics& diagnostics) {
    fanout.sortNodes();
    return joinTaskGraph(fanout, lanes, builder, diagnostics);
}

Result<> readRuntimeRecords(const InputFile& file, ImportContext& import, Diagnostics& diagnostics) {
    const auto head = FileHead::of(file);
    RETURN_IF_FAILED(head);
    const auto names = findKernelNames(file, import);
    RETURN_IF_FAILED(names);
    const JsonShape shape = hasTaskObjects(*head)
                                ? JsonShape{"{[", {"tasks"}, {"core_id"}}
                                : JsonShape{.brackets = "{[[",
                                            .markerKeys = {"start_cycles"},
                                            .hasRows = true,
                                            .otherPlaces = {{"{{[[", {"scheduler_tasks", "records"}},
                                                            {"{{[{[", {"scheduler_records", "streams", "records"}}}};
    RuntimeAssembler assembler(import, *names, diagnostics);
    const auto commit = [&](RuntimeBatch& batch) { return assembler.add(batch); };
    RETURN_IF_FAILED(readBatches<RuntimeBatch>(file, shape, parseRuntimeRecords, commit, diagnostics, import.job,
                                               import.jsonOptions));
    const auto lanes = assembler.finish();
    RETURN_IF_FAILED(lanes);

    const auto hasDeps = joinRuntimeGraph(file, *names, *lanes, import);
    RETURN_IF_FAILED(hasDeps);
    if (*hasDeps)
        return {};
    if (assembler.hasRows())
        diagnostics.notice(Tr::translate("with no deps.json, its tasks have no names and no dependencies"));
    else if (!assembler.fanout().nodes.empty())
        if (const Result<> joined = joinFanout(assembler.fanout(), *lanes, import.builder, diagnostics); !joined)
            diagnostics.warn(
                Tr::translate("most tasks have no \"fanout\", so the dependencies of the others are not used"));
    return {};
}

} // namespace

Importer runtimeImporter() {
    return {"pypto-runtime-records",
            Tr::markForTranslation("PyPTO runtime records (*swimlane_records.json, l2_perf_records.json)"),
            isRuntimeRecords, readRuntimeRecords};
}

} // namespace npuscope::pypto
