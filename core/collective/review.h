#pragma once

#include "core/collective/listing.h"
#include "core/collective/outcome.h"
#include "core/collective/pairing.h"
#include "core/model/findings.h"

namespace npuscope::hccl {

/// Two tasks that nothing orders, and that touch the same bytes. It is the evidence of a "memory_conflict".
struct Conflict {
    struct Side {
        NodeId node;
        Slice bytes;
        bool writes;
    };

    Side first;
    Side second;

    Slice overlap() const { return *first.bytes.overlapWith(second.bytes); }
};

/// The evidence of a "wrong_result": bytes whose provenance tells why.
struct WrongBytes {
    Slice bytes;
};

/// What the checks say of one listing.
struct CheckResult {
    /// Its findings name tasks by `NodeId`.
    CheckedRun run;
    /// Whether every transfer is listed in full, and runs.
    bool knowsDataFlow = false;
    std::optional<VerificationResult> outcome;

    void add(std::string_view kind, Severity severity, std::string message, std::span<const NodeId> nodes,
             Annexes evidence = {});
    /// Calls `addOne(index)` for the first of `count` findings, and says how many more there are.
    void addFirstOf(std::size_t count, std::string_view kind, Severity severity,
                    const std::function<void(std::size_t)>& addOne);
};

/// Pairs the listing's graph, and runs every check on it. What `wanted` says replaces what the listing states.
/// Incomplete if cancelled.
CheckResult reviewListing(Listing& listing, const Collective& wanted, const JobContext& job = {});

/// The single checks. Each takes a paired graph.
void checkWorkerQueues(const TaskGraph& graph, CheckResult& review);
void checkSlices(const Listing& listing, CheckResult& review);
void reportLeftovers(const TaskGraph& graph, const UnmatchedSyncs& leftovers, CheckResult& review);
/// Notify reuse and memory conflicts, on a graph after `parallelise`.
void checkRaces(const TaskGraph& graph, CheckResult& review, const JobContext& job);
void checkResult(const TaskGraph& graph, const Collective& known, CheckResult& review, const JobContext& job);

} // namespace npuscope::hccl
