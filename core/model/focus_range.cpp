#include "core/model/focus_range.h"

#include "core/model/trace.h"

namespace npuscope {
namespace {

constexpr std::size_t mostStrayTasks = 64;
/// A stray lies this many times the rest of the run away from it, and at least a second.
constexpr Ticks strayDistance = 200;

/// Starts and ends of each row's outermost tasks, sorted: all that matters at the two ends of the run.
std::vector<Ticks> outerTimes(const Trace& trace, std::size_t tasksPerEnd) {
    std::vector<Ticks> times;
    const auto take = [&](std::span<const Task> tasks) {
        for (const Task& task : tasks)
            if (task.counts() || trace.span() == trace.extent())
                times.append_range(std::array{task.start, task.end});
    };
    for (const LaneId lane : trace.laneIds()) {
        const LaneContent& content = trace.content(lane);
        for (std::size_t index = 0; index < content.rowCount(); ++index) {
            const auto row = content.row(index);
            const std::size_t head = std::min(row.size(), tasksPerEnd);
            take(row.first(head));
            take(row.last(std::min(row.size() - head, tasksPerEnd)));
        }
    }
    const std::size_t kept = 2 * tasksPerEnd;
    if (times.size() > 2 * kept) {
        std::ranges::nth_element(times, times.begin() + kept);
        std::ranges::nth_element(times.begin() + kept, times.end() - kept, times.end());
        times.erase(times.begin() + kept, times.end() - kept);
    }
    std::ranges::sort(times);
    return times;
}

} // namespace

TimeRange findFocus(const Trace& trace) {
    const Ticks second = trace.clock().hertz;
    if (trace.span().length() < second || trace.timedTaskCount() < 2)
        return trace.span();
    const std::size_t strayTasks = std::clamp<std::size_t>(trace.timedTaskCount() / 50, 1, mostStrayTasks);
    const std::vector<Ticks> times = outerTimes(trace, strayTasks + 1);
    if (times.size() < 4)
        return trace.span();

    // Trim both ends at once, since a stray on one side would hide a stray on the other. At least half of all the
    // starts and ends must remain.
    TimeRange focus = trace.span();
    const std::size_t mostTrimmed = std::min(2 * strayTasks, times.size() - 2);
    for (std::size_t early = 0; early <= mostTrimmed; ++early) {
        for (std::size_t late = 0; late <= mostTrimmed && early + late <= trace.timedTaskCount(); ++late) {
            const std::size_t last = times.size() - 1 - late;
            if (early >= last)
                break;
            const TimeRange rest{times[early], times[last]};
            const auto isFar = [&](Ticks gap) { return gap >= second && gap / strayDistance > rest.length(); };
            if (rest.length() > 0 && rest.length() < focus.length() &&
                (early == 0 || isFar(rest.start - times[early - 1])) &&
                (late == 0 || isFar(times[last + 1] - rest.end)))
                focus = rest;
        }
    }
    return focus;
}

} // namespace npuscope
