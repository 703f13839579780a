#pragma once

#include "core/analysis/critical_path/launch_latency.h"
#include "core/analysis/run/scope.h"

#include <tsl/robin_map.h>

namespace npuscope::analysis {

/// Whether the task only labels others, and so takes no turn on a device lane.
constexpr bool isLabel(const Task& task) {
    return task.category >= TaskCategory::Python;
}

/// Look-ups on the streams of a scope, in terms of units. A unit is a task together with its members, which have no
/// place of their own in the order of work: the parts of a collective, the repeated polls of one wait, or a task that
/// only wraps a kernel.
class StreamIndex {
public:
    explicit StreamIndex(const Scope& scope);

    /// The task itself, unless it is a member.
    TaskId unitOf(TaskId task) const {
        return m_owners.empty() || m_owners[indexOf(task)] == noId<TaskId> ? task : m_owners[indexOf(task)];
    }
    bool hasMembers() const { return !m_owners.empty(); }
    /// The end of a unit, which for a polling wait is that of its last poll.
    Ticks endOf(TaskId unit, const Task& task) const;

    /// The call or graph launch that started the task: the last one, where the trace draws a chain.
    std::optional<TaskId> findLauncher(TaskId task) const {
        return m_launchers.empty() || m_launchers[indexOf(task)] == noId<TaskId>
                   ? std::nullopt
                   : std::optional(m_launchers[indexOf(task)]);
    }
    /// When its launcher started; its own start if it has none.
    Ticks findLaunchTime(TaskId task) const { return m_trace.task(findLauncher(task).value_or(task)).start; }
    /// One for each of `Scope::devices`.
    std::span<const LaunchLatency> launchLatencies() const { return m_launchLatencies; }

    /// The last unit of the lane to end at or before `time`.
    std::optional<TaskId> findLastEnded(LaneId lane, Ticks time) const;
    /// The same over the lanes of a device, but for `excludedLane`.
    std::optional<TaskId> findLastEnded(const DeviceLanes& device, Ticks time,
                                        std::optional<LaneId> excludedLane) const;
    /// The first unit of the lane to end after `time`.
    std::optional<TaskId> findFirstUnfinished(LaneId lane, Ticks time) const;
    /// The last unit of the lane that was launched before `hostTime` and had ended by `deadline`.
    std::optional<TaskId> findLastLaunched(LaneId lane, Ticks hostTime, Ticks deadline) const;

private:
    void findLaunchers();
    void setOwner(TaskId member, TaskId owner);
    void mergePolls(LaneId lane);
    void mergeWrappers(LaneId lane);
    LaunchLatency measureLaunchLatency(const DeviceLanes& device) const;
    Ticks endOf(TaskId unit) const { return endOf(unit, m_trace.task(unit)); }

    const Scope& m_scope;
    const Trace& m_trace;
    /// These two are by task, and empty where no task has a value.
    PodVector<TaskId> m_launchers;
    PodVector<TaskId> m_owners;
    tsl::robin_map<TaskId, Ticks> m_pollingEnds;
    std::vector<LaunchLatency> m_launchLatencies;
};

} // namespace npuscope::analysis
