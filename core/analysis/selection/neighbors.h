#pragma once

#include "core/model/trace.h"

namespace npuscope {

/// The task of a row that a pointer at `time` means, given that it may be off by `tolerance`: a task of no length that
/// is that near, else the one under it, else the nearest.
std::optional<TaskId> taskAt(const Trace& trace, LaneId lane, std::size_t row, Ticks time, Ticks tolerance);

/// The idle stretch of the lane around `time`, if that lies between two of its tasks and under none.
std::optional<TimeRange> gapAt(const Trace& trace, LaneId lane, Ticks time);

/// The task before or after this one on its row.
std::optional<TaskId> besideInRow(const Trace& trace, TaskId task, bool backwards);

/// The far end of the edge that matters most: coming in, the one that released the task; going out, the first to start.
std::optional<TaskId> followEdge(const Trace& trace, TaskId task, Direction direction);

/// For a wait, the signal that ended it.
std::optional<TaskId> releaserOf(const Trace& trace, TaskId task);

/// An edge, or a chain of edges through untimed tasks, between two timed tasks.
struct Link {
    TaskId from;
    TaskId to;
    const Edge* edge;
};

/// The edges up to `depth` steps before and after the task, nearest first, and at most `limit` on each side.
/// An untimed task on the way takes no step.
std::vector<const Edge*> edgesAround(const Trace& trace, TaskId task, int depth, std::size_t limit);

/// The same as arrows that a timeline can draw.
std::vector<Link> linksAround(const Trace& trace, TaskId task, int depth, std::size_t limit);

} // namespace npuscope
