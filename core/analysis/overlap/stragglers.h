#pragma once

#include "core/analysis/overlap/collective_instances.h"

namespace npuscope::analysis {

/// A device that others wait for in collectives.
struct Straggler {
    std::uint32_t device = 0;
    /// The time within the scope in which at least one other device waits for it.
    Ticks delay = 0;
    /// Its own task in the collective with the longest such wait, and that wait.
    TaskId worstTask{};
    TimeRange worstWait;
};

/// The last participant to arrive. All leave together, so it has the shortest duration, whatever the clocks' offsets.
/// Null for an instance with one participant, and where the shortest left early, as the root of a broadcast may.
const Participant* findLastArrival(const CollectiveInstance& instance);

/// From the first arrival to that of `last`, on the clock of `last`.
TimeRange findArrivalDelay(const CollectiveInstance& instance, const Participant& last);

/// By falling delay.
std::vector<Straggler> findStragglers(const Scope& scope, std::span<const CollectiveInstance> instances);

} // namespace npuscope::analysis
