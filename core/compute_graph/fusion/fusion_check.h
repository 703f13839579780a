#pragma once

#include "core/base/result.h"
#include "core/compute_graph/compiled_graph.h"

namespace npuscope {

struct Port {
    NodeId node;
    int index;
    auto operator<=>(const Port&) const = default;
};

/// What fusing some nodes would give.
struct Fusion {
    /// One tensor from outside, and the members' input ports that read it.
    struct Input {
        Port source;
        std::vector<Port> readers;
    };

    /// Sorted.
    std::vector<NodeId> members;
    /// A shortest path that leaves the members and returns, with a member at each end. Empty if there is none.
    std::vector<NodeId> cycle;
    std::vector<Input> inputs;
    /// The members' output ports that are read outside, or that were declared.
    std::vector<Port> outputs;
    /// What is wrong with a boundary that was given.
    std::vector<std::string> faults;

    bool isPossible() const { return cycle.empty() && faults.empty(); }
    std::size_t boundaryInputCount() const;
};

/// The nodes must be in one graph.
Result<Fusion> fuseNodes(const CompiledGraph& graph, std::span<const NodeId> nodes);

/// A region given by its edges: groups of input ports that each read one tensor, and output ports.
struct Boundary {
    std::vector<std::vector<Port>> inputs;
    std::vector<Port> outputs;
};

/// The members are what the outputs need, back to the input ports.
Fusion fuseWithin(const CompiledGraph& graph, const Boundary& boundary);

/// "conv1:0"
std::string describe(const CompiledGraph& graph, Port port);

} // namespace npuscope
