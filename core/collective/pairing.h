#pragma once

#include "core/collective/task_graph.h"

namespace npuscope::hccl {

/// What was left over when the posts were paired with the waits.
struct UnmatchedSyncs {
    struct Need {
        NodeId wait;
        NodeId post;
        /// How many more waits than posts its signal has.
        std::size_t shortfall = 0;
    };

    /// Each need's post lies behind the next need's wait, and the last one's behind the first's.
    std::vector<std::vector<Need>> cycles;
    /// Waits for which no post is left.
    std::vector<NodeId> waits;
    /// Posts that ran, and for which no wait is left.
    std::vector<NodeId> posts;
};

/// Runs the queues of a listed graph, to fill in its pairs and to mark the nodes that never run.
/// Each bit of a mask pairs by itself, so a wait may have several posts, and a post several waits.
UnmatchedSyncs pairSignals(TaskGraph& graph);

/// The same for a graph that has its pairs already. The nodes of a cycle, and all behind them, never run.
UnmatchedSyncs auditPairs(TaskGraph& graph);

/// The signal itself, or for a mask one signal for each bit: what pairs one to one.
std::vector<Signal> resourcesOf(const Signal& signal);

} // namespace npuscope::hccl
