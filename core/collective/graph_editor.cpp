#include "core/collective/graph_editor.h"

namespace npuscope::hccl {

Adjacency::Adjacency(std::size_t nodeCount, std::span<const Arc> arcs) : parents(nodeCount), children(nodeCount) {
    for (const Arc arc : arcs) {
        children[arc.from].push_back(arc.to);
        parents[arc.to].push_back(arc.from);
    }
}

GraphEditor::GraphEditor(TaskGraph graph)
    : m_graph(std::move(graph)), m_order(m_graph.nodes.size(), std::exchange(m_graph.order, {})) {
    for (std::uint32_t index = 0; const Queue& queue : m_graph.queues)
        m_queues.try_emplace({queue.rank, queue.stream, queue.ccuQueue}, index++);
    for (const Node& node : m_graph.nodes)
        noteQueueOf(node);
}

NodeId GraphEditor::nextInQueue(NodeId id) const {
    NodeId next = none;
    for (const NodeId child : m_order.children[id])
        if (node(child).queue == node(id).queue)
            next = std::min(next, child);
    return next;
}

std::uint32_t GraphEditor::queueAt(const Queue& queue) {
    const auto [entry, isNew] = m_queues.try_emplace({queue.rank, queue.stream, queue.ccuQueue},
                                                     static_cast<std::uint32_t>(m_graph.queues.size()));
    if (isNew)
        m_graph.queues.push_back(queue);
    else if (Queue& known = m_graph.queues[entry->second];
             known.use != Queue::Use::Listed && (known.use != queue.use || known.peer != queue.peer))
        known.use = Queue::Use::Virtual;
    return entry->second;
}

std::uint32_t GraphEditor::firstFreeQueueOf(NodeId ccuTask) const {
    const auto found = m_firstFreeQueues.find(ccuTask);
    return found == m_firstFreeQueues.end() ? 1 : found->second;
}

void GraphEditor::moveToQueue(NodeId id, std::uint32_t queue) {
    m_graph.nodes[id].queue = queue;
    noteQueueOf(node(id));
}

NodeId GraphEditor::add(const Node& node) {
    noteQueueOf(node);
    m_graph.nodes.push_back(node);
    m_order.parents.emplace_back();
    m_order.children.emplace_back();
    return static_cast<NodeId>(m_graph.nodes.size() - 1);
}

Arc GraphEditor::addSyncPair(NodeOrigin maker, std::uint32_t postQueue, std::uint32_t waitQueue, NodeId ccuTask) {
    const auto addEnd = [&](Role role, std::uint32_t queue) {
        return add({.role = role, .maker = maker, .queue = queue, .listedQueue = queue, .ccuTask = ccuTask});
    };
    const NodeId post = addEnd(Role::Post, postQueue);
    const NodeId wait = addEnd(Role::Wait, waitQueue);
    m_graph.pairs.push_back({post, wait});
    return m_graph.pairs.back();
}

void GraphEditor::link(NodeId from, NodeId to) {
    m_order.children[from].push_back(to);
    m_order.parents[to].push_back(from);
}

void GraphEditor::unlink(NodeId from, NodeId to) {
    std::erase(m_order.children[from], to);
    std::erase(m_order.parents[to], from);
}

void GraphEditor::insertAfter(NodeId at, NodeId added) {
    for (const NodeId child : childrenOf(at)) {
        unlink(at, child);
        link(added, child);
    }
    link(at, added);
}

void GraphEditor::insertBefore(NodeId at, NodeId added) {
    for (const NodeId parent : parentsOf(at)) {
        unlink(parent, at);
        link(parent, added);
    }
    link(added, at);
}

void GraphEditor::replace(NodeId first, NodeId last, NodeId substitute) {
    const std::vector<NodeId> parents = parentsOf(first);
    const std::vector<NodeId> children = childrenOf(last);
    for (const NodeId parent : parents) {
        unlink(parent, first);
        for (const NodeId next : substitute == none ? children : std::vector{substitute})
            link(parent, next);
    }
    for (const NodeId child : children) {
        unlink(last, child);
        if (substitute != none)
            link(substitute, child);
    }
}

TaskGraph GraphEditor::finish() && {
    for (NodeId from = 0; from < m_graph.nodes.size(); ++from) {
        std::vector<NodeId>& children = m_order.children[from];
        sortUniquely(children);
        for (const NodeId to : children)
            m_graph.order.push_back({from, to});
    }
    markStuckDescendants();
    return std::move(m_graph);
}

/// What was added behind a deadlock never runs either.
void GraphEditor::markStuckDescendants() {
    std::vector<NodeId> stuck;
    for (NodeId id = 0; id < m_graph.nodes.size(); ++id)
        if (!node(id).runs)
            stuck.push_back(id);
    if (stuck.empty())
        return;
    const Adjacency arcs(m_graph.nodes.size(), m_graph.allArcs());
    for (std::size_t next = 0; next < stuck.size(); ++next)
        for (const NodeId child : arcs.children[stuck[next]])
            if (std::exchange(m_graph.nodes[child].runs, false))
                stuck.push_back(child);
}

void GraphEditor::noteQueueOf(const Node& node) {
    if (node.ccuTask == none)
        return;
    std::uint32_t& free = m_firstFreeQueues[node.ccuTask];
    free = std::max(free, m_graph.queues[node.queue].ccuQueue + 1);
}

} // namespace npuscope::hccl
