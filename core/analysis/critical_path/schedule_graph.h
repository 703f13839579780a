#pragma once

#include "core/analysis/critical_path/schedule.h"
#include "core/analysis/critical_path/stream_index.h"

namespace npuscope::analysis {

constexpr std::uint32_t noNode = UINT32_MAX;

/// A schedule's segments before they are put in order. Node n is the first segment of task n, and further ones follow.
class ScheduleGraph {
public:
    struct Node {
        Segment segment;
        /// The node before it on its lane.
        std::uint32_t previous = noNode;
        /// For a task's first node, its last one.
        std::uint32_t last = noNode;
    };
    struct Arc {
        /// The next arc into the same node.
        std::uint32_t next;
        /// Its segment is a node.
        Input input;
    };

    explicit ScheduleGraph(std::size_t taskCount);

    /// Says that the task waited until `time`. All such calls come before its lane is added.
    void release(TaskId task, Ticks time);
    /// A lane whose tasks run side by side where they overlap.
    /// A collective takes the turn of its parts, so its lane must have been added before their streams.
    void addDeviceLane(const Scope& scope, const StreamIndex& index, LaneId lane);
    /// The lanes of one thread, whose tasks interrupt each other. Returns its last node, or `noNode`.
    std::uint32_t addThread(const Scope& scope, std::span<const LaneId> lanes);
    /// Removes `blocked` from a node of a thread, which `next` follows. Returns the new node for the time after it.
    std::uint32_t cut(std::uint32_t node, std::uint32_t next, TimeRange blocked);
    std::uint32_t addLaunchStart(Ticks time) {
        return append(Segment{time, time, noId<TaskId>, {}, SegmentKind::LaunchStart}, noNode);
    }
    std::uint32_t addJoint() { return append(Segment{.kind = SegmentKind::Joint}, noNode); }

    void link(std::uint32_t source, std::uint32_t target, Reason reason, bool isInferred = false) {
        arcs.push_back({std::exchange(firstArcs[target], arcs.size()), Input{source, reason, isInferred}});
    }
    /// The task's node that was running at `time`, or else its last before then.
    std::uint32_t nodeAt(TaskId task, Ticks time) const;

    PodVector<Node> nodes;
    /// By node: where the list of the arcs into it begins.
    PodVector<std::uint32_t> firstArcs;
    PodVector<Arc> arcs;
    PodVector<Schedule::AnchoredTask> anchoredTasks;

private:
    std::uint32_t append(Segment segment, std::uint32_t previous);
    /// The calls of a thread by start, but for those inside a wait, which are anchored to it.
    PodVector<Segment> listCalls(const Scope& scope, std::span<const LaneId> lanes);
    void markProfilerTasks(const StreamIndex& index, std::uint32_t lastNode);
    /// `node` is the last of `task` so far. Cuts the waiting out of it, and returns the node that ends the task.
    std::uint32_t finishTask(TaskId task, std::uint32_t node);

    std::size_t m_taskCount;
    /// By task; empty while no task waits.
    PodVector<Ticks> m_releases;
};

} // namespace npuscope::analysis
