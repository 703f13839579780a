#include "core/compute_graph/fusion/fusion_request.h"

#include "core/base/text.h"
#include "core/base/translation.h"

#include <algorithm>
#include <map>
#include <set>

namespace npuscope {
namespace {

using Names = std::vector<std::string_view>;

class NameResolver {
public:
    explicit NameResolver(const CompiledGraph& graph) : m_graph(graph) {
        for (const NodeId node : graph.nodeIds())
            m_nodes.emplace(graph[node].name, node);
    }

    /// A name may hold commas of its own.
    Names split(std::string_view list) const {
        if (m_nodes.contains(list))
            return {list};
        Names names;
        for (const auto piece : list | std::views::split(','))
            if (const std::string_view name = trimmed(std::string_view(piece)); !name.empty())
                names.push_back(name);
        return names;
    }

    /// Settles on the one subgraph that has all these names.
    Result<> chooseGraph(const Names& names, const std::string& wanted) {
        std::set<std::uint32_t> graphs;
        for (const auto& [index, graph] : std::views::enumerate(m_graph.graphs))
            if (wanted.empty() || graph.name == wanted)
                graphs.insert(index);
        if (graphs.empty())
            return fail(Tr::translate("there is no subgraph named \"{}\"", wanted));
        for (const std::string_view name : names) {
            if (!m_nodes.contains(name))
                return fail(Tr::translate("there is no node named \"{}\"{}", name, suggestionFor(name)));
            std::erase_if(graphs, [&](std::uint32_t graph) { return !find(name, graph); });
            if (graphs.empty())
                return fail(Tr::translate("\"{}\" is not in the same subgraph as the rest", name));
        }
        m_chosen = *graphs.begin();
        if (graphs.size() > 1 && !names.empty())
            return fail(Tr::translate("these names are in both {} and {}; say which subgraph is meant",
                                      m_graph.graphs[m_chosen].name, m_graph.graphs[*graphs.rbegin()].name));
        return {};
    }

    NodeId nodeOf(std::string_view name) const { return *find(name, m_chosen); }

    /// With no number, port 0.
    std::pair<std::string_view, int> splitPort(std::string_view text) const {
        const std::size_t colon = text.rfind(':');
        const auto port =
            colon == std::string_view::npos ? std::nullopt : parseNumber<std::uint16_t>(text.substr(colon + 1));
        if (!port || (m_nodes.contains(text) && !m_nodes.contains(text.substr(0, colon))))
            return {text, 0};
        return {text.substr(0, colon), *port};
    }

    std::vector<Port> portsOf(std::string_view list) const {
        std::vector<Port> ports;
        for (const std::string_view text : split(list))
            ports.push_back({nodeOf(splitPort(text).first), splitPort(text).second});
        return ports;
    }

private:
    std::optional<NodeId> find(std::string_view name, std::uint32_t graph) const {
        for (auto [entry, last] = m_nodes.equal_range(name); entry != last; ++entry)
            if (m_graph[entry->second].graph == graph)
                return entry->second;
        return std::nullopt;
    }

    std::string suggestionFor(std::string_view name) const {
        for (const GraphNode& node : m_graph.nodes)
            if (std::ranges::contains(node.originalNames, name))
                return Tr::translate("; it has become part of \"{}\"", node.name);
        const std::string wanted = upperCased(name);
        for (const GraphNode& node : m_graph.nodes)
            if (upperCased(node.name).contains(wanted))
                return Tr::translate("; did you mean \"{}\"?", node.name);
        return {};
    }

    const CompiledGraph& m_graph;
    std::multimap<std::string_view, NodeId> m_nodes;
    std::uint32_t m_chosen = 0;
};

} // namespace

Result<Fusion> answer(const CompiledGraph& graph, const FusionRequest& request) {
    if (graph.isCapture)
        return fail(Tr::translate("an ACL graph has no data edges, so fusion cannot be judged on it"));
    NameResolver resolver(graph);
    Names names;
    for (const std::string& list : request.nodes)
        names.append_range(resolver.split(list));
    const bool hasNodes = !names.empty();
    for (const auto* lists : {&request.inputs, &request.outputs})
        for (const std::string& list : *lists)
            for (const std::string_view text : resolver.split(list))
                names.push_back(resolver.splitPort(text).first);
    if (names.empty() || (hasNodes && !(request.inputs.empty() && request.outputs.empty())))
        return fail(Tr::translate("name either the nodes to fuse, or the inputs and outputs of a boundary"));
    RETURN_IF_FAILED(resolver.chooseGraph(names, request.subgraph));
    if (hasNodes)
        return fuseNodes(graph, std::vector(std::from_range, names | std::views::transform([&](std::string_view name) {
                                                                 return resolver.nodeOf(name);
                                                             })));
    Boundary boundary;
    for (const std::string& list : request.inputs)
        boundary.inputs.push_back(resolver.portsOf(list));
    for (const std::string& list : request.outputs)
        boundary.outputs.append_range(resolver.portsOf(list));
    return fuseWithin(graph, boundary);
}

std::string verdictOn(const CompiledGraph& graph, const Fusion& fusion) {
    const std::string nodes = Tr::translatePlural("{} node", fusion.members.size());
    if (!fusion.faults.empty())
        return Tr::translate("The boundary of {} is not valid.", nodes);
    if (fusion.cycle.empty())
        return Tr::translate("{} can be fused.", nodes);
    const auto path = fusion.cycle |
                      std::views::transform([&](NodeId node) -> const std::string& { return graph[node].name; }) |
                      std::views::join_with(std::string_view(" -> "));
    return Tr::translate("{} cannot be fused, since this path leaves them and returns: {}", nodes,
                         std::string(std::from_range, path));
}

} // namespace npuscope
