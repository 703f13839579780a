#include "core/importers/ge/graph_assembly.h"

#include "core/base/translation.h"

#include <tsl/robin_map.h>

#include <map>
#include <set>

namespace npuscope::ge {
namespace {

using Stage = CompiledGraph::Stage;

constexpr std::uint32_t none = UINT32_MAX;

struct Input {
    std::string_view producer;
    int output;
};

/// A name may hold colons of its own.
std::optional<Input> parseInput(std::string_view text) {
    const std::size_t colon = text.rfind(':');
    if (colon == std::string_view::npos)
        return std::nullopt;
    return parseNumber<int>(text.substr(colon + 1)).transform([&](int output) {
        return Input{text.substr(0, colon), std::max(output, -1)};
    });
}

class Assembler {
public:
    Assembler(TaskGraphBuilder draft, Diagnostics& diagnostics)
        : m_draft(std::move(draft)),
          m_graph(m_draft.graph),
          m_diagnostics(diagnostics),
          m_nodesByGraph(groupIntoBuckets(std::views::iota(0U, static_cast<std::uint32_t>(m_graph.nodes.size())),
                                          m_graph.graphs.size(),
                                          [this](std::uint32_t node) { return m_graph.nodes[node].graph; })),
          m_isTaken(m_graph.graphs.size()) {}

    CompiledGraph run() && {
        m_graph.isCapture = m_draft.facts.isCapture;
        count();
        m_graph.stage = findStage();
        nameModels();
        m_draft.facts.namesOwners ? findNamedOwners() : inferOwners();
        const std::vector places = placeNodes();
        resolveEdges(places);
        reorder(places);
        if (m_draft.facts.isCut)
            m_graph.doubt = Tr::translate("what the file lacks, since it is cut short");
        return std::move(m_graph);
    }

private:
    std::uint32_t modelOf(const GraphNode& node) const { return m_graph.graphs[node.graph].model; }

    void count() {
        GraphCounts& counts = m_graph.counts = {m_graph.graphs.size(), m_graph.nodes.size()};
        for (const std::string& text : m_draft.inputs | std::views::join)
            if (const auto input = parseInput(text))
                ++(input->output < 0 ? counts.controlEdges : counts.dataEdges);
        std::set<std::pair<std::uint32_t, std::int64_t>> streams;
        std::vector<std::tuple<std::uint32_t, SyncKind, std::uint64_t, bool>> syncs;
        for (const GraphNode& node : m_graph.nodes) {
            if (node.stream >= 0 && m_draft.facts.hasStreamIds)
                streams.emplace(modelOf(node), node.stream);
            if (node.isSync && node.syncs.front().kind != SyncKind::MemoryValue)
                syncs.emplace_back(modelOf(node), node.syncs.front().kind, node.syncs.front().id,
                                   node.syncs.front().waits);
        }
        counts.streams = streams.size();
        std::ranges::sort(syncs);
        for (auto [send, wait] : syncs | std::views::pairwise)
            if (const auto [model, kind, id, waits] = send; !waits && wait == std::tuple(model, kind, id, true))
                ++counts.matchedEvents;
    }

    /// A dump does not say which stage it is, so its content and its name are weighed.
    Stage findStage() const {
        const std::string_view name = m_draft.stage;
        if (!m_draft.facts.hasStreamIds)
            return Stage::BeforeStreams;
        const auto syncs = [](const GraphNode& node) { return !node.syncs.empty(); };
        if (m_draft.facts.isBuilt || m_graph.isCapture || name.ends_with("Build") || name == "AfterInsertEventNodes" ||
            std::ranges::any_of(m_graph.nodes, syncs))
            return Stage::Final;
        if (std::ranges::none_of(m_graph.nodes, [](const GraphNode& node) { return node.stream > 0; }))
            return name == "AfterAssignedLogicalStreams" ? Stage::BeforeEvents : Stage::BeforeStreams;
        return name.empty() ? Stage::Final : Stage::BeforeEvents;
    }

    void nameModels() {
        for (const Subgraph& graph : m_graph.graphs | std::views::reverse)
            if (!graph.name.empty())
                m_graph.models[graph.model] = graph.name;
        m_graph.name = m_graph.models.front();
    }

    void adopt(std::uint32_t owner, std::uint32_t graph) {
        m_isTaken[graph] = true;
        m_graph.nodes[owner].subgraphs.push_back(graph);
    }

    /// The root model may repeat the subgraphs that later models hold compiled. Those copies are left out.
    void findNamedOwners() {
        std::map<std::pair<std::uint32_t, std::string_view>, std::uint32_t> own;
        std::map<std::string_view, std::uint32_t> compiled;
        for (std::uint32_t index = 1; index < m_graph.graphs.size(); ++index) {
            const Subgraph& graph = m_graph.graphs[index];
            own.try_emplace({graph.model, graph.name}, index);
            if (graph.model > 0 && !graph.name.empty())
                compiled.try_emplace(graph.name, index);
        }
        for (const auto& [key, index] : own) {
            if (key.first == 0 && compiled.contains(key.second)) {
                m_repeats.insert(index);
                m_diagnostics.notice(Tr::translate("a subgraph is in the file twice; its compiled copy is shown"));
            }
        }
        for (const auto& [index, names] : std::views::enumerate(m_draft.subgraphNames)) {
            const GraphNode& node = m_graph.nodes[index];
            for (const std::string& name : m_repeats.contains(node.graph) ? Texts() : names) {
                std::uint32_t graph = none;
                if (const auto found = own.find({modelOf(node), name}); found != own.end())
                    graph = found->second;
                if (const auto found = compiled.find(name); found != compiled.end() && modelOf(node) == 0)
                    graph = found->second;
                if (graph == none)
                    m_diagnostics.warn(Tr::translate("a node names a subgraph that the file does not hold"));
                else if (!m_isTaken[graph] && graph != node.graph)
                    adopt(index, graph);
            }
        }
    }

    /// The root's ids leave room for the subgraphs' nodes after each owner.
    void inferOwners() {
        std::uint32_t next = 1;
        for (const auto [owner, after] : m_graph.isCapture ? std::span<std::uint32_t>() | std::views::pairwise
                                                           : m_nodesByGraph[0] | std::views::pairwise) {
            const auto room = static_cast<std::uint64_t>(m_graph.nodes[after].id) - m_graph.nodes[owner].id - 1;
            std::uint32_t last = next;
            std::uint64_t size = 0;
            for (; last < m_graph.graphs.size() && size < room; ++last)
                size += m_nodesByGraph[last].size();
            if (size != room)
                break;
            for (; next < last; ++next)
                adopt(owner, next);
        }
        const bool hasSyncs = std::ranges::any_of(m_graph.nodes, [](const GraphNode& node) { return node.stream > 0; });
        if (next < m_graph.graphs.size() && hasSyncs && !m_graph.isCapture)
            m_graph.doubt =
                Tr::translate("where the subgraphs run, which a ge_onnx dump does not tell; its ge_proto twin does");
    }

    /// Each node's place in whole-model order, or `none`. Graphs that no root leads to come last.
    std::vector<std::uint32_t> placeNodes() {
        std::vector<std::uint32_t> places(m_graph.nodes.size(), none);
        std::vector<bool> isPlaced(m_graph.graphs.size());
        std::vector<std::span<const std::uint32_t>> pending;
        const auto enter = [&](std::uint32_t graph) {
            isPlaced[graph] = true;
            pending.emplace_back(m_nodesByGraph[graph]);
        };
        for (const bool takesOwned : {false, true}) {
            for (std::uint32_t top = 0; top < m_graph.graphs.size(); ++top) {
                if (!isPlaced[top] && !m_repeats.contains(top) && (takesOwned || !m_isTaken[top]))
                    enter(top);
                while (!pending.empty()) {
                    const auto rest = pending.back();
                    pending.pop_back();
                    if (rest.empty())
                        continue;
                    pending.push_back(rest.subspan(1));
                    const std::uint32_t place = places[rest.front()] = m_placedCount++;
                    auto& subgraphs = m_graph.nodes[rest.front()].subgraphs;
                    std::erase_if(subgraphs, [&](std::uint32_t graph) { return isPlaced[graph]; });
                    for (const std::uint32_t graph : subgraphs | std::views::reverse) {
                        m_graph.graphs[graph].owner = NodeId{place};
                        enter(graph);
                    }
                }
            }
        }
        return places;
    }

    void resolveEdges(std::span<const std::uint32_t> places) {
        std::vector<GraphEdge> edges;
        for (std::uint32_t graph = 0; graph < m_graph.graphs.size() && !m_graph.isCapture; ++graph) {
            if (m_repeats.contains(graph))
                continue;
            tsl::robin_map<std::string_view, NodeId, TextHash> byName(2 * m_nodesByGraph[graph].size());
            for (const std::uint32_t node : m_nodesByGraph[graph])
                if (!byName.try_emplace(m_graph.nodes[node].name, NodeId{places[node]}).second)
                    m_diagnostics.warn(
                        Tr::translate("two nodes of one graph have the same name; edges go to the first"));
            for (const std::uint32_t node : m_nodesByGraph[graph]) {
                for (const auto& [port, text] : std::views::enumerate(m_draft.inputs[node])) {
                    const auto input = parseInput(text);
                    if (const auto producer = input ? byName.find(input->producer) : byName.end();
                        producer != byName.end())
                        edges.push_back({producer->second, NodeId{places[node]}, input->output,
                                         input->output < 0 ? -1 : static_cast<int>(port)});
                    else if (!text.empty())
                        dropEdge(m_graph.nodes[node], text);
                }
            }
        }
        m_graph.edgesByTarget = groupIntoBuckets(edges, m_placedCount, [](GraphEdge edge) { return indexOf(edge.to); });
        m_graph.edgesBySource =
            groupIntoBuckets(edges, m_placedCount, [](GraphEdge edge) { return indexOf(edge.from); });
    }

    void dropEdge(const GraphNode& consumer, std::string_view input) {
        if (m_droppedEdge.empty())
            m_droppedEdge =
                Tr::translate("an input names no port of a node in its graph, and was left out; the first is "
                              "\"{}\" of {}",
                              input, consumer.name);
        m_diagnostics.warn(m_droppedEdge);
    }

    void reorder(std::span<const std::uint32_t> places) {
        if (m_placedCount == places.size() && std::ranges::is_sorted(places))
            return;
        std::vector<GraphNode> nodes(m_placedCount);
        for (auto&& [node, place] : std::views::zip(m_graph.nodes, places))
            if (place != none)
                nodes[place] = std::move(node);
        m_graph.nodes = std::move(nodes);
    }

    TaskGraphBuilder m_draft;
    CompiledGraph& m_graph;
    Diagnostics& m_diagnostics;
    Buckets<std::uint32_t> m_nodesByGraph;
    /// For each graph, whether a node owns it.
    std::vector<bool> m_isTaken;
    std::set<std::uint32_t> m_repeats;
    std::uint32_t m_placedCount = 0;
    std::string m_droppedEdge;
};

} // namespace

CompiledGraph assembleGraph(TaskGraphBuilder draft, Diagnostics& diagnostics) {
    return Assembler(std::move(draft), diagnostics).run();
}

} // namespace npuscope::ge
