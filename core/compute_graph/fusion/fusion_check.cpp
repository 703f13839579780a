#include "core/compute_graph/fusion/fusion_check.h"

#include "core/base/translation.h"

#include <algorithm>
#include <format>
#include <map>
#include <set>

namespace npuscope {
namespace {

using Members = std::set<NodeId>;

/// Breadth first from all the members at once, through outside nodes only.
std::vector<NodeId> findCycle(const CompiledGraph& graph, const Members& members) {
    std::vector<NodeId> cameFrom(graph.nodes.size(), noId<NodeId>);
    std::vector queue(std::from_range, members);
    for (std::size_t next = 0; next < queue.size(); ++next) {
        const NodeId node = queue[next];
        for (const GraphEdge& edge : graph.edgesFrom(node)) {
            if (!members.contains(edge.to)) {
                if (cameFrom[indexOf(edge.to)] == noId<NodeId>) {
                    cameFrom[indexOf(edge.to)] = node;
                    queue.push_back(edge.to);
                }
            } else if (next >= members.size()) {
                std::vector path{edge.to};
                for (NodeId step = node; step != noId<NodeId>; step = cameFrom[indexOf(step)])
                    path.push_back(step);
                std::ranges::reverse(path);
                return path;
            }
        }
    }
    return {};
}

Fusion fusionOf(const CompiledGraph& graph, const Members& members) {
    Fusion fusion{{std::from_range, members}, findCycle(graph, members)};
    std::map<Port, std::size_t> inputOfSource;
    std::set<Port> outputs;
    for (const NodeId member : members) {
        for (const GraphEdge& edge : graph.edgesTo(member)) {
            if (edge.isControl() || members.contains(edge.from))
                continue;
            const auto [entry, isNew] = inputOfSource.try_emplace({edge.from, edge.output}, fusion.inputs.size());
            if (isNew)
                fusion.inputs.push_back({entry->first});
            fusion.inputs[entry->second].readers.push_back({member, edge.input});
        }
        for (const GraphEdge& edge : graph.edgesFrom(member))
            if (!edge.isControl() && !members.contains(edge.to))
                outputs.insert({member, edge.output});
    }
    fusion.outputs.assign_range(outputs);
    return fusion;
}

class BoundaryChecker {
public:
    BoundaryChecker(const CompiledGraph& graph, const Boundary& boundary) : m_graph(graph), m_boundary(boundary) {}

    Fusion run() && {
        readInputs();
        readOutputs();
        findMembers();
        Fusion fusion = fusionOf(m_graph, m_members);
        for (const Port port : m_inputPorts)
            if (!m_members.contains(port.node))
                fault(Tr::translate("input {} is on a node that no output needs", describe(m_graph, port)));
        for (const Fusion::Input& input : fusion.inputs)
            for (const Port port : input.readers)
                if (!m_inputPorts.contains(port))
                    fault(Tr::translate("{} reads {} from outside, and is not listed as an input",
                                        describe(m_graph, port), describe(m_graph, input.source)));
        for (const Fusion::Input& input : m_inputs)
            if (m_members.contains(input.source.node))
                fault(Tr::translate("input {} reads {}, which is inside", describe(m_graph, input.readers.front()),
                                    describe(m_graph, input.source)));
        for (const Port port : fusion.outputs)
            if (!std::ranges::contains(m_boundary.outputs, port))
                fault(Tr::translate("{} is read outside, by {}, and is not listed as an output",
                                    describe(m_graph, port), m_graph[outsideReaderOf(port)].name));
        fusion.inputs = std::move(m_inputs);
        fusion.outputs = m_boundary.outputs;
        fusion.faults = std::move(m_faults);
        return fusion;
    }

private:
    void fault(std::string text) { m_faults.push_back(std::move(text)); }

    void readInputs() {
        for (const std::vector<Port>& group : m_boundary.inputs) {
            std::optional<Port> source;
            for (const Port port : group) {
                const auto edges = m_graph.edgesTo(port.node);
                const auto edge = std::ranges::find(edges, port.index, &GraphEdge::input);
                if (!m_inputPorts.insert(port).second)
                    fault(Tr::translate("input {} is listed twice", describe(m_graph, port)));
                if (edge == edges.end()) {
                    fault(Tr::translate("input {} is not connected", describe(m_graph, port)));
                } else if (const Port own{edge->from, edge->output}; !source) {
                    source = own;
                } else if (own != *source) {
                    fault(Tr::translate("input {} reads {}, and the first of its group reads {}",
                                        describe(m_graph, port), describe(m_graph, own), describe(m_graph, *source)));
                }
            }
            if (source)
                m_inputs.push_back({*source, group});
        }
    }

    void readOutputs() {
        if (m_boundary.outputs.empty())
            fault(Tr::translate("a boundary needs an output"));
        std::set<Port> seen;
        for (const Port port : m_boundary.outputs) {
            const GraphNode& node = m_graph[port.node];
            if (node.graph != m_graph[m_boundary.outputs.front().node].graph)
                fault(Tr::translate("output {} is not in the graph of the first", describe(m_graph, port)));
            if (!node.outputs.empty() && port.index >= std::ssize(node.outputs))
                fault(Tr::translate("{} has no output {}", node.name, port.index));
            if (!seen.insert(port).second)
                fault(Tr::translate("output {} is listed twice", describe(m_graph, port)));
        }
    }

    /// The walk stops at the inputs' producers, and at the model's own inputs and weights, which no region computes.
    /// So a forgotten input is reported, where it would otherwise pull in all that comes before it.
    void findMembers() {
        const Members producers(std::from_range, m_inputs | std::views::transform([](const Fusion::Input& input) {
                                                     return input.source.node;
                                                 }));
        std::vector pending(std::from_range, m_boundary.outputs | std::views::transform(&Port::node));
        while (!pending.empty()) {
            const NodeId node = pending.back();
            pending.pop_back();
            if (!m_members.insert(node).second)
                continue;
            for (const GraphEdge& edge : m_graph.edgesTo(node))
                if (!edge.isControl() && !producers.contains(edge.from) && !m_graph[edge.from].runsNothing())
                    pending.push_back(edge.from);
        }
    }

    NodeId outsideReaderOf(Port port) const {
        return std::ranges::find_if(
                   m_graph.edgesFrom(port.node),
                   [&](const GraphEdge& edge) { return edge.output == port.index && !m_members.contains(edge.to); })
            ->to;
    }

    const CompiledGraph& m_graph;
    const Boundary& m_boundary;
    std::vector<Fusion::Input> m_inputs;
    std::set<Port> m_inputPorts;
    Members m_members;
    std::vector<std::string> m_faults;
};

} // namespace

std::size_t Fusion::boundaryInputCount() const {
    return std::ranges::distance(inputs | std::views::transform(&Input::readers) | std::views::join);
}

Result<Fusion> fuseNodes(const CompiledGraph& graph, std::span<const NodeId> nodes) {
    for (const NodeId node : nodes)
        if (graph[node].graph != graph[nodes.front()].graph)
            return fail(
                Tr::translate("{} and {} are in different subgraphs", graph[nodes.front()].name, graph[node].name));
    return fusionOf(graph, {std::from_range, nodes});
}

Fusion fuseWithin(const CompiledGraph& graph, const Boundary& boundary) {
    return BoundaryChecker(graph, boundary).run();
}

std::string describe(const CompiledGraph& graph, Port port) {
    return std::format("{}:{}", graph[port.node].name, port.index);
}

} // namespace npuscope
