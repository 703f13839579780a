#pragma once

#include "core/model/time.h"

/// What npuscope adds to the Chrome traces that it writes, so that they read back as they were. Other viewers skip it.
namespace npuscope::chrome::own {

/// A metadata event for each thread, whose "kind" argument names its `LaneKind`.
constexpr std::string_view laneKindEvent = "npuscope_lane";
/// A field of each slice, which names its `TaskCategory`.
constexpr std::string_view taskCategoryField = "npuscope_category";
/// A flow's category is this and the name of its `EdgeKind`.
constexpr std::string_view flowCategoryPrefix = "npuscope ";

/// The file's first event, which says what kind of time it holds, and in what ticks.
std::string clockEvent(const Clock& clock);
/// Measured nanoseconds, unless `head` has that event.
Clock clockOf(std::string_view head);

/// The decimals that microseconds need to tell every tick of a clock apart.
struct Precision {
    int digits;
    std::int64_t stepsPerSecond;
};

constexpr Precision precisionFor(const Clock& clock) {
    return clock.hertz <= nanosecondsPerSecond ? Precision{3, nanosecondsPerSecond}
                                               : Precision{6, 1000 * nanosecondsPerSecond};
}

} // namespace npuscope::chrome::own
