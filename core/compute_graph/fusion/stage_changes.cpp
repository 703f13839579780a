#include "core/compute_graph/fusion/stage_changes.h"

#include "core/base/text.h"
#include "core/base/translation.h"

#include <tsl/robin_map.h>

#include <set>

namespace npuscope {
namespace {

using Kind = StageChange::Kind;
using NodesByName = tsl::robin_map<std::string_view, std::vector<NodeId>, TextHash>;

/// For each later node, the earlier one of its name. Subgraphs can repeat a name, so the nth meets the nth.
std::vector<std::optional<NodeId>> pairByName(const CompiledGraph& before, const CompiledGraph& after) {
    NodesByName waiting;
    for (const NodeId node : before.nodeIds() | std::views::reverse)
        waiting[before[node].name].push_back(node);
    std::vector<std::optional<NodeId>> partners(after.nodes.size());
    for (const NodeId node : after.nodeIds()) {
        if (auto& same = waiting[after[node].name]; !same.empty()) {
            partners[indexOf(node)] = same.back();
            same.pop_back();
        }
    }
    return partners;
}

/// A node's passes are its sources' and then the newer ones.
std::vector<std::string> newPasses(const CompiledGraph& before, const std::set<NodeId>& sources,
                                   const GraphNode& node) {
    std::vector passes = node.passes;
    for (const NodeId source : sources)
        for (const std::string& pass : before[source].passes)
            if (const auto found = std::ranges::find(passes, pass); found != passes.end())
                passes.erase(found);
    return passes;
}

} // namespace

std::string_view nameOf(StageChange::Kind kind) {
    return std::array{Tr::translate("fused"), Tr::translate("replaced"), Tr::translate("added"),
                      Tr::translate("removed")}[std::to_underlying(kind)];
}

std::vector<StageChange> compareStages(const CompiledGraph& before, const CompiledGraph& after) {
    const std::vector partners = pairByName(before, after);
    std::vector<bool> isKept(before.nodes.size());
    for (const auto partner : partners)
        if (partner)
            isKept[indexOf(*partner)] = true;
    NodesByName gone;
    for (const NodeId node : before.nodeIds()) {
        if (isKept[indexOf(node)])
            continue;
        gone[before[node].name].push_back(node);
        for (const std::string& original : before[node].originalNames)
            gone[original].push_back(node);
    }

    std::vector<StageChange> changes;
    for (const NodeId id : after.nodeIds()) {
        const GraphNode& node = after[id];
        const auto partner = partners[indexOf(id)];
        std::set<NodeId> sources;
        for (const std::string& original : node.originalNames)
            if (const auto found = gone.find(original);
                found != gone.end() && !(partner && std::ranges::contains(before[*partner].originalNames, original)))
                sources.insert_range(found->second);
        if (partner && sources.empty() && before[*partner].type == node.type)
            continue;
        if (partner)
            sources.insert(*partner);
        constexpr std::array kindBySources{Kind::Added, Kind::Replaced, Kind::Fused};
        StageChange& change =
            changes.emplace_back(kindBySources[std::min<std::size_t>(sources.size(), 2)], node.name, node.type, id);
        change.passes = newPasses(before, sources, node);
        for (const NodeId source : sources) {
            change.sources.push_back(before[source].name);
            isKept[indexOf(source)] = true;
        }
    }
    for (const NodeId node : before.nodeIds())
        if (!isKept[indexOf(node)])
            changes.push_back({Kind::Removed, before[node].name, before[node].type});
    std::ranges::stable_sort(changes, {}, &StageChange::kind);
    return changes;
}

std::string summarise(std::span<const StageChange> changes) {
    const auto count = [&](Kind kind) { return withThousands(std::ranges::count(changes, kind, &StageChange::kind)); };
    std::size_t sources = 0;
    for (const StageChange& change : changes)
        sources += change.kind == Kind::Fused ? change.sources.size() : 0;
    return Tr::translate("{} fused from {}, {} replaced, {} added, {} removed", count(Kind::Fused),
                         Tr::translatePlural("{} node", sources), count(Kind::Replaced), count(Kind::Added),
                         count(Kind::Removed));
}

} // namespace npuscope
