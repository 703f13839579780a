#pragma once

#include "core/compute_graph/compiled_graph.h"

namespace npuscope {

struct StageChange {
    enum class Kind { Fused, Replaced, Added, Removed };

    Kind kind;
    std::string name;
    std::string type;
    /// In the later stage; empty for a removed node.
    std::optional<NodeId> node;
    /// The earlier stage's nodes that it was made of.
    std::vector<std::string> sources;
    /// Those that have run on it between the two.
    std::vector<std::string> passes;
};

std::string_view nameOf(StageChange::Kind kind);

/// Nodes are the same where their names are. A node that is gone went into the one that lists it, or its own original
/// operators, as original operators.
std::vector<StageChange> compareStages(const CompiledGraph& before, const CompiledGraph& after);

/// "3 fused from 7, 1 replaced, 2 added, 0 removed"
std::string summarise(std::span<const StageChange> changes);

} // namespace npuscope
