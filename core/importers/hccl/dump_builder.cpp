#include "core/importers/hccl/dump_builder.h"

#include "core/base/translation.h"
#include "core/collective/graph_editor.h"

namespace npuscope::hccl {
namespace {

/// The checker calls every edge from a post to a wait a notify, even where one merely follows the other.
bool isTruePair(const Node& post, const Node& wait) {
    const Signal& sent = post.signal;
    const Signal& wanted = wait.signal;
    if (post.role != Role::Post || wait.role != Role::Wait || sent.kind != wanted.kind || sent.to != wanted.to ||
        sent.id != wanted.id)
        return false;
    return sent.isMask() ? (sent.mask & wanted.mask) != 0 && (sent.die == none || sent.die == wanted.die)
                         : sent.from == wanted.from;
}

} // namespace

Result<> DumpBuilder::addNode(std::uint64_t key, Node node, std::uint32_t rank, std::uint32_t stream,
                              std::uint32_t ccuQueue) {
    if (!m_ids.emplace(key, listing.graph.nodes.size()).second)
        return fail(Tr::translate("there are two nodes {}", key));
    node.queue = node.listedQueue = queueAt(rank, stream == none ? 0 : stream, ccuQueue == none ? 0 : ccuQueue);
    listing.graph.nodes.push_back(node);
    return countTask();
}

Result<CheckerOutput> DumpBuilder::finish(std::string name) && {
    if (listing.graph.nodes.empty())
        return fail(Tr::translate("the graph has no tasks"));
    sortEdges();
    placeNodes();
    listing.isDump = true;
    listing.name = name;
    CheckerOutput output{.cases = {{.name = std::move(name), .checker = listing.checker, .listing = 0}}};
    output.listings.push_back(std::move(listing));
    return output;
}

void DumpBuilder::sortEdges() {
    TaskGraph& graph = listing.graph;
    sortUniquely(m_edges);
    for (const auto& [fromKey, toKey] : m_edges) {
        const auto from = m_ids.find(fromKey);
        const auto to = m_ids.find(toKey);
        if (from == m_ids.end() || to == m_ids.end()) {
            addGap(Tr::translate("an edge names a node that is not there, and was left out"));
        } else if (from->second != none && to->second != none) {
            const bool isPair = isTruePair(graph.nodes[from->second], graph.nodes[to->second]);
            (isPair ? graph.pairs : graph.order).push_back({from->second, to->second});
            if (isPair)
                graph.nodes[from->second].signal.die = graph.nodes[to->second].signal.die;
        }
    }
}

void DumpBuilder::placeNodes() {
    TaskGraph& graph = listing.graph;
    const Adjacency arcs(graph.nodes.size(), graph.allArcs());
    std::vector<std::uint32_t> lengths(graph.queues.size());
    for (const NodeId id : graph.runningOrder()) {
        Node& node = graph.nodes[id];
        Queue& queue = graph.queues[node.queue];
        node.index = lengths[node.queue]++;
        const bool isInside = node.mission != none || node.instruction != none || node.signal.isMask() ||
                              (node.role >= Role::CcuStart && node.role <= Role::LoopEnd);
        for (const NodeId parent : arcs.parents[id]) {
            const Queue& parentQueue = graph.queues[graph.nodes[parent].queue];
            const NodeId task = graph.nodes[parent].role == Role::CcuTask ? parent : graph.nodes[parent].ccuTask;
            if (isInside && task != none && parentQueue.rank == queue.rank && parentQueue.stream == queue.stream &&
                (node.ccuTask == none || graph.nodes[task].index > graph.nodes[node.ccuTask].index))
                node.ccuTask = task;
        }
        if (node.index == 0 && queue.ccuQueue > 0 && (node.role == Role::LoopStart || node.role == Role::Transfer))
            queue.use = node.role == Role::LoopStart ? Queue::Use::Loop : Queue::Use::Transfer;
    }
}

Role roleOfMarker(std::string_view type, std::string_view boundary) {
    if (type == "CCU_GRAPH")
        return Role::CcuTask;
    if (type != "START" && type != "END")
        return Role::Opaque;
    if (boundary == "LOOP")
        return type == "START" ? Role::LoopStart : Role::LoopEnd;
    if (boundary == "CCU_SUB_GRAPH")
        return type == "START" ? Role::CcuStart : Role::CcuEnd;
    return Role::Opaque;
}

} // namespace npuscope::hccl
