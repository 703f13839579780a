#pragma once

#include "core/algorithms/lane_execution.h"

namespace npuscope {

/// The causes of lanes that cannot go on. Lanes that merely wait behind these are not listed.
struct Deadlocks {
    /// A wait, and the signal that it needs.
    struct Need {
        std::uint32_t wait;
        std::uint32_t key;
        std::uint32_t signal;
    };
    /// Each need's signal lies behind the next need's wait in its lane, and the last one's behind the first's.
    using Cycle = std::vector<Need>;

    std::vector<Cycle> cycles;
    /// Waits for which no signal is left anywhere.
    std::vector<Execution::StepAndKey> starved;
};

/// Why `execution.blocked` is not empty.
Deadlocks findDeadlocks(const LaneProgram& program, const Execution& execution);

struct ForcedExecution {
    /// Every step has a time, and nothing is blocked.
    Execution execution;
    Deadlocks stalls;
};

/// Runs the program to its end, giving up each starved wait and one wait of each cycle, so that a faulty program can
/// be drawn whole and shows all its faults.
ForcedExecution executeThroughStalls(const LaneProgram& program);

} // namespace npuscope
