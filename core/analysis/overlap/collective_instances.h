#pragma once

#include "core/analysis/run/scope.h"

namespace npuscope::analysis {

/// One device's task in a collective.
struct Participant {
    TaskId task;
    /// An index into `Scope::devices`.
    std::uint32_t device;
    /// Not clipped.
    TimeRange range;
};

using CollectiveInstance = std::vector<Participant>;

/// The rows of the trace's collective table that touch the scope's range, with the participants on the scope's devices.
/// One that arrives after the range is among them, since the others wait for it.
std::vector<CollectiveInstance> findCollectiveInstances(const Scope& scope);

} // namespace npuscope::analysis
