#pragma once

#include "core/compute_graph/fusion/fusion_check.h"

namespace npuscope {

/// A question about fusion as a user types it. Each text is a list with commas.
struct FusionRequest {
    std::vector<std::string> nodes;
    /// In place of nodes: each entry is one group of "node:port".
    std::vector<std::string> inputs;
    std::vector<std::string> outputs;
    /// Needed only where several subgraphs have all the names.
    std::string subgraph;
};

/// The error names what the graph does not have.
Result<Fusion> answer(const CompiledGraph& graph, const FusionRequest& request);

/// "These 3 nodes can be fused.", or why not.
std::string verdictOn(const CompiledGraph& graph, const Fusion& fusion);

} // namespace npuscope
