#pragma once

#include "core/importers/ge/graph_builder.h"

namespace npuscope::ge {

/// A file's nodes in its own order, with their edges and subgraphs still as names.
struct TaskGraphBuilder {
    CompiledGraph graph;
    /// For each node.
    std::vector<Texts> inputs;
    std::vector<Texts> subgraphNames;
    GraphBuilder::Facts facts;
    std::string_view stage;
};

/// Counts it, keeps one copy of each repeated subgraph, puts the nodes in whole-model order, and resolves the names.
CompiledGraph assembleGraph(TaskGraphBuilder draft, Diagnostics& diagnostics);

} // namespace npuscope::ge
