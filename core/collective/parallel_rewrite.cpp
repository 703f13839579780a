#include "core/collective/graph_editor.h"
#include "core/collective/rewrites.h"

#include <queue>

namespace npuscope::hccl {
namespace {

/// Consecutive nodes of one microcode queue, which a listing numbers consecutively too.
struct Chain {
    NodeId first;
    NodeId last;
};

/// The loops of a loop group, or transfers that follow one another.
using ChainGroup = std::vector<Chain>;

/// Rewrites one CCU task. Its nodes lie between `body.first`, its start, and `body.last`, its end.
class Paralleliser {
public:
    Paralleliser(GraphEditor& editor, const Adjacency& pairs, Chain body)
        : m_editor(editor), m_pairs(pairs), m_body(body), m_ccuTask(editor.node(body.first).ccuTask) {}

    void forkAndJoin() {
        for (const ChainGroup& group : loopGroups())
            forkAndJoinLoops(group);
        for (NodeId node = m_body.first; node < m_body.last; ++node)
            if (roleOf(node) == Role::Transfer)
                forkTransfer(node);
    }

    void moveArcs() {
        for (const ChainGroup& group : loopGroups())
            spreadLoops(group);
        spreadTransfers();
    }

private:
    Role roleOf(NodeId node) const { return m_editor.node(node).role; }
    bool followsInListing(NodeId earlier, NodeId later) const {
        return later == earlier + 1 && later < m_body.last &&
               m_editor.node(earlier).listedQueue == m_editor.node(later).listedQueue;
    }

    std::uint32_t queueNumbered(std::uint32_t number, Queue::Use use) {
        const Queue home = m_editor.graph().queues[m_editor.node(m_body.first).queue];
        return m_editor.queueAt({home.rank, home.stream, number, use});
    }
    std::uint32_t newQueue(Queue::Use use) { return queueNumbered(m_editor.firstFreeQueueOf(m_ccuTask), use); }
    void moveTo(Chain chain, std::uint32_t queue) {
        for (NodeId node = chain.first; node <= chain.last; ++node)
            m_editor.moveToQueue(node, queue);
    }

    /// A loop that the listing leaves open stays where it is.
    std::vector<ChainGroup> loopGroups() const {
        std::vector<ChainGroup> groups;
        NodeId start = none;
        for (NodeId node = m_body.first; node < m_body.last; ++node) {
            if (roleOf(node) == Role::LoopStart)
                start = node;
            if (roleOf(node) != Role::LoopEnd || start == none ||
                m_editor.node(start).listedQueue != m_editor.node(node).listedQueue)
                continue;
            if (groups.empty() || !followsInListing(groups.back().back().last, start) ||
                m_editor.node(groups.back().back().first).loopGroup != m_editor.node(start).loopGroup)
                groups.emplace_back();
            groups.back().push_back({std::exchange(start, none), node});
        }
        return groups;
    }

    void cutBetween(const ChainGroup& group) {
        for (std::size_t index = 1; index < group.size(); ++index)
            m_editor.unlink(group[index - 1].last, group[index].first);
    }

    void forkAndJoinLoops(const ChainGroup& group) {
        const std::uint32_t home = m_editor.node(group.front().first).queue;
        std::vector<NodeId> posts;
        std::vector<NodeId> waits;
        std::vector<Chain> ends;
        for (const Chain loop : group) {
            const std::uint32_t queue = newQueue(Queue::Use::Loop);
            moveTo(loop, queue);
            const Arc fork = m_editor.addSyncPair(NodeOrigin::Fork, home, queue, m_ccuTask);
            const Arc join = m_editor.addSyncPair(NodeOrigin::Fork, queue, home, m_ccuTask);
            posts.push_back(fork.from);
            waits.push_back(join.to);
            ends.push_back({fork.to, join.from});
        }
        std::vector<NodeId> syncs(posts.rbegin(), posts.rend());
        syncs.append_range(waits);
        m_editor.replace(group.front().first, group.back().last, syncs.front());
        for (std::size_t index = 1; index < syncs.size(); ++index)
            m_editor.insertAfter(syncs[index - 1], syncs[index]);
        cutBetween(group);
        for (const auto& [loop, around] : std::views::zip(group, ends)) {
            m_editor.link(around.first, loop.first);
            m_editor.link(loop.last, around.last);
        }
    }

    void forkTransfer(NodeId transfer) {
        const NodeId next = transfer + 1;
        const bool takesPost =
            followsInListing(transfer, next) && roleOf(next) == Role::Post && !m_editor.node(next).signal.isRemote();
        const Chain unit{transfer, takesPost ? next : transfer};
        const std::uint32_t queue = newQueue(Queue::Use::Transfer);
        const Arc fork = m_editor.addSyncPair(NodeOrigin::Fork, m_editor.node(transfer).queue, queue, m_ccuTask);
        m_editor.replace(unit.first, unit.last, fork.from);
        moveTo(unit, queue);
        m_editor.link(fork.to, unit.first);
    }

    /// Joins all that came before the group to each of its chains, and to `successors`.
    void spread(const ChainGroup& group, std::span<const NodeId> successors) {
        for (const NodeId parent : m_editor.parentsOf(group.front().first)) {
            for (const Chain chain : group | std::views::drop(1))
                m_editor.link(parent, chain.first);
            for (const NodeId successor : successors)
                m_editor.link(parent, successor);
        }
        cutBetween(group);
    }

    void spreadLoops(const ChainGroup& group) {
        const std::vector<NodeId> successors = m_editor.childrenOf(group.back().last);
        spread(group, successors);
        for (const Chain loop : group) {
            moveTo(loop, newQueue(Queue::Use::Loop));
            if (loop.last != group.back().last)
                for (const NodeId successor : successors)
                    m_editor.link(loop.last, successor);
        }
    }

    /// A unit is a transfer with the posts right behind it.
    std::vector<ChainGroup> transferGroups() const {
        std::vector<ChainGroup> groups;
        for (NodeId node = m_body.first; node < m_body.last; ++node) {
            if (roleOf(node) != Role::Transfer)
                continue;
            if (groups.empty() || !followsInListing(groups.back().back().last, node))
                groups.emplace_back();
            Chain& unit = groups.back().emplace_back(node, node);
            while (followsInListing(unit.last, unit.last + 1) && roleOf(unit.last + 1) == Role::Post)
                ++unit.last;
        }
        return groups;
    }

    void spreadTransfers() {
        struct Unit {
            std::uint32_t number;
            Chain chain;
            /// The checker's id of the last node that follows its group.
            std::uint32_t busyUntil;
        };
        std::vector<Unit> units;
        for (const ChainGroup& group : transferGroups()) {
            const NodeId tail = group.back().last;
            std::vector<NodeId> successors = m_editor.childrenOf(tail);
            std::erase(successors, m_body.last);
            for (const NodeId successor : successors)
                m_editor.unlink(tail, successor);
            successors.append_range(m_pairs.children[tail]);
            spread(group, successors);
            std::uint32_t busyUntil = successors.empty() ? none : 0;
            for (const NodeId successor : successors)
                busyUntil = std::max(busyUntil, m_editor.node(successor).number);
            for (const Chain unit : group)
                units.push_back({m_editor.node(unit.first).number, unit, busyUntil});
        }
        std::ranges::stable_sort(units, {}, &Unit::number);

        using Busy = std::pair<std::uint32_t, std::uint32_t>;
        std::priority_queue<Busy, std::vector<Busy>, std::greater<>> busy;
        std::priority_queue<std::uint32_t, std::vector<std::uint32_t>, std::greater<>> idle;
        for (const Unit& unit : units) {
            for (; !busy.empty() && busy.top().first < unit.number; busy.pop())
                idle.push(busy.top().second);
            if (idle.empty())
                idle.push(m_editor.firstFreeQueueOf(m_ccuTask));
            moveTo(unit.chain, queueNumbered(idle.top(), Queue::Use::Transfer));
            busy.emplace(unit.busyUntil, idle.top());
            idle.pop();
        }
    }

    GraphEditor& m_editor;
    const Adjacency& m_pairs;
    Chain m_body;
    NodeId m_ccuTask;
};

} // namespace

TaskGraph parallelise(const TaskGraph& graph) {
    if (!std::ranges::contains(graph.nodes, Role::CcuStart, &Node::role))
        return graph;
    GraphEditor editor(graph);
    const Adjacency pairs(graph.nodes.size(), graph.pairs);
    NodeId start = none;
    for (NodeId node = 0; node < graph.nodes.size(); ++node) {
        if (graph.nodes[node].role == Role::CcuStart)
            start = node;
        if (graph.nodes[node].role != Role::CcuEnd)
            continue;
        Paralleliser task(editor, pairs, {start, node});
        graph.dialect == Dialect::V3 ? task.moveArcs() : task.forkAndJoin();
    }
    return std::move(editor).finish();
}

} // namespace npuscope::hccl
