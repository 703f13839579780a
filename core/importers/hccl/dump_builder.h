#pragma once

#include "core/importers/hccl/graph_builder.h"

namespace npuscope::hccl {

/// A listing that is dumped as nodes and edges, after the parallel rewrite.
class DumpBuilder : public TaskGraphBuilder {
public:
    explicit DumpBuilder(Diagnostics& diagnostics) : TaskGraphBuilder(Dialect::V3, diagnostics) {}

    /// `key` is how the edges name it.
    Result<> addNode(std::uint64_t key, Node node, std::uint32_t rank, std::uint32_t stream, std::uint32_t ccuQueue);
    /// The root that precedes every rank. Its edges are dropped.
    void addRoot(std::uint64_t key) { m_ids[key] = none; }
    void addEdge(std::uint64_t from, std::uint64_t to) { m_edges.emplace_back(from, to); }

    /// Tells pairs from mere order, and finds each node's CCU task.
    Result<CheckerOutput> finish(std::string name) &&;

private:
    void sortEdges();
    void placeNodes();

    std::map<std::uint64_t, NodeId> m_ids;
    std::vector<std::pair<std::uint64_t, std::uint64_t>> m_edges;
};

/// The role of a V3 node that is no transfer, post or wait, from its type and boundary.
Role roleOfMarker(std::string_view type, std::string_view boundary);

} // namespace npuscope::hccl
