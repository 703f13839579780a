#pragma once

#include "core/base/job_context.h"
#include "core/model/time_selection.h"

namespace npuscope {

/// The tasks of one name, on the device or off it. Every length is clipped to the area.
struct NameStatistics {
    StringId name{};
    bool onDevice = false;
    /// That of its first task.
    TaskCategory category = TaskCategory::Unknown;
    std::uint64_t count = 0;
    /// A call inside another of the same name adds nothing.
    Ticks total = 0;
    /// The total, less the time that the tasks' children cover.
    Ticks self = 0;
    /// The sum of all durations, recursive calls included.
    Ticks durationSum = 0;
    Ticks shortest = 0;
    Ticks longest = 0;
    /// By nearest rank, if asked for.
    Ticks p50 = 0;
    Ticks p95 = 0;
    /// The total over the time of all busy tasks on the device, or over all self time on the host. Empty if that is
    /// zero, and for a category that is not busy.
    std::optional<double> share;
    TaskId longestTask{};

    double mean() const { return static_cast<double>(durationSum) / static_cast<double>(count); }
};

enum class Percentiles { Skip, Compute };

/// Device names first; on each side the busy categories first; and then by falling total. Empty if cancelled.
std::vector<NameStatistics> statisticsByName(const Trace& trace, const TimeSelection& area, Percentiles percentiles,
                                             const JobContext& job = {});

/// How many lengths fall in each of some equal bins.
struct Histogram {
    TimeRange lengths;
    Ticks binWidth = 1;
    std::vector<std::uint64_t> counts;
};

/// Of the lengths of `tasks`, clipped to `range`.
Histogram histogramOf(const Trace& trace, std::span<const TaskId> tasks, TimeRange range, std::size_t mostBins);

} // namespace npuscope
