#include "core/layout/dataflow_view.h"

#include "core/base/text.h"
#include "core/base/translation.h"
#include "core/layout/layered_layout.h"
#include "core/layout/step_graph.h"

#include <format>

namespace npuscope {
namespace {

using Node = LaneGraph::Node;

constexpr std::uint32_t noIndex = UINT32_MAX;

class DataflowBuilder {
public:
    DataflowBuilder(const OpenGraph& open, const Trace& trace, const GraphRequest& request, const TimeFormat& format,
                    const Fusion* preview)
        : m_open(open),
          m_graph(open.graph),
          m_trace(trace),
          m_options(request.options),
          m_format(format),
          m_preview(preview),
          m_selected(request.selection.and_then([&](TaskId task) { return open.nodeOf(trace, task); })),
          m_isShown(m_graph.nodes.size()),
          m_holders(m_graph.nodes.size(), noIndex),
          m_sizes(m_graph.graphs.size()) {}

    LaneGraph build() && {
        m_view.style = LaneGraph::Style::Dataflow;
        for (const GraphNode& node : m_graph.nodes)
            ++m_sizes[node.graph];
        const bool isNeighbourhood = m_options.graphScope == GraphScope::Neighbours && m_selected;
        isNeighbourhood ? showNeighbours() : showUnfolded();
        addNodes();
        addArrows();
        for (const auto& [task, node] : nodesOfTasks(m_open, m_trace))
            if (m_holders[node] != noIndex)
                m_view.holders.emplace_back(task, m_holders[node]);
        layOutInLayers(m_view);
        m_view.caption = caption(isNeighbourhood);
        return std::move(m_view);
    }

private:
    int reach() const { return std::max(m_options.arrowDepth, 1); }

    void showNeighbours() {
        std::vector ring{*m_selected};
        m_isShown[indexOf(*m_selected)] = true;
        for (int distance = 0; distance < reach(); ++distance) {
            const auto show = [&](NodeId node) {
                if (!m_isShown[indexOf(node)])
                    ring.push_back(node);
                m_isShown[indexOf(node)] = true;
            };
            for (const NodeId node : std::exchange(ring, {})) {
                std::ranges::for_each(m_graph.edgesTo(node), show, &GraphEdge::from);
                std::ranges::for_each(m_graph.edgesFrom(node), show, &GraphEdge::to);
            }
        }
    }

    /// An owner comes before its subgraphs' nodes.
    void showUnfolded() {
        const bool unfoldsAll = m_options.openNodes.contains(std::string(allSubgraphs));
        for (const auto inner :
             {m_selected,
              m_preview && !m_preview->members.empty() ? std::optional(m_preview->members.front()) : std::nullopt})
            for (auto owner = inner.and_then([&](NodeId node) { return m_graph.ownerOf(node); }); owner;
                 owner = m_graph.ownerOf(*owner))
                m_unfolded.insert(*owner);
        for (const NodeId id : m_graph.nodeIds()) {
            const GraphNode& node = m_graph[id];
            const auto owner = m_graph.ownerOf(id);
            const bool isInSight = !owner || m_unfolded.contains(*owner);
            m_isShown[indexOf(id)] = isInSight && (!node.isSync || m_options.showsSyncNodes || id == m_selected);
            if (isInSight && !node.subgraphs.empty() && m_options.openNodes.contains(node.name) != unfoldsAll)
                m_unfolded.insert(id);
        }
    }

    std::string detailOf(NodeId id) const {
        const GraphNode& node = m_graph[id];
        std::vector parts{node.type};
        if (std::string time = measuredTimeOf(m_open, id, m_format); !time.empty())
            parts.push_back(std::move(time));
        std::size_t inner = 0;
        for (const std::uint32_t graph : node.subgraphs)
            inner += m_sizes[graph];
        if (!node.subgraphs.empty())
            parts = {std::format("{} {}", m_unfolded.contains(id) ? "▾" : "▸", Tr::translatePlural("{} node", inner)),
                     node.type};
        else if (!node.outputs.empty())
            parts.push_back(node.outputs.front() +
                            (node.outputs.size() > 1 ? std::format(" +{}", node.outputs.size() - 1) : ""));
        return {std::from_range, parts | std::views::join_with(std::string_view(" · "))};
    }

    void addNodes() {
        if (m_preview && !m_preview->members.empty()) {
            m_view.nodes.push_back(
                {.kind = Node::Kind::Fused,
                 .label = Tr::translate("{} fused", Tr::translatePlural("{} node", m_preview->members.size())),
                 .task = m_open.taskOf(m_trace, m_preview->members.front()),
                 .count = m_preview->members.size(),
                 .detail = std::format("{}, {}", Tr::translatePlural("{} input", m_preview->inputs.size()),
                                       Tr::translatePlural("{} output", m_preview->outputs.size()))});
            for (const NodeId member : m_preview->members) {
                m_holders[indexOf(member)] = 0;
                m_isShown[indexOf(member)] = true;
            }
        }
        for (const NodeId id : m_graph.nodeIds()) {
            std::uint32_t& holder = m_holders[indexOf(id)];
            if (const auto owner = m_graph.ownerOf(id);
                !m_isShown[indexOf(id)] && owner && !m_unfolded.contains(*owner))
                holder = m_holders[indexOf(*owner)];
            if (!m_isShown[indexOf(id)] || holder != noIndex)
                continue;
            holder = m_view.nodes.size();
            const TaskId task = m_open.taskOf(m_trace, id);
            m_view.nodes.push_back({.kind = m_graph[id].subgraphs.empty() ? Node::Kind::Task : Node::Kind::Subgraph,
                                    .label = m_graph[id].name,
                                    .task = task,
                                    .range = m_trace.task(task).range(),
                                    .detail = detailOf(id)});
        }
    }

    void addArrow(NodeId from, NodeId to, std::string_view label, EdgeKind kind) {
        if (!m_isShown[indexOf(from)] || !m_isShown[indexOf(to)] || m_holders[indexOf(from)] == m_holders[indexOf(to)])
            return;
        LaneGraph::Arrow& arrow =
            m_view.arrows.emplace_back(m_holders[indexOf(from)], m_holders[indexOf(to)], std::string(label), 1, kind);
        if (m_preview)
            for (const auto [first, second] : m_preview->cycle | std::views::pairwise)
                arrow.isFault |= first == from && second == to;
    }

    /// An unfolded subgraph lies before its owner: the owner's inputs feed its Data nodes, and its ends lead to the
    /// owner.
    void addArrows() {
        std::set<std::pair<NodeId, int>> passedOn;
        for (const NodeId id : m_graph.nodeIds()) {
            const auto owner = m_graph.ownerOf(id);
            if (!owner || !m_unfolded.contains(*owner))
                continue;
            for (const GraphEdge& edge : m_graph[id].ownerInput ? m_graph.edgesTo(*owner) : std::span<GraphEdge>()) {
                if (edge.isControl() || edge.input != m_graph[id].ownerInput)
                    continue;
                addArrow(edge.from, id, m_graph.tensorOn(edge), EdgeKind::Data);
                passedOn.emplace(*owner, edge.input);
            }
            if (m_graph.edgesFrom(id).empty())
                addArrow(id, *owner, m_graph.graphs[m_graph[id].graph].name, EdgeKind::Launch);
        }
        for (const GraphEdge& edge : m_graph.edges())
            if (edge.isControl())
                addArrow(edge.from, edge.to, Tr::translate("control"), EdgeKind::Dependency);
            else if (!passedOn.contains({edge.to, edge.input}))
                addArrow(edge.from, edge.to, m_graph.tensorOn(edge), EdgeKind::Data);
        for (const StreamSchedule::Link& link : m_open.schedule.links)
            if (m_options.showsSyncNodes && link.kind == StreamSchedule::Link::Kind::Sync)
                addArrow(link.from, link.to, link.label, EdgeKind::Sync);
    }

    std::string caption(bool isNeighbourhood) const {
        std::string text = Tr::translate("{} and {}", Tr::translatePlural("{} node", m_view.nodes.size()),
                                         Tr::translatePlural("{} edge", m_view.arrows.size()));
        if (isNeighbourhood)
            return Tr::translate("{} within {} of the selection.", text, Tr::translatePlural("{} edge", reach()));
        text += Tr::translate(".");
        if (m_options.graphScope == GraphScope::Neighbours)
            text += Tr::translate(" Select a node to keep only its neighbours.");
        if (std::ranges::contains(m_view.nodes, Node::Kind::Subgraph, &Node::kind))
            text += Tr::translate(" Double-click a subgraph to fold or unfold it.");
        return text;
    }

    const OpenGraph& m_open;
    const CompiledGraph& m_graph;
    const Trace& m_trace;
    const ViewOptions& m_options;
    const TimeFormat& m_format;
    const Fusion* m_preview;
    std::optional<NodeId> m_selected;
    std::set<NodeId> m_unfolded;
    std::vector<bool> m_isShown;
    /// For each node, the drawn one that shows or holds it.
    std::vector<std::uint32_t> m_holders;
    /// For each subgraph, its number of nodes.
    std::vector<std::size_t> m_sizes;
    LaneGraph m_view;
};

} // namespace

LaneGraph buildDataflowView(const OpenGraph& open, const Trace& trace, const GraphRequest& request,
                            const TimeFormat& format, const Fusion* preview) {
    return DataflowBuilder(open, trace, request, format, preview).build();
}

} // namespace npuscope
