#include "core/model/time_selection.h"

namespace npuscope {

TimeSelection TimeSelection::wholeOf(const Trace& trace) {
    return {trace.extent(), trace.laneIds() | std::ranges::to<std::vector>()};
}

TimeSelection withoutRepeats(const Trace& trace, TimeSelection area) {
    const auto repeats = [&](LaneId lane) { return !holdsOwnWork(trace.lane(lane).kind); };
    if (!std::ranges::all_of(area.lanes, repeats))
        std::erase_if(area.lanes, repeats);
    return area;
}

std::vector<TaskId> tasksIn(const Trace& trace, const TimeSelection& area, std::optional<StringId> name) {
    std::vector<TaskId> tasks;
    for (const LaneId lane : area.lanes) {
        const std::size_t before = tasks.size();
        forEachTaskIn(trace, lane, area.range, [&](TaskId id, const Task& task) {
            if (task.counts() && (!name || task.name == *name))
                tasks.push_back(id);
        });
        const LaneContent& content = trace.content(lane);
        const std::uint32_t first = indexOf(trace.firstTaskOf(lane));
        if (content.rowCount() > 1)
            std::ranges::stable_sort(std::span(tasks).subspan(before), StartsFirst{},
                                     [&](TaskId id) -> const Task& { return content.tasks[indexOf(id) - first]; });
    }
    return tasks;
}

} // namespace npuscope
