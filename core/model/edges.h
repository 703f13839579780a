#pragma once

#include "core/base/pod_vector.h"
#include "core/model/ids.h"

#include <array>
#include <string_view>

namespace npuscope {

enum class EdgeKind : std::uint8_t {
    /// A task graph's own edge: the source must end before the target starts.
    Dependency,
    /// A signal and its wait: flag, event, notify.
    Sync,
    /// The target reads what the source wrote.
    Data,
    /// A host call and the work that it started.
    Launch,
    /// Any other arrow that a trace draws.
    Flow,
};

constexpr std::array allEdgeKinds{EdgeKind::Dependency, EdgeKind::Sync, EdgeKind::Data, EdgeKind::Launch,
                                  EdgeKind::Flow};

std::string_view nameOf(EdgeKind kind);

enum class Certainty : std::uint8_t {
    Stated,
    Inferred,
    /// Inferred, and another source would fit too.
    Ambiguous,
};

std::string_view nameOf(Certainty certainty);

template <class End>
struct BasicEdge {
    End from;
    End to;
    StringId label{};
    EdgeKind kind = EdgeKind::Dependency;
    Certainty certainty = Certainty::Stated;
    /// Drawn by the file itself, as flow events.
    bool isFlowEvent = false;
};

using Edge = BasicEdge<TaskId>;

enum class Direction { Incoming, Outgoing };

/// A trace's edges, found by either end in logarithmic time.
class Edges {
public:
    Edges() = default;
    explicit Edges(PodVector<Edge> edges);

    /// Sorted by source.
    std::span<const Edge> all() const { return m_edges; }
    std::size_t count(EdgeKind kind) const { return m_counts[std::to_underlying(kind)]; }
    std::span<const Edge> from(TaskId task) const { return from(task, TaskId{indexOf(task) + 1}); }
    /// The edges whose source lies in [first, last).
    std::span<const Edge> from(TaskId first, TaskId last) const;
    auto to(TaskId task) const {
        return positionsTo(task) |
               std::views::transform([this](std::uint32_t at) -> const Edge& { return m_edges[at]; });
    }
    /// Calls `visit(edge, otherEnd)` for each edge on one side of `task`.
    void forEachAt(TaskId task, Direction direction, auto visit) const {
        if (direction == Direction::Outgoing)
            for (const Edge& edge : from(task))
                visit(edge, edge.to);
        else
            for (const Edge& edge : to(task))
                visit(edge, edge.from);
    }

private:
    std::span<const std::uint32_t> positionsTo(TaskId task) const;

    PodVector<Edge> m_edges;
    PodVector<std::uint32_t> m_byTarget;
    std::array<std::size_t, allEdgeKinds.size()> m_counts{};
};

} // namespace npuscope
