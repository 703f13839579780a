#include "core/importers/hccl/queue_builder.h"

#include "core/base/text.h"
#include "core/base/translation.h"
#include "core/collective/graph_editor.h"
#include "core/collective/pairing.h"

#include <deque>

namespace npuscope::hccl {
namespace {

/// As the legacy checker walks a graph: breadth first from the main queues, through the pairs.
std::vector<NodeId> breadthFirstOrder(TaskGraph graph) {
    pairSignals(graph);
    graph.order.append_range(graph.pairs);
    const Adjacency arcs(graph.nodes.size(), graph.order);
    std::vector<NodeId> order;
    std::vector<bool> isSeen(graph.nodes.size());
    const auto add = [&](NodeId node) {
        if (!isSeen[node])
            order.push_back(node);
        isSeen[node] = true;
    };
    for (NodeId node = 0; node < graph.nodes.size(); ++node)
        if (graph.queues[graph.nodes[node].queue].stream == 0 && graph.nodes[node].index == 0)
            add(node);
    for (std::size_t next = 0; next < order.size(); ++next) // NOLINT(modernize-loop-convert): it grows.
        std::ranges::for_each(arcs.children[order[next]], add);
    std::ranges::for_each(std::views::iota(NodeId{0}, static_cast<NodeId>(graph.nodes.size())), add);
    return order;
}

} // namespace

std::vector<Node>& QueueBuilder::tasksOf(std::uint32_t rank, std::uint32_t stream) {
    noteRank(rank);
    return m_streams[{rank, stream}];
}

bool QueueBuilder::hasTasksOf(std::uint32_t rank) const {
    const auto first = m_streams.lower_bound({rank, 0});
    return first != m_streams.end() && first->first.first == rank;
}

void QueueBuilder::announce(std::uint32_t rank) {
    if (rank >= mostRanks)
        return;
    noteRank(rank);
    m_announcedRanks.insert(rank);
}

void QueueBuilder::announce(std::uint32_t rank, std::uint32_t stream, std::uint32_t taskCount) {
    if (taskCount != none)
        m_announcedCounts[{rank, stream}] = taskCount;
}

Listing QueueBuilder::finish() && {
    noteMissingTasks();
    layOut({});
    if (!blocks.empty())
        layOut(placeBlocks());
    return std::move(listing);
}

void QueueBuilder::noteMissingTasks() {
    for (const auto& [key, count] : m_announcedCounts)
        if (const auto stream = m_streams.find(key); (stream == m_streams.end() ? 0 : stream->second.size()) != count)
            addGap(Tr::translate("a queue has not as many tasks as its header says"));
    for (std::uint32_t rank = 0; rank < listing.graph.rankCount; ++rank)
        if (!m_streams.empty() && !m_announcedRanks.contains(rank) && !hasTasksOf(rank))
            return addGap(Tr::translate("the tasks of rank {} are not in the log", rank));
}

void QueueBuilder::layOut(const std::map<NodeId, const CcuBlock*>& blockOf) {
    TaskGraph& graph = listing.graph;
    graph.nodes.clear();
    graph.order.clear();
    graph.nodes.reserve(std::ranges::distance(m_streams | std::views::values | std::views::join));
    NodeId place = 0;
    for (const auto& [key, tasks] : m_streams) {
        const std::uint32_t queue = queueAt(key.first, key.second, 0);
        NodeId previous = none;
        for (const Node& task : tasks) {
            previous = append(task, queue, previous);
            if (const auto block = blockOf.find(place++); block != blockOf.end())
                previous = appendBlock(*block->second, previous);
        }
    }
}

NodeId QueueBuilder::append(Node node, std::uint32_t queue, NodeId parent) {
    TaskGraph& graph = listing.graph;
    const auto id = static_cast<NodeId>(graph.nodes.size());
    node.queue = node.listedQueue = queue;
    graph.nodes.push_back(node);
    if (parent != none)
        graph.order.push_back({parent, id});
    return id;
}

NodeId QueueBuilder::appendBlock(const CcuBlock& block, NodeId ccuTask) {
    const std::uint32_t home = listing.graph.nodes[ccuTask].queue;
    const std::uint32_t stream = listing.graph.queues[home].stream;
    const NodeId start =
        append({.role = Role::CcuStart, .maker = NodeOrigin::Reader, .ccuTask = ccuTask}, home, ccuTask);
    std::vector<NodeId> tails;
    for (const auto& [number, nodes] : block.queues) {
        const std::uint32_t queue = queueAt(block.rank, stream, number);
        NodeId previous = start;
        for (std::uint32_t index = 0; Node node : nodes) {
            node.ccuTask = ccuTask;
            node.index = index++;
            node.mission = node.mission == none ? number : node.mission;
            previous = append(node, queue, previous);
        }
        tails.push_back(previous);
    }
    const NodeId end = append({.role = Role::CcuEnd, .maker = NodeOrigin::Reader, .ccuTask = ccuTask}, home, none);
    if (!block.queues.contains(0))
        tails.push_back(start);
    for (const NodeId tail : tails)
        listing.graph.order.push_back({tail, end});
    return end;
}

std::map<NodeId, const QueueBuilder::CcuBlock*> QueueBuilder::placeBlocks() {
    const TaskGraph& graph = listing.graph;
    const bool knowsStreams = graph.dialect == Dialect::V3;
    std::map<StreamKey, std::deque<NodeId>> waiting;
    std::vector<NodeId> order(std::from_range, std::views::iota(NodeId{0}, static_cast<NodeId>(graph.nodes.size())));
    if (!knowsStreams)
        order = breadthFirstOrder(graph);
    for (const NodeId node : order)
        if (const Queue& queue = graph.queues[graph.nodes[node].queue]; graph.nodes[node].role == Role::CcuTask)
            waiting[{queue.rank, knowsStreams ? queue.stream : none}].push_back(node);

    std::map<NodeId, const CcuBlock*> blockOf;
    for (const CcuBlock& block : blocks) {
        std::deque<NodeId>& tasks = waiting[{block.rank, block.stream}];
        if (tasks.empty()) {
            addGap(Tr::translate("a CCU listing belongs to no CCU task, and was left out"));
            continue;
        }
        blockOf[tasks.front()] = &block;
        tasks.pop_front();
    }
    return blockOf;
}

} // namespace npuscope::hccl
