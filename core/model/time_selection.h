#pragma once

#include "core/model/trace.h"

namespace npuscope {

/// A stretch of time on some lanes.
struct TimeSelection {
    TimeRange range;
    std::vector<LaneId> lanes;

    static TimeSelection wholeOf(const Trace& trace);
    bool operator==(const TimeSelection&) const = default;
};

/// Leaves out lanes that repeat others' work, unless the area has nothing else.
TimeSelection withoutRepeats(const Trace& trace, TimeSelection area);

/// Calls `visit(TaskId, const Task&)` for each task of the lane that touches `range`, row by row.
void forEachTaskIn(const Trace& trace, LaneId lane, TimeRange range, auto visit) {
    const LaneContent& content = trace.content(lane);
    const std::uint32_t first = indexOf(trace.firstTaskOf(lane));
    for (std::size_t row = 0; row < content.rowCount(); ++row)
        for (const Task& task : tasksNear(content.row(row), range))
            if (range.touches(task.range()))
                visit(idAt<TaskId>(first + (&task - content.tasks.data())), task);
}

/// The area's tasks that count, by lane and then by start; only those of one name, if that is given.
std::vector<TaskId> tasksIn(const Trace& trace, const TimeSelection& area, std::optional<StringId> name = {});

} // namespace npuscope
