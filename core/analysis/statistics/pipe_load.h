#pragma once

#include "core/analysis/run/scope.h"

namespace npuscope::analysis {

struct PipeLoad {
    LaneId lane;
    /// The time in which the pipe executes at least one instruction. Waits for flags and barriers are not counted.
    Ticks busy;
};

/// For each name of a pipe, the busiest lane of that name over all cores. By falling busy time.
std::vector<PipeLoad> measurePipeLoads(const Scope& scope);

} // namespace npuscope::analysis
