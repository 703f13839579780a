#include "core/importers/common/lost_tasks.h"

#include "core/base/translation.h"

#include <algorithm>
#include <limits>

namespace npuscope {
namespace {

/// The usable times lie at least this many times their own length after a lost one.
constexpr Ticks minLostTimeDistance = 100;

} // namespace

void repairZeroTimestamps(TraceBuilder& builder, std::span<const LaneId> lanes, Diagnostics& diagnostics) {
    const Ticks second = builder.clock.hertz;
    if (builder.clock.kind != TimeKind::Measured || second != nanosecondsPerSecond)
        return;
    // Kineto's 0 is its base time, which is a whole second.
    Ticks earliest = std::numeric_limits<Ticks>::max();
    TimeRange usable{earliest, std::numeric_limits<Ticks>::min()};
    for (const LaneId lane : lanes) {
        for (const Task& task : builder.tasks(lane)) {
            if (task.kind != TaskKind::Work || task.start == earliest)
                continue;
            usable.start = std::min(usable.start, std::max(earliest, task.start));
            earliest = std::min(earliest, task.start);
            usable.end = std::max(usable.end, task.end);
        }
    }
    if (usable.start > usable.end || earliest % second != 0)
        return;
    if (const Ticks gap = usable.start - earliest; gap < 60 * second || gap / minLostTimeDistance <= usable.length())
        return;
    std::uint64_t lostCount = 0;
    for (const LaneId lane : lanes) {
        for (Task& task : builder.tasks(lane)) {
            if (task.kind == TaskKind::Work && task.start == earliest) {
                task.start = task.end = usable.start;
                task.kind = TaskKind::BadDuration;
                ++lostCount;
            }
        }
    }
    diagnostics.reportDataLoss(Tr::translate("a task with timestamp 0 was moved to the run's start, with length 0"), {},
                               lostCount);
}

void reportRanksWithoutDevice(std::span<const PartLanes> parts, TraceBuilder& builder, Diagnostics& diagnostics) {
    const auto hasDevice = [&](const PartLanes& part) {
        return std::ranges::any_of(part.lanes, [&](LaneId lane) { return isOnDevice(builder.lane(lane).kind); });
    };
    if (std::ranges::none_of(parts, [&](const PartLanes& part) { return part.rank && hasDevice(part); }))
        return;
    for (const PartLanes& part : parts)
        if (part.rank && !hasDevice(part))
            diagnostics.reportDataLoss(Tr::translate("{} has no device tasks, while other ranks have", part.name));
}

} // namespace npuscope
