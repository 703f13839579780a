#include "core/algorithms/dependency_depth.h"

#include "core/base/buckets.h"

namespace npuscope {

DependencyDepths findDepths(std::size_t nodeCount, std::span<const Arc> arcs) {
    enum class State : std::uint8_t { Unseen, OnPath, Done };
    struct Visit {
        std::uint32_t node;
        std::uint32_t nextArc = 0;
    };
    const auto incoming = groupIntoBuckets(arcs, nodeCount, [](const Arc& arc) { return arc.to; });
    DependencyDepths depths{std::vector<std::uint32_t>(nodeCount)};
    std::vector<State> states(nodeCount, State::Unseen);
    std::vector<Visit> path;

    // The search runs against the arcs, so that a node is done only after all that it depends on.
    for (std::uint32_t root = 0; root < nodeCount; ++root) {
        if (states[root] == State::Unseen)
            path.push_back({root});
        while (!path.empty()) {
            const auto [node, nextArc] = path.back();
            states[node] = State::OnPath;
            if (nextArc == incoming[node].size()) {
                states[node] = State::Done;
                path.pop_back();
                continue;
            }
            const std::uint32_t source = incoming[node][nextArc].from;
            if (states[source] == State::Unseen) {
                path.push_back({source});
                continue;
            }
            ++path.back().nextArc;
            if (states[source] == State::Done) {
                depths.ofNode[node] = std::max(depths.ofNode[node], depths.ofNode[source] + 1);
            } else if (depths.cycle.empty()) {
                depths.cycle.push_back(source);
                for (auto visit = path.rbegin(); visit->node != source; ++visit)
                    depths.cycle.push_back(visit->node);
            }
        }
    }
    return depths;
}

} // namespace npuscope
