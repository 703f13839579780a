#pragma once

#include "core/collective/task_graph.h"

#include <map>

namespace npuscope::hccl {

/// The arcs at each node.
struct Adjacency {
    std::vector<std::vector<NodeId>> parents;
    std::vector<std::vector<NodeId>> children;

    Adjacency(std::size_t nodeCount, std::span<const Arc> arcs);
};

/// A copy of a graph whose order can be cut and joined. Pairs are only ever added.
class GraphEditor {
public:
    explicit GraphEditor(TaskGraph graph);

    /// Its `order` is empty until `finish`.
    const TaskGraph& graph() const { return m_graph; }
    const Node& node(NodeId id) const { return m_graph.nodes[id]; }
    /// Copies, so that the caller may edit as it goes.
    std::vector<NodeId> parentsOf(NodeId id) const { return m_order.parents[id]; }
    std::vector<NodeId> childrenOf(NodeId id) const { return m_order.children[id]; }
    /// The child in its own queue that was listed first, or `none`.
    NodeId nextInQueue(NodeId id) const;

    /// Made if there is none yet with this rank, stream and number.
    std::uint32_t queueAt(const Queue& queue);
    /// The first number that no queue of this CCU task has.
    std::uint32_t firstFreeQueueOf(NodeId ccuTask) const;
    void moveToQueue(NodeId id, std::uint32_t queue);

    NodeId add(const Node& node);
    /// A new local post and the wait that it feeds, joined to nothing else.
    Arc addSyncPair(NodeOrigin maker, std::uint32_t postQueue, std::uint32_t waitQueue, NodeId ccuTask);

    void link(NodeId from, NodeId to);
    void unlink(NodeId from, NodeId to);
    /// `added` takes over the children, or the parents, of `at`.
    void insertAfter(NodeId at, NodeId added);
    void insertBefore(NodeId at, NodeId added);
    /// Takes out the chain from `first` to `last`, and puts `substitute` in its place, or with `none` closes the gap.
    void replace(NodeId first, NodeId last, NodeId substitute);

    TaskGraph finish() &&;

private:
    void noteQueueOf(const Node& node);
    void markStuckDescendants();

    TaskGraph m_graph;
    Adjacency m_order;
    std::map<std::array<std::uint32_t, 3>, std::uint32_t> m_queues;
    std::map<NodeId, std::uint32_t> m_firstFreeQueues;
};

} // namespace npuscope::hccl
