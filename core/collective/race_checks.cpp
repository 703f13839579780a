#include "core/algorithms/hazards.h"
#include "core/base/buckets.h"
#include "core/base/translation.h"
#include "core/collective/buffer_use.h"
#include "core/collective/graph_editor.h"
#include "core/collective/node_text.h"
#include "core/collective/review.h"

#include <format>
#include <set>

namespace npuscope::hccl {
namespace {

using Link = HappensBefore::Link;

/// Happens-before over the nodes that run. A virtual queue need not be a chain, so its lanes are found from the arcs.
class Ordering {
public:
    explicit Ordering(const TaskGraph& graph)
        : m_nodes(graph.runningOrder()), m_steps(stepsOf(m_nodes, graph.nodes.size())), m_order(chain(graph)) {}

    const HappensBefore& order() const { return m_order; }
    std::span<const NodeId> nodes() const { return m_nodes; }
    std::uint32_t stepOf(NodeId node) const { return m_steps[node]; }

private:
    static std::vector<std::uint32_t> stepsOf(std::span<const NodeId> nodes, std::size_t nodeCount) {
        std::vector<std::uint32_t> steps(nodeCount, none);
        for (std::uint32_t step = 0; step < nodes.size(); ++step)
            steps[nodes[step]] = step;
        return steps;
    }

    /// A node goes on with the lane that ends in one of its parents, that of its own queue if it can.
    HappensBefore chain(const TaskGraph& graph) const {
        std::vector<Arc> arcs = graph.order;
        arcs.append_range(graph.pairs);
        const auto incoming = groupIntoBuckets(arcs, graph.nodes.size(), [](Arc arc) { return arc.to; });
        std::vector<std::uint32_t> lanes(m_nodes.size());
        std::vector<bool> isContinued(graph.nodes.size());
        std::vector<Link> links;
        std::uint32_t laneCount = 0;
        for (const NodeId node : m_nodes) {
            NodeId before = none;
            for (const Arc arc : incoming[node])
                if (const bool isOwn = graph.nodes[arc.from].queue == graph.nodes[node].queue;
                    !isContinued[arc.from] && (isOwn || (before == none && graph.nodes[node].ccuTask != none)))
                    before = arc.from;
            for (const Arc arc : incoming[node])
                if (arc.from != before)
                    links.push_back({m_steps[arc.from], m_steps[node]});
            lanes[m_steps[node]] = before == none ? laneCount++ : lanes[m_steps[before]];
            if (before != none)
                isContinued[before] = true;
        }
        return {std::move(lanes), std::move(links)};
    }

    std::vector<NodeId> m_nodes;
    std::vector<std::uint32_t> m_steps;
    HappensBefore m_order;
};

/// A notify or a CKE bit holds one post, so each wait must be over before the next post and the next wait begin.
class ReuseCheck {
public:
    ReuseCheck(const TaskGraph& graph, const Ordering& ordering)
        : m_graph(graph),
          m_ordering(ordering),
          m_order(graph.nodes.size(), graph.order),
          m_pairs(graph.nodes.size(), graph.pairs) {}

    void run(CheckResult& review, const JobContext& job) {
        for (const NodeId node : m_ordering.nodes())
            if (m_graph.nodes[node].isSync() && m_graph.nodes[node].maker == NodeOrigin::Listing)
                for (const Signal& resource : resourcesOf(m_graph.nodes[node].signal))
                    addUse(node, resource);
        const std::vector<std::uint8_t> answers = m_ordering.order().answer(m_questions, job);
        std::set<std::pair<NodeId, NodeId>> seen;
        std::erase_if(m_rules, [&](const Rule& rule) {
            return std::ranges::contains(std::span(answers).subspan(rule.firstQuestion, rule.questionCount), 1) ||
                   !seen.emplace(rule.wait, rule.next).second;
        });
        review.addFirstOf(m_rules.size(), "notify_reuse", Severity::Error, [&](std::size_t index) {
            const Rule& rule = m_rules[index];
            review.add("notify_reuse", Severity::Error,
                       Tr::translate("{} may use {} again before {} is done with it", nodeTitle(m_graph, rule.next),
                                     signalName(m_graph, rule.resource), nodeTitle(m_graph, rule.wait)),
                       std::array{rule.next, rule.wait});
        });
    }

private:
    /// It holds if any of its questions is answered with yes.
    struct Rule {
        NodeId wait;
        NodeId next;
        Signal resource;
        std::size_t firstQuestion;
        std::size_t questionCount;
    };
    struct Latest {
        NodeId post = none;
        NodeId wait = none;
    };

    void addUse(NodeId node, const Signal& resource) {
        Latest& latest = m_latest[resource];
        if (m_graph.nodes[node].role == Role::Wait) {
            if (const NodeId earlier = std::exchange(latest.wait, node); earlier != none)
                require(earlier, node, resource, m_order.parents[node]);
        } else if (const NodeId earlier = std::exchange(latest.post, node); earlier != none) {
            for (const NodeId wait : m_pairs.children[earlier])
                if (m_graph.nodes[wait].runs &&
                    std::ranges::contains(resourcesOf(m_graph.nodes[wait].signal), resource))
                    require(wait, node, resource, std::array{node});
        }
    }

    void require(NodeId wait, NodeId next, const Signal& resource, std::span<const NodeId> laterNodes) {
        if (std::ranges::contains(laterNodes, wait))
            return;
        m_rules.push_back({wait, next, resource, m_questions.size(), laterNodes.size()});
        for (const NodeId later : laterNodes)
            m_questions.push_back({m_ordering.stepOf(wait), m_ordering.stepOf(later)});
    }

    const TaskGraph& m_graph;
    const Ordering& m_ordering;
    Adjacency m_order;
    Adjacency m_pairs;
    std::map<Signal, Latest> m_latest;
    std::vector<Rule> m_rules;
    std::vector<Link> m_questions;
};

std::string describe(const TaskGraph& graph, const Conflict& conflict, std::uint64_t extent) {
    const auto sideText = [&](const Conflict::Side& side) {
        return std::format("{} {} [{}, {})", nodeTitle(graph, side.node),
                           side.writes ? Tr::translate("writes") : Tr::translate("reads"), side.bytes.offset,
                           side.bytes.end());
    };
    const std::string map = conflict.overlap().size == extent
                                ? Tr::translate(", all that is used of that buffer")
                                : Tr::translate(". Map of [0, {}), X for both: {}", extent,
                                                textMapOf(conflict.first.bytes, conflict.second.bytes, extent));
    return Tr::translate("{} and {}, and nothing orders them; both touch {}{}", sideText(conflict.first),
                         sideText(conflict.second), conflict.overlap().text(), map);
}

void checkConflicts(const TaskGraph& graph, const Ordering& ordering, CheckResult& review, const JobContext& job) {
    constexpr std::uint32_t buffersOfRank = std::to_underlying(Buffer::Ms) + 1;
    std::vector<MemoryAccess> accesses;
    accesses.reserve(2 * graph.moves.size());
    std::vector<std::uint64_t> extents(std::size_t{graph.rankCount} * buffersOfRank);
    for (const NodeId node : ordering.nodes()) {
        if (graph.nodes[node].role != Role::Transfer)
            continue;
        for (const Move& move : graph.movesOf(graph.nodes[node]))
            for (const Slice* slice : {&move.source, &move.target}) {
                if (!slice->isAddressable())
                    continue;
                const std::uint32_t buffer = slice->rank * buffersOfRank + std::to_underlying(slice->buffer);
                accesses.push_back({ordering.stepOf(node), buffer, slice->offset, slice->end(), slice == &move.target});
                extents[buffer] = std::max(extents[buffer], slice->end());
            }
    }
    std::vector<Hazard> hazards = findHazards(ordering.order(), accesses, job);
    std::set<std::pair<std::uint32_t, std::uint32_t>> seen;
    std::erase_if(hazards, [&](Hazard pair) {
        return !seen.insert(std::minmax(accesses[pair.first].step, accesses[pair.second].step)).second;
    });
    const auto sideOf = [&](const MemoryAccess& access) {
        const auto buffer = static_cast<Buffer>(access.buffer % buffersOfRank);
        return Conflict::Side{ordering.nodes()[access.step],
                              {access.buffer / buffersOfRank, buffer, 0, access.begin, access.end - access.begin},
                              access.writes};
    };
    review.addFirstOf(hazards.size(), "memory_conflict", Severity::Error, [&](std::size_t index) {
        const MemoryAccess& first = accesses[hazards[index].first];
        const auto conflict = std::make_shared<const Conflict>(sideOf(first), sideOf(accesses[hazards[index].second]));
        Annexes evidence;
        evidence.put(conflict);
        review.add("memory_conflict", Severity::Error, describe(graph, *conflict, extents[first.buffer]),
                   std::array{conflict->first.node, conflict->second.node}, std::move(evidence));
    });
}

} // namespace

void checkRaces(const TaskGraph& graph, CheckResult& review, const JobContext& job) {
    const Ordering ordering(graph);
    // The legacy checker's topics and notify types are not the hardware's notifies, and may be posted ahead.
    if (graph.dialect == Dialect::V3)
        ReuseCheck(graph, ordering).run(review, job);
    checkConflicts(graph, ordering, review, job);
}

} // namespace npuscope::hccl
