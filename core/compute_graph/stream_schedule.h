#pragma once

#include "core/algorithms/happens_before.h"
#include "core/compute_graph/compiled_graph.h"
#include "core/model/edges.h"

namespace npuscope {

/// A graph's streams, what joins them, and how deep each node lies in the order that results.
struct StreamSchedule {
    struct Stream {
        std::uint32_t model = 0;
        std::int64_t id = 0;
        std::string label;
        /// Whether it runs only if a condition holds.
        bool isBranch = false;
        std::vector<NodeId> nodes;
        /// Nodes of other streams to which this one is attached.
        std::vector<NodeId> guests;

        /// Its label, and whether it is a branch or attached.
        std::string note() const;
    };
    struct Link {
        enum class Kind {
            Sync,
            Activation,
            /// An activation of an earlier node: the next turn of a loop, which orders nothing within one turn.
            Loop,
            /// The order of an attached stream, into or out of its guest.
            Attachment,
        };

        NodeId from;
        NodeId to;
        Kind kind;
        std::string label;
        Certainty certainty = Certainty::Stated;
        /// Left out of the order, since it closes a deadlock.
        bool isGivenUp = false;
    };
    struct Unmatched {
        NodeId node;
        SyncOperation operation;
    };

    explicit StreamSchedule(const CompiledGraph& graph);

    /// By model and id.
    std::vector<Stream> streams;
    /// For each node; one past the last stream for a node on none.
    std::vector<std::uint32_t> streamOfNode;
    /// Syncs come last.
    std::vector<Link> links;
    std::vector<Unmatched> unmatched;
    /// The links of each deadlock. A link's source lies behind the next link's target.
    std::vector<std::vector<std::uint32_t>> deadlocks;
    /// For each node, the length of the longest chain before it.
    std::vector<Ticks> depths;

    bool hasStream(NodeId node) const { return streamOfNode[indexOf(node)] < streams.size(); }
};

} // namespace npuscope
