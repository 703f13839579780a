#pragma once

#include "core/base/pod_vector.h"
#include "core/model/lane.h"
#include "core/model/task.h"

#include <vector>

namespace npuscope {

struct LaneTotals {
    /// These three cover the tasks that count; `span` is empty without one.
    std::uint64_t tasks = 0;
    Ticks total = 0;
    std::optional<TimeRange> span;
    /// The time in which a task of a busy category runs, less the waits that are nested in it.
    Ticks busy = 0;
    std::uint64_t instants = 0;
};

/// A lane's tasks, packed into rows that are each sorted and free of overlaps, or its counter samples.
struct LaneContent {
    PodVector<Task> tasks;
    /// Where each row begins in `tasks`, and then where the last one ends.
    std::vector<std::uint32_t> rowOffsets{0};
    /// For each task, the index of the innermost one that contains it. Empty for a lane of one row.
    PodVector<std::uint32_t> parents;
    /// In time order. A value holds until the next.
    PodVector<CounterSample> samples;
    LaneTotals totals;

    static constexpr std::uint32_t noParent = std::numeric_limits<std::uint32_t>::max();

    std::size_t rowCount() const { return rowOffsets.size() - 1; }
    std::span<const Task> row(std::size_t index) const {
        return std::span(tasks).subspan(rowOffsets[index], rowOffsets[index + 1] - rowOffsets[index]);
    }
};

/// Packs tasks sorted by `StartsFirst`: each lies below its parent, and one that only overlaps gets another row.
LaneContent packRows(PodVector<Task> tasks, LaneKind kind = LaneKind::Other);

/// The tasks of a row that overlap `range` or touch its ends.
std::span<const Task> tasksNear(std::span<const Task> row, TimeRange range);

} // namespace npuscope
