#pragma once

#include "core/analysis/overlap/idle.h"

namespace npuscope::analysis {

/// How the cores of one kind were used.
struct CoreUse {
    struct Dispatching {
        /// The time in which one of them was idle while a task for it was ready and not yet dispatched.
        Ticks overhead = 0;
        std::uint64_t tasks = 0;
        /// Summed: from dispatch, or the core's last task, to the start; and from the end until the scheduler saw it.
        Ticks head = 0;
        Ticks tail = 0;
    };

    LaneKind kind;
    /// All that the file lists. A device's file leaves out those that ran nothing.
    std::size_t cores = 0;
    std::uint64_t tasks = 0;
    Ticks busy = 0;
    Ticks busiest = 0;
    LaneId busiestCore{};
    /// Busy time over cores times span; empty for no span.
    std::optional<double> utilisation;
    /// One less the standard deviation of the cores' busy times over their mean, and at least zero.
    std::optional<double> balance;
    /// For equal parts of the span, the mean number of tasks that were ready and had not started. Empty if unknown.
    std::vector<double> readyTasks;
    /// Empty without dispatch times.
    std::optional<Dispatching> dispatching;
};

/// Cube, vector and mixed cores, as far as the scope has them.
std::vector<CoreUse> measureCores(const Scope& scope, const Readiness& readiness);

} // namespace npuscope::analysis
