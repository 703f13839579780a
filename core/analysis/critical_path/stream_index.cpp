#include "core/analysis/critical_path/stream_index.h"

#include "core/analysis/overlap/collective_parts.h"

namespace npuscope::analysis {
namespace {

/// Waits of one name that follow each other this closely are one wait that the device polls.
constexpr std::int64_t maxPollGapNs = 1'000;
/// Bound the searches past tasks that do not qualify.
constexpr std::ptrdiff_t maxSkippedTasks = 16;
constexpr int maxLaterLaunches = 256;

} // namespace

StreamIndex::StreamIndex(const Scope& scope) : m_scope(scope), m_trace(scope.trace()) {
    if (scope.devices().empty() || !scope.isTimed()) {
        m_launchLatencies.resize(scope.devices().size(), LaunchLatency(m_trace.clock()));
        return;
    }
    findLaunchers();
    for (const DeviceLanes& device : scope.devices()) {
        forEachCollectiveWithParts(scope, device, [&](TaskId collective, std::span<const TaskId> parts) {
            for (const TaskId part : parts)
                setOwner(part, collective);
        });
        for (const LaneId lane : device.streams) {
            mergePolls(lane);
            mergeWrappers(lane);
        }
        m_launchLatencies.push_back(measureLaunchLatency(device));
    }
}

Ticks StreamIndex::endOf(TaskId unit, const Task& task) const {
    const auto polling = task.category == TaskCategory::Wait ? m_pollingEnds.find(unit) : m_pollingEnds.end();
    return polling == m_pollingEnds.end() ? task.end : polling->second;
}

std::optional<TaskId> StreamIndex::findLastEnded(LaneId lane, Ticks time) const {
    const LaneContent& content = m_trace.content(lane);
    std::optional<std::pair<Ticks, TaskId>> last;
    for (std::size_t index = 0; index < content.rowCount(); ++index) {
        const auto row = content.row(index);
        const std::span ended(row.begin(), std::ranges::upper_bound(row, time, {}, &Task::end));
        for (const Task& task : ended | std::views::reverse | std::views::take(maxSkippedTasks)) {
            const TaskId id = m_trace.idOf(lane, task);
            const TaskId unit = unitOf(id);
            const Ticks end = unit == id ? endOf(id, task) : endOf(unit);
            if (task.counts() && !isLabel(task) && end <= time) {
                last = std::max(last, std::optional(std::pair(end, unit)));
                break;
            }
        }
    }
    return last.transform([](auto entry) { return entry.second; });
}

std::optional<TaskId> StreamIndex::findLastEnded(const DeviceLanes& device, Ticks time,
                                                 std::optional<LaneId> excludedLane) const {
    std::optional<TaskId> last;
    for (const auto* lanes : {&device.collectives, &device.streams})
        for (const LaneId lane : *lanes)
            if (const auto unit = lane == excludedLane ? std::nullopt : findLastEnded(lane, time);
                unit && (!last || endOf(*unit) > endOf(*last)))
                last = unit;
    return last;
}

std::optional<TaskId> StreamIndex::findFirstUnfinished(LaneId lane, Ticks time) const {
    const LaneContent& content = m_trace.content(lane);
    const Task* first = nullptr;
    for (std::size_t index = 0; index < content.rowCount(); ++index) {
        const auto row = content.row(index);
        const auto unfinished = std::span(std::ranges::upper_bound(row, time, {}, &Task::end), row.end()) |
                                std::views::take(maxSkippedTasks);
        const auto task =
            std::ranges::find_if(unfinished, [](const Task& each) { return each.counts() && !isLabel(each); });
        if (task != unfinished.end() && (!first || task->end < first->end))
            first = &*task;
    }
    return first ? std::optional(unitOf(m_trace.idOf(lane, *first))) : std::nullopt;
}

std::optional<TaskId> StreamIndex::findLastLaunched(LaneId lane, Ticks hostTime, Ticks deadline) const {
    auto unit = findLastEnded(lane, deadline);
    for (int count = 0; unit && count < maxLaterLaunches; ++count) {
        if (findLaunchTime(*unit) < hostTime)
            return unit;
        unit = findLastEnded(lane, endOf(*unit) - 1);
    }
    return std::nullopt;
}

void StreamIndex::findLaunchers() {
    if (m_trace.edges().count(EdgeKind::Launch) == 0)
        return;
    m_launchers = PodVector<TaskId>(m_trace.taskCount(), noId<TaskId>);
    for (const Edge& edge : m_trace.edges().all()) {
        if (edge.kind != EdgeKind::Launch || indexOf(edge.from) >= m_trace.timedTaskCount())
            continue;
        TaskId& launcher = m_launchers[indexOf(edge.to)];
        if (launcher == noId<TaskId> || m_trace.task(edge.from).start >= m_trace.task(launcher).start)
            launcher = edge.from;
    }
}

void StreamIndex::setOwner(TaskId member, TaskId owner) {
    if (m_owners.empty())
        m_owners = PodVector<TaskId>(m_trace.taskCount(), noId<TaskId>);
    m_owners[indexOf(member)] = owner;
}

void StreamIndex::mergePolls(LaneId lane) {
    const Ticks maxGap = m_trace.clock().fromNanoseconds(maxPollGapNs);
    const Task* previous = nullptr;
    TaskId first{};
    m_scope.forEachTask(lane, [&](TaskId id, const Task& task, TimeRange) {
        if (task.category != TaskCategory::Wait || unitOf(id) != id) {
            previous = nullptr;
            return;
        }
        if (previous && previous->name == task.name && task.start >= previous->end &&
            task.start - previous->end <= maxGap) {
            setOwner(id, first);
            m_pollingEnds[first] = task.end;
        } else {
            first = id;
        }
        previous = &task;
    });
}

void StreamIndex::mergeWrappers(LaneId lane) {
    if (m_trace.content(lane).rowCount() <= 1)
        return;
    m_scope.forEachTask(lane, [&](TaskId id, const Task& task, TimeRange) {
        const auto parent = task.category == TaskCategory::Kernel ? m_trace.parentOf(id) : std::nullopt;
        if (parent && m_trace.task(*parent).category == TaskCategory::Unknown && unitOf(*parent) == *parent)
            setOwner(*parent, id);
    });
}

LaunchLatency StreamIndex::measureLaunchLatency(const DeviceLanes& device) const {
    LaunchLatency latency(m_trace.clock());
    for (const LaneId lane : m_launchers.empty() ? std::span<const LaneId>() : device.streams) {
        // The whole lane, so that a selection in which the stream never runs empty gives the same value.
        for (const Task& task : m_trace.content(lane).tasks) {
            const auto launcher = findLauncher(m_trace.idOf(lane, task));
            if (!launcher || !task.counts() || isLabel(task))
                continue;
            // The launch of a graph's task is another task on the device.
            if (const Task& call = m_trace.task(*launcher); call.category != TaskCategory::Control)
                latency.addSample(task.start, task.start - call.start);
        }
    }
    latency.finish();
    return latency;
}

} // namespace npuscope::analysis
