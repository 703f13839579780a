#include "core/collective/pairing.h"

#include "core/algorithms/deadlock.h"
#include "core/collective/graph_editor.h"

#include <map>

namespace npuscope::hccl {
namespace {

/// The graph as lanes and keys. Steps are nodes, and lanes are queues.
class ProgramOfGraph {
public:
    LaneProgram program;
    /// By key: its posts less its waits.
    std::vector<std::int64_t> surplus;

    explicit ProgramOfGraph(const TaskGraph& graph) : m_graph(graph) {
        guessLocalMaskPairs();
        // The start and end of a CCU task fork and join its queues.
        std::multimap<NodeId, LaneProgram::Operation> joints;
        for (const Arc arc : graph.order) {
            if (graph.nodes[arc.from].queue == graph.nodes[arc.to].queue)
                continue;
            const std::uint32_t key = addKey();
            joints.emplace(arc.from, LaneProgram::Operation{key, false});
            joints.emplace(arc.to, LaneProgram::Operation{key, true});
        }
        for (NodeId id = 0; id < graph.nodes.size(); ++id) {
            const Node& node = graph.nodes[id];
            program.addStep(node.queue, 1);
            for (auto [joint, last] = joints.equal_range(id); joint != last; ++joint)
                use(joint->second);
            if (node.isSync())
                for (const Signal& resource : resourcesOf(node.signal))
                    use({keyOf(id, resource), node.role == Role::Wait});
        }
    }

private:
    std::uint32_t addKey() {
        surplus.push_back(0);
        return program.addKey(LaneProgram::KeyKind::Counting);
    }

    void use(LaneProgram::Operation operation) {
        operation.waits ? program.waitFor(operation.key) : program.signal(operation.key);
        surplus[operation.key] += operation.waits ? -1 : 1;
    }

    std::uint32_t keyOf(NodeId node, const Signal& resource) {
        if (const auto guessed = m_guessedKeys.find({node, resource.mask}); guessed != m_guessedKeys.end())
            return guessed->second;
        const auto [entry, isNew] = m_keys.try_emplace(resource);
        if (isNew)
            entry->second = addKey();
        return entry->second;
    }

    /// With no register named, a local wait takes for each bit the latest post of its queue that is still free.
    void guessLocalMaskPairs() {
        std::map<std::pair<std::uint32_t, std::uint16_t>, std::vector<NodeId>> freePosts;
        for (NodeId id = 0; id < m_graph.nodes.size(); ++id) {
            const Node& node = m_graph.nodes[id];
            if (node.signal.kind != Signal::Kind::BareMask || node.signal.isRemote())
                continue;
            for (const Signal& bit : resourcesOf(node.signal)) {
                std::vector<NodeId>& posts = freePosts[{node.queue, bit.mask}];
                if (node.role == Role::Post) {
                    posts.push_back(id);
                } else if (!posts.empty() && m_graph.nodes[posts.back()].ccuTask == node.ccuTask) {
                    m_guessedKeys[{id, bit.mask}] = m_guessedKeys[{posts.back(), bit.mask}] = addKey();
                    posts.pop_back();
                }
            }
        }
    }

    const TaskGraph& m_graph;
    std::map<Signal, std::uint32_t> m_keys;
    std::map<std::pair<NodeId, std::uint16_t>, std::uint32_t> m_guessedKeys;
};

void markStuck(TaskGraph& graph, const Adjacency& arcs) {
    std::vector<std::size_t> unmet;
    std::vector<NodeId> ready;
    for (NodeId node = 0; node < graph.nodes.size(); ++node) {
        graph.nodes[node].runs = false;
        if (unmet.emplace_back(arcs.parents[node].size()) == 0)
            ready.push_back(node);
    }
    while (!ready.empty()) {
        const NodeId node = ready.back();
        ready.pop_back();
        graph.nodes[node].runs = true;
        for (const NodeId child : arcs.children[node])
            if (--unmet[child] == 0)
                ready.push_back(child);
    }
}

} // namespace

std::vector<Signal> resourcesOf(const Signal& signal) {
    if (!signal.isMask())
        return {signal};
    std::vector<Signal> bits;
    for (unsigned bit = 1; bit <= signal.mask; bit <<= 1) {
        if ((signal.mask & bit) == 0)
            continue;
        Signal& resource = bits.emplace_back(signal);
        resource.mask = static_cast<std::uint16_t>(bit);
        // A register is the same whoever sets it. Where none is named, remote posts at least go to remote waits.
        if (signal.kind == Signal::Kind::Mask || signal.isRemote())
            resource.from = none;
    }
    return bits;
}

UnmatchedSyncs pairSignals(TaskGraph& graph) {
    const ProgramOfGraph lanes(graph);
    const Execution execution = execute(lanes.program);
    for (NodeId node = 0; node < graph.nodes.size(); ++node)
        graph.nodes[node].runs = execution.times[node].has_value();
    for (const auto [post, wait, key] : execution.pairs)
        if (graph.nodes[post].role == Role::Post && graph.nodes[wait].role == Role::Wait)
            graph.pairs.push_back({post, wait});
    sortUniquely(graph.pairs);

    UnmatchedSyncs leftovers;
    const Deadlocks stalls = findDeadlocks(lanes.program, execution);
    for (const Deadlocks::Cycle& cycle : stalls.cycles) {
        std::vector<UnmatchedSyncs::Need>& needs = leftovers.cycles.emplace_back();
        for (const auto [wait, key, post] : cycle)
            needs.push_back({wait, post, static_cast<std::size_t>(std::max<std::int64_t>(0, -lanes.surplus[key]))});
    }
    for (const auto [wait, key] : stalls.starved)
        leftovers.waits.push_back(wait);
    // A post whose wait is merely stuck is not left over.
    std::vector<std::int64_t> surplus = lanes.surplus;
    for (const auto [post, key] : execution.unusedSignals | std::views::reverse)
        if (surplus[key]-- > 0)
            leftovers.posts.push_back(post);
    sortUniquely(leftovers.posts);
    return leftovers;
}

UnmatchedSyncs auditPairs(TaskGraph& graph) {
    UnmatchedSyncs leftovers;
    const Adjacency pairs(graph.nodes.size(), graph.pairs);
    for (NodeId id = 0; id < graph.nodes.size(); ++id) {
        const Node& node = graph.nodes[id];
        const std::vector<NodeId>& partners = node.role == Role::Post ? pairs.children[id] : pairs.parents[id];
        unsigned freeBits = node.signal.mask;
        for (const NodeId partner : partners)
            freeBits &= ~unsigned{graph.nodes[partner].signal.mask};
        if (node.isSync() && (node.signal.isMask() ? freeBits != 0 : partners.empty()))
            (node.role == Role::Post ? leftovers.posts : leftovers.waits).push_back(id);
    }
    const std::vector<Arc> arcs = graph.allArcs();
    const std::vector<NodeId> cycle = findDepths(graph.nodes.size(), arcs).cycle;
    if (cycle.empty())
        return leftovers;
    markStuck(graph, Adjacency(graph.nodes.size(), arcs));
    std::vector<UnmatchedSyncs::Need>& needs = leftovers.cycles.emplace_back();
    for (std::size_t index = cycle.size(); index > 0; --index)
        if (const NodeId from = cycle[index - 1], to = cycle[index % cycle.size()];
            graph.nodes[from].queue != graph.nodes[to].queue || (index == 1 && needs.empty()))
            needs.push_back({to, from});
    return leftovers;
}

} // namespace npuscope::hccl
