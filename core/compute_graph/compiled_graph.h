#pragma once

#include "core/base/buckets.h"
#include "core/model/ids.h"

#include <optional>
#include <string>

namespace npuscope {

/// A node's place in whole-model order, where a subgraph's nodes come right after their owner.
enum class NodeId : std::uint32_t {};

/// Each kind has ids of its own.
enum class SyncKind { Event, Notify, Capture, MemoryValue, DynamicEvent };

struct SyncOperation {
    SyncKind kind;
    std::uint64_t id;
    bool waits;

    /// "Event3"
    std::string label() const;
};

struct GraphNode {
    std::string name;
    std::string type;
    std::uint32_t graph = 0;
    /// The topological id.
    std::int64_t id = 0;
    /// Negative for none.
    std::int64_t stream = 0;
    /// Carries its attributes.
    RecordId record{};
    /// Each output's dtype and shape: "FLOAT16[1,64]".
    std::vector<std::string> outputs;

    /// Whether it does nothing but its one sync operation.
    bool isSync = false;
    std::vector<SyncOperation> syncs;
    std::vector<std::int64_t> activatedStreams;
    std::vector<std::string> activatedLabels;
    std::vector<std::int64_t> attachedStreams;
    std::string streamLabel;

    std::vector<std::string> originalNames;
    std::vector<std::string> passes;

    std::vector<std::uint32_t> subgraphs;
    /// For a subgraph's Data node, the owner's input that it stands for.
    std::optional<std::int64_t> ownerInput;

    /// Whether it only names a tensor that exists before the model runs.
    bool runsNothing() const;
    bool isFused() const { return originalNames.size() > 1; }
};

struct GraphEdge {
    NodeId from;
    NodeId to;
    /// Ports; both are -1 on a control edge.
    int output;
    int input;

    bool isControl() const { return output < 0; }
};

struct Subgraph {
    std::string name;
    std::uint32_t model = 0;
    /// Empty for a root, and where the file does not tell.
    std::optional<NodeId> owner;
};

/// Over all that the file holds, repeated subgraphs included.
struct GraphCounts {
    std::size_t graphs = 0;
    std::size_t nodes = 0;
    std::size_t dataEdges = 0;
    std::size_t controlEdges = 0;
    std::size_t streams = 0;
    std::size_t sends = 0;
    std::size_t recvs = 0;
    std::size_t matchedEvents = 0;
};

/// A model as GE compiled it, or as the runtime captured it. Stream and event ids belong to one of its `models`.
struct CompiledGraph {
    enum class Stage { BeforeStreams, BeforeEvents, Final };

    std::string name;
    std::vector<std::string> models;
    /// The first is the root.
    std::vector<Subgraph> graphs;
    std::vector<GraphNode> nodes;
    Buckets<GraphEdge> edgesByTarget;
    Buckets<GraphEdge> edgesBySource;
    GraphCounts counts;

    Stage stage = Stage::Final;
    /// An ACL graph: it has no data edges, and a sync's partner may lie outside it.
    bool isCapture = false;
    /// Why nodes may be missing or out of order; empty if they are not.
    std::string doubt;

    auto nodeIds() const { return idsBelow<NodeId>(nodes.size()); }
    const GraphNode& operator[](NodeId id) const { return nodes[indexOf(id)]; }
    std::span<const GraphEdge> edges() const { return edgesByTarget.items; }
    /// In order of input port.
    std::span<const GraphEdge> edgesTo(NodeId id) const { return edgesByTarget[indexOf(id)]; }
    std::span<const GraphEdge> edgesFrom(NodeId id) const { return edgesBySource[indexOf(id)]; }
    std::optional<NodeId> ownerOf(NodeId id) const { return graphs[(*this)[id].graph].owner; }
    /// Empty if it is not described.
    std::string_view tensorOn(const GraphEdge& edge) const;

    /// Which stage has what this one lacks; empty for a final one.
    std::string_view stageAdvice() const;
};

/// "a, b, c"
std::string listed(std::span<const std::string> names);

} // namespace npuscope
