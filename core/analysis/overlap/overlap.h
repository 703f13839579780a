#pragma once

#include "core/analysis/overlap/collective_instances.h"
#include "core/analysis/run/steps.h"

namespace npuscope::analysis {

/// When one device computes and communicates, from its own tasks and never from the profiler's summary lanes.
struct DeviceTime {
    TimeSet computing;
    TimeSet communication;
    /// For the whole run, from its first kernel or collective to its last; otherwise the scope's range.
    TimeRange window;
    TimeSet free;
};

/// One for each of the scope's devices.
std::vector<DeviceTime> measureDevices(const Scope& scope);

/// Computing, exposed and free sum to the window.
struct Overlap {
    std::uint32_t device = 0;
    /// Empty for the whole scope.
    std::string step;
    TimeRange window;
    Ticks computing = 0;
    Ticks communication = 0;
    /// Communication while nothing computes.
    Ticks exposed = 0;
    Ticks free = 0;
};

/// For each device that does anything, and then for each step on each.
std::vector<Overlap> findOverlap(std::span<const DeviceTime> devices, std::span<const Step> steps);

struct CollectiveCost {
    enum class Basis {
        Unknown,
        /// It waits while a notify does and no data moves.
        Notifies,
        /// The rank that came last did not wait, so its bar is the transfer alone.
        ShortestBar,
    };

    TaskId task;
    std::uint32_t device;
    TimeRange range;
    Ticks exposed = 0;
    std::optional<Ticks> waiting;
    Basis basis = Basis::Unknown;
    /// The device with the shortest bar, where several ran it.
    std::optional<std::uint32_t> lateDevice;
    /// How much longer the longest bar is than that one, as far as that wait lies in the scope.
    Ticks lateBy = 0;
};

/// By falling exposed time.
std::vector<CollectiveCost> rankCollectives(const Scope& scope, std::span<const CollectiveInstance> instances,
                                            std::span<const DeviceTime> devices);

} // namespace npuscope::analysis
