#include "core/collective/graph_editor.h"
#include "core/collective/rewrites.h"

namespace npuscope::hccl {
namespace {

bool isRemoteTransfer(const TaskGraph& graph, NodeId node) {
    return graph.nodes[node].role == Role::Transfer && graph.nodes[node].runs && graph.peerOf(node) != none;
}

Node mirrorOf(const TaskGraph& graph, NodeId transfer, std::uint32_t queue, NodeId ccuTask) {
    Node mirror = graph.nodes[transfer];
    mirror.role = Role::Mirror;
    mirror.maker = NodeOrigin::Shadow;
    mirror.queue = queue;
    mirror.ccuTask = ccuTask;
    mirror.mirrored = transfer;
    return mirror;
}

/// The transfers of streams. Each rank gets one virtual queue for each peer.
class StreamMirrors {
public:
    StreamMirrors(const TaskGraph& graph, const Adjacency& pairs, GraphEditor& editor)
        : m_graph(graph),
          m_pairs(pairs),
          m_order(graph.nodes.size(), graph.order),
          m_editor(editor),
          m_lastSearch(graph.nodes.size()) {}

    void run() {
        std::vector<NodeId> transfers = m_graph.runningOrder();
        std::erase_if(transfers, [this](NodeId node) {
            return m_graph.nodes[node].ccuTask != none || !isRemoteTransfer(m_graph, node);
        });
        forkVirtualQueues(transfers);
        for (const NodeId transfer : transfers) {
            if (isRdmaWrite(transfer) && m_editor.node(transfer).queue == m_graph.nodes[transfer].queue)
                makeAsynchronous(transfer);
            addMirror(transfer);
        }
    }

private:
    struct VirtualQueue {
        std::uint32_t queue = none;
        NodeId tail = none;
    };

    bool isRdmaWrite(NodeId node) const {
        const Node& task = m_graph.nodes[node];
        return isRemoteTransfer(m_graph, node) && m_graph.texts[task.protocol] == "RDMA" &&
               m_graph.movesOf(task).front().source.rank == m_graph.rankOf(node);
    }

    void forkVirtualQueues(std::span<const NodeId> transfers) {
        for (const NodeId transfer : transfers) {
            m_virtual.try_emplace({m_graph.peerOf(transfer), m_graph.rankOf(transfer)});
            if (isRdmaWrite(transfer))
                m_virtual.try_emplace({m_graph.rankOf(transfer), m_graph.peerOf(transfer)});
        }
        std::vector<std::uint32_t> nextStream(m_graph.rankCount);
        for (const Queue& queue : m_graph.queues)
            nextStream[queue.rank] = std::max(nextStream[queue.rank], queue.stream + 1);
        std::vector<NodeId> firstTask(m_graph.rankCount, none);
        for (NodeId node = 0; node < m_graph.nodes.size(); ++node) {
            const Queue& queue = m_graph.queues[m_graph.nodes[node].queue];
            if (queue.stream == 0 && m_order.parents[node].empty() && firstTask[queue.rank] == none)
                firstTask[queue.rank] = node;
        }
        for (auto& [ranks, own] : m_virtual) {
            const auto [rank, peer] = ranks;
            own.queue = m_editor.queueAt({rank, nextStream[rank]++, 0, Queue::Use::Mirror, peer});
            if (const NodeId first = firstTask[rank]; first != none) {
                const Arc fork = m_editor.addSyncPair(NodeOrigin::Fork, m_graph.nodes[first].queue, own.queue, none);
                m_editor.insertBefore(first, fork.from);
                own.tail = fork.to;
            }
        }
    }

    void append(VirtualQueue& own, NodeId first, NodeId last = none) {
        // A shadow post may have been put behind a post that moved here.
        while (own.tail != none && m_editor.nextInQueue(own.tail) != none)
            own.tail = m_editor.nextInQueue(own.tail);
        if (own.tail != none)
            m_editor.link(own.tail, first);
        own.tail = last == none ? first : last;
    }

    /// Searches the transfer's rank, breadth first. `none` if another transfer with its peer comes first.
    NodeId nearestSyncWithPeer(NodeId transfer, Role wanted) {
        const auto side = wanted == Role::Wait ? &Adjacency::parents : &Adjacency::children;
        const std::uint32_t peer = m_graph.peerOf(transfer);
        std::vector<NodeId> found{transfer};
        ++m_searchCount;
        for (std::size_t next = 0; next < found.size(); ++next) {
            for (const Adjacency* arcs : {&std::as_const(m_order), &m_pairs}) {
                for (const NodeId node : (arcs->*side)[found[next]]) {
                    if (m_graph.rankOf(node) != m_graph.rankOf(transfer) ||
                        std::exchange(m_lastSearch[node], m_searchCount) == m_searchCount)
                        continue;
                    const Role role = m_graph.nodes[node].role;
                    if ((role == wanted || role == Role::Transfer) && m_graph.peerOf(node) == peer)
                        return role == wanted ? node : none;
                    found.push_back(node);
                }
            }
        }
        return none;
    }

    void addMirror(NodeId transfer) {
        VirtualQueue& own = m_virtual.at({m_graph.peerOf(transfer), m_graph.rankOf(transfer)});
        if (const NodeId wait = nearestSyncWithPeer(transfer, Role::Wait); wait != none) {
            for (const NodeId post : m_pairs.parents[wait] | std::views::take(1)) {
                const Arc open = m_editor.addSyncPair(NodeOrigin::Shadow, m_editor.node(post).queue, own.queue, none);
                m_editor.insertAfter(post, open.from);
                append(own, open.to);
            }
        }
        append(own, m_editor.add(mirrorOf(m_graph, transfer, own.queue, none)));
        if (const NodeId post = nearestSyncWithPeer(transfer, Role::Post); post != none)
            for (const NodeId wait : m_pairs.children[post] | std::views::take(1))
                joinBefore(wait, own, NodeOrigin::Shadow);
    }

    void joinBefore(NodeId wait, VirtualQueue& own, NodeOrigin maker) {
        const Arc join = m_editor.addSyncPair(maker, own.queue, m_editor.node(wait).queue, none);
        append(own, join.from);
        m_editor.insertBefore(wait, join.to);
    }

    NodeId nextListed(NodeId node) const {
        return m_order.children[node].empty() ? none : m_order.children[node].front();
    }

    /// The write moves together with the writes and posts to its peer that follow it. Every such run gets a fork of its
    /// own, or it could overtake the copy that fills its source.
    void makeAsynchronous(NodeId write) {
        const std::uint32_t peer = m_graph.peerOf(write);
        VirtualQueue& own = m_virtual.at({m_graph.rankOf(write), peer});
        const auto isWithPeer = [&](NodeId node, Role role) {
            return m_graph.nodes[node].role == role && m_graph.peerOf(node) == peer;
        };
        const Arc fork = m_editor.addSyncPair(NodeOrigin::Fork, m_graph.nodes[write].queue, own.queue, none);
        NodeId last = write;
        NodeId next = write;
        for (;
             next != none && (isWithPeer(next, Role::Post) || (isWithPeer(next, Role::Transfer) && isRdmaWrite(next)));
             next = nextListed(next)) {
            m_editor.moveToQueue(next, own.queue);
            last = next;
        }
        m_editor.replace(write, last, fork.from);
        append(own, fork.to);
        append(own, write, last);
        while (next != none && !isWithPeer(next, Role::Wait) && !isWithPeer(next, Role::Transfer))
            next = nextListed(next);
        // The next write to this peer will be behind this one, and is joined for both.
        if (next != none && !isRdmaWrite(next))
            joinBefore(next, own, NodeOrigin::Fork);
    }

    const TaskGraph& m_graph;
    const Adjacency& m_pairs;
    Adjacency m_order;
    GraphEditor& m_editor;
    /// By rank and peer.
    std::map<std::pair<std::uint32_t, std::uint32_t>, VirtualQueue> m_virtual;
    std::vector<std::uint32_t> m_lastSearch;
    std::uint32_t m_searchCount = 0;
};

/// The transfers of CCU tasks. Each gets a queue of its own in its peer's task.
class CcuMirrors {
public:
    CcuMirrors(const TaskGraph& graph, const Adjacency& pairs, GraphEditor& editor)
        : m_graph(graph), m_pairs(pairs), m_editor(editor), m_starts(graph.rankCount) {}

    void run() {
        std::map<std::pair<NodeId, std::uint32_t>, std::vector<NodeId>> missions;
        for (const NodeId id : m_graph.runningOrder()) {
            const Node& node = m_graph.nodes[id];
            if (node.role == Role::CcuStart) {
                m_ordinals[node.ccuTask] = m_starts[m_graph.rankOf(id)].size();
                m_starts[m_graph.rankOf(id)].push_back(id);
            } else if (node.ccuTask != none && node.maker == NodeOrigin::Listing) {
                missions[{node.ccuTask, node.mission}].push_back(id);
            }
        }
        for (std::vector<NodeId>& nodes : missions | std::views::values) {
            std::ranges::sort(nodes, {}, [this](NodeId node) { return std::pair(m_graph.nodes[node].number, node); });
            mirrorMission(nodes);
        }
    }

private:
    /// For each node, the peer's end of the nearest pair that a sync earlier in `nodes` has with the node's peer.
    std::vector<NodeId> nearestPeerEnds(std::span<const NodeId> nodes, Role role) const {
        std::map<std::uint32_t, NodeId> byRank;
        std::vector<NodeId> ends;
        ends.reserve(nodes.size());
        for (const NodeId node : nodes) {
            const auto found = byRank.find(m_graph.peerOf(node));
            ends.push_back(found == byRank.end() ? none : found->second);
            if (m_graph.nodes[node].role == role)
                for (const NodeId other : role == Role::Wait ? m_pairs.parents[node] : m_pairs.children[node])
                    byRank[m_graph.rankOf(other)] = other;
        }
        return ends;
    }

    void mirrorMission(std::span<const NodeId> nodes) {
        const std::vector<NodeId> opens = nearestPeerEnds(nodes, Role::Wait);
        const std::vector<NodeId> closes = nearestPeerEnds(std::vector(nodes.rbegin(), nodes.rend()), Role::Post);
        for (std::size_t index = 0; index < nodes.size(); ++index)
            if (isRemoteTransfer(m_graph, nodes[index]))
                addMirror(nodes[index], opens[index], closes[nodes.size() - 1 - index]);
    }

    /// The start of the peer's task that this one works with.
    NodeId startOnPeer(NodeId transfer, NodeId close) const {
        const std::vector<NodeId>& starts = m_starts[m_graph.peerOf(transfer)];
        const auto found = m_ordinals.find(m_graph.nodes[close == none ? transfer : close].ccuTask);
        return starts.empty() || found == m_ordinals.end() ? none : starts[std::min(found->second, starts.size() - 1)];
    }

    void addMirror(NodeId transfer, NodeId open, NodeId close) {
        if (open == none)
            open = startOnPeer(transfer, close);
        const NodeId ccuTask = open == none ? none : m_graph.nodes[open].ccuTask;
        const std::uint32_t stream = open == none ? 0 : m_graph.queues[m_graph.nodes[open].queue].stream;
        const std::uint32_t queue =
            m_editor.queueAt({m_graph.peerOf(transfer), stream, m_editor.firstFreeQueueOf(ccuTask), Queue::Use::Mirror,
                              m_graph.rankOf(transfer)});
        const NodeId mirror = m_editor.add(mirrorOf(m_graph, transfer, queue, ccuTask));
        if (open != none) {
            const Arc fork = m_editor.addSyncPair(NodeOrigin::Shadow, m_graph.nodes[open].queue, queue, ccuTask);
            m_editor.insertAfter(open, fork.from);
            m_editor.link(fork.to, mirror);
        }
        if (close != none) {
            const Arc join = m_editor.addSyncPair(NodeOrigin::Shadow, queue, m_graph.nodes[close].queue, ccuTask);
            m_editor.link(mirror, join.from);
            m_editor.insertBefore(close, join.to);
        }
    }

    const TaskGraph& m_graph;
    const Adjacency& m_pairs;
    GraphEditor& m_editor;
    /// By rank, in running order.
    std::vector<std::vector<NodeId>> m_starts;
    /// Each CCU task's place among its rank's.
    std::map<NodeId, std::size_t> m_ordinals;
};

} // namespace

TaskGraph makeBilateral(const TaskGraph& graph) {
    GraphEditor editor(graph);
    const Adjacency pairs(graph.nodes.size(), graph.pairs);
    StreamMirrors(graph, pairs, editor).run();
    CcuMirrors(graph, pairs, editor).run();
    return std::move(editor).finish();
}

} // namespace npuscope::hccl
