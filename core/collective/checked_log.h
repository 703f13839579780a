#pragma once

#include "core/collective/review.h"

namespace npuscope::hccl {

/// The annex of a document that was read from one of the checker's files.
struct CheckedLog {
    /// Its graphs are paired.
    CheckerOutput output;
    /// One for each listing.
    std::vector<CheckResult> reviews;
    std::size_t shown = 0;
    /// Set where the trace shows a rewrite of the listing's graph.
    std::optional<TaskGraph> rewritten;

    const Listing& listing() const { return output.listings[shown]; }
    const CheckResult& review() const { return reviews[shown]; }
    /// Node n of this graph is record n of the trace.
    const TaskGraph& shownGraph() const { return rewritten ? *rewritten : listing().graph; }
};

inline std::optional<TaskId> taskOfNode(const Trace& trace, NodeId node) {
    return node == none ? std::nullopt : trace.taskOf(RecordId{node});
}

inline NodeId nodeOfTask(const Trace& trace, TaskId task) {
    return indexOf(trace.task(task).record);
}

/// A checker for `checkDocument`.
std::vector<CheckedRun> checkCollectives(const DocumentPtr& document, RunScope scope, const JobContext& job);

} // namespace npuscope::hccl
