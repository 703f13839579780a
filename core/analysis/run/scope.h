#pragma once

#include "core/analysis/run/time_set.h"
#include "core/analysis/statistics/trace_tables.h"
#include "core/base/translation.h"

namespace npuscope::analysis {

/// The streams of one chip, with its collectives.
struct DeviceLanes {
    DeviceId id{};
    std::string name;
    std::uint32_t part = 0;
    std::vector<LaneId> streams;
    std::vector<LaneId> collectives;
    std::vector<LaneId> planes;
};

/// What an analysis covers: the whole run, a step or a selection, on the lanes that do the run's work.
class Scope {
public:
    /// With no area, the whole run less its stray timestamps. `title` names the area in a sentence.
    explicit Scope(DocumentPtr document, const std::optional<TimeSelection>& area = {},
                   std::string title = Tr::translate("the selection"));

    const DocumentPtr& document() const { return m_document; }
    const Trace& trace() const { return *m_document->trace; }
    const std::string& title() const { return m_title; }
    /// The last folder and file of the first input, which tell captures apart without naming the user; then the title.
    std::string fullTitle() const;
    bool isWhole() const { return m_isWhole; }
    /// Also true where only lanes are selected.
    bool coversRun() const { return m_range.start <= trace().focus().start && m_range.end >= trace().focus().end; }
    /// As asked for.
    TimeRange range() const { return m_range; }
    /// From the first start to the last end of its tasks, which are clipped to the range.
    TimeRange span() const { return m_span.value_or(TimeRange{m_range.start, m_range.start}); }
    bool isEmpty() const { return !m_span; }
    /// False where tasks have only an order.
    bool isTimed() const { return trace().clock().kind != TimeKind::Order; }

    /// False also where the durations are sound, but the start times have lost their digits.
    bool hasStartTimes() const { return isTimed() && !m_document->diagnostics.has(Impact::UnusableStartTimes); }

    std::span<const LaneId> lanes() const { return m_lanes; }
    std::vector<LaneId> lanesWhere(bool (*isWanted)(LaneKind)) const;
    LaneKind kindOf(LaneId lane) const { return trace().lane(lane).kind; }
    /// An index into the document's parts.
    std::uint32_t partOf(LaneId lane) const { return m_partOfLane[indexOf(lane)]; }
    std::size_t partCount() const { return std::max<std::size_t>(1, m_document->parts.size()); }
    /// Those that have streams or collectives.
    std::span<const DeviceLanes> devices() const { return m_devices; }
    /// An index into `devices`.
    std::optional<std::uint32_t> findDevice(LaneId lane) const { return m_deviceOfLane[indexOf(lane)]; }
    /// Whether any of its lanes is on a device. If not, every task that works counts as a kernel.
    bool hasDeviceWork() const { return m_hasDeviceWork; }

    /// Whether it computes, and is no host call, copy, wait or collective.
    bool isKernel(LaneKind kind, const Task& task) const {
        return m_hasDeviceWork ? isOnDevice(kind) && isComputing(task.category) : isBusy(task.category);
    }
    static bool isCollective(LaneKind, const Task& task) { return task.category == TaskCategory::Communication; }

    /// Calls `visit(TaskId, const Task&, TimeRange clipped)` for each of the lane's tasks that count, row by row.
    void forEachTask(LaneId lane, auto visit) const {
        forEachTaskIn(trace(), lane, m_range, [&](TaskId id, const Task& task) {
            if (task.counts())
                visit(id, task, task.range().clippedTo(m_range));
        });
    }
    /// The same in order of start.
    void forEachTaskInOrder(LaneId lane, auto visit) const {
        const LaneContent& content = trace().content(lane);
        if (content.rowCount() <= 1)
            return forEachTask(lane, visit);
        for (const TaskId id : tasksIn(trace(), {m_range, {lane}})) {
            const Task& task = content.tasks[indexOf(id) - indexOf(trace().firstTaskOf(lane))];
            visit(id, task, task.range().clippedTo(m_range));
        }
    }
    /// When any of the tasks on these lanes runs for which `isWanted(LaneKind, const Task&)` holds.
    TimeSet timeOf(std::span<const LaneId> lanes, auto isWanted) const {
        std::vector<TimeSet> sets(lanes.size());
        for (std::size_t index = 0; index < lanes.size(); ++index)
            forEachTaskInOrder(lanes[index], [&, kind = kindOf(lanes[index])](TaskId, const Task& task, TimeRange at) {
                if (isWanted(kind, task))
                    sets[index].add(at);
            });
        return TimeSet::unionOf(std::move(sets));
    }
    /// Calls `visit(TaskId, Value)` for each value of `key` in the whole trace.
    void forEachValue(std::string_view key, auto visit) const {
        if (!key.empty() && trace().strings().find(key))
            trace().attributes().forEach(key, trace().strings(), [&](RecordId record, const Value& value) {
                if (const auto task = trace().taskOf(record))
                    visit(*task, value);
            });
    }

private:
    void findParts();
    void chooseLanes(std::span<const LaneId> wanted);
    void findDevices(std::span<const LaneId> wanted);
    void measureSpan();

    DocumentPtr m_document;
    std::string m_title;
    bool m_isWhole;
    bool m_hasDeviceWork = false;
    TimeRange m_range;
    std::optional<TimeRange> m_span;
    std::vector<LaneId> m_lanes;
    std::vector<std::uint32_t> m_partOfLane;
    std::vector<DeviceLanes> m_devices;
    std::vector<std::optional<std::uint32_t>> m_deviceOfLane;
};

} // namespace npuscope::analysis
