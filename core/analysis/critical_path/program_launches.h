#pragma once

#include "core/analysis/run/scope.h"

namespace npuscope::analysis {

/// One launch of a program on the cores of one part. The host decides when it starts, and no scheduler on the device.
struct ProgramLaunch {
    std::uint32_t part;
    TimeRange range;
    /// On each core that it used.
    std::vector<TaskId> firstTasks;
    std::vector<TaskId> lastTasks;
};

/// By part, then by start. Empty if the scope has only one.
std::vector<ProgramLaunch> findProgramLaunches(const Scope& scope);

} // namespace npuscope::analysis
