#pragma once

#include "core/base/job_context.h"
#include "core/collective/origins.h"

namespace npuscope::hccl {

/// Bytes that hold one thing.
struct Piece {
    Slice bytes;
    Origins origins;
    /// The last task to write its first byte.
    NodeId writer = none;
};

/// What the transfers leave behind, replayed in running order.
struct DataFlow {
    /// A transfer that copied bytes which nothing had written, or whose reduction went wrong.
    struct Fault {
        NodeId node;
        Slice bytes;
        /// `None` for the copy.
        Origins::ReductionError flaw;
    };

    /// By rank: what was written to OUTPUT and to INPUT, in order of address, in as few pieces as possible.
    std::vector<std::vector<Piece>> outputs;
    std::vector<std::vector<Piece>> inputs;
    /// By rank: where the bytes end that were read from INPUT as it was given.
    std::vector<std::uint64_t> inputsRead;
    /// The first of each transfer.
    std::vector<Fault> faults;
    /// That of the first reduction.
    std::optional<ReduceOp> reduction;
};

/// Empty if cancelled, or if the slices cut each other into so many pieces that the work would be out of all
/// proportion to the graph.
std::optional<DataFlow> replay(const TaskGraph& graph, const JobContext& job = {});

/// One transfer on the way of some bytes, cut down to those bytes.
struct Hop {
    NodeId node;
    Move move;
};

struct Provenance {
    /// In running order.
    std::vector<Hop> hops;
    /// Where the way begins: INPUT as it was given, or bytes that nothing wrote.
    std::vector<Slice> sources;
};

/// Follows what `bytes` hold at the end back through every transfer that brought it there.
Provenance provenanceOf(const TaskGraph& graph, const Slice& bytes, const JobContext& job = {});

} // namespace npuscope::hccl
