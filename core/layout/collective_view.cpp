#include "core/layout/collective_view.h"

#include "core/base/text.h"
#include "core/base/translation.h"
#include "core/collective/node_text.h"
#include "core/layout/stream_view.h"

namespace npuscope {
namespace {

using hccl::none;

/// Short enough for a node's second line.
std::string detailOf(const hccl::TaskGraph& graph, hccl::NodeId id) {
    const hccl::Node& node = graph.nodes[id];
    const std::uint32_t peer = graph.peerOf(id);
    std::string detail = node.moveCount == 1 && !node.isPartial
                             ? Tr::translatePlural("{} byte", graph.moves[node.firstMove].source.size)
                             : "";
    if (node.isSync())
        detail = signalName(graph, node.signal);
    return peer == none ? detail : Tr::translate("{}{}rank {}", detail, detail.empty() ? "" : " · ", peer);
}

/// Leaves only the steps that stand for themselves, and gives them the links of the others.
void fold(StepGraph& graph, std::span<const std::uint32_t> standIns) {
    std::vector<std::uint32_t> places(standIns.size());
    std::vector<StepGraph::Step> kept;
    for (std::uint32_t step = 0; step < standIns.size(); ++step) {
        places[step] = static_cast<std::uint32_t>(kept.size());
        if (standIns[step] == step)
            kept.push_back(std::move(graph.steps[step]));
    }
    graph.steps = std::move(kept);
    for (StepGraph::Lane& lane : graph.lanes) {
        std::erase_if(lane.steps, [&](std::uint32_t step) { return standIns[step] != step; });
        for (std::uint32_t& step : lane.steps)
            step = places[step];
    }
    std::erase_if(graph.lanes, [](const StepGraph::Lane& lane) { return lane.steps.empty(); });
    for (auto& [task, step] : graph.stepOfTask)
        step = places[standIns[step]];
    std::set<std::pair<std::uint32_t, std::uint32_t>> joined;
    for (StepGraph::Link link : std::exchange(graph.links, {})) {
        const bool isFolded = standIns[link.from] != link.from || standIns[link.to] != link.to;
        link.from = places[standIns[link.from]];
        link.to = places[standIns[link.to]];
        link.label = isFolded ? "" : link.label;
        if (link.from != link.to && joined.emplace(link.from, link.to).second)
            graph.links.push_back(link);
    }
}

} // namespace

LaneGraph buildCollectiveView(const hccl::CheckedLog& log, const Trace& trace, const GraphRequest& request) {
    const hccl::TaskGraph& graph = log.shownGraph();
    std::map<hccl::NodeId, std::string> titles;
    for (const hccl::Node& node : graph.nodes)
        if (node.ccuTask != none && !titles.contains(node.ccuTask))
            titles[node.ccuTask] = nodeTitle(graph, node.ccuTask);
    const hccl::NodeId holderOfSelection =
        request.selection ? graph.nodes[hccl::nodeOfTask(trace, *request.selection)].ccuTask : none;

    // Here a step's number is its task's.
    StepGraph steps = StepGraph::of(trace);
    // Queues are read by their numbers, so they keep their order.
    for (std::uint32_t place = 0; StepGraph::Lane& lane : steps.lanes)
        lane.group = place++;
    std::vector<std::uint32_t> standIns(graph.nodes.size());
    bool foldsAny = false;
    for (hccl::NodeId node = 0; node < graph.nodes.size(); ++node) {
        const std::uint32_t step = indexOf(*hccl::taskOfNode(trace, node));
        const hccl::NodeId holder = graph.nodes[node].ccuTask;
        const bool isFolded =
            holder != none && holder != holderOfSelection && request.options.openNodes.contains(titles[holder]);
        standIns[step] = isFolded ? indexOf(*hccl::taskOfNode(trace, holder)) : step;
        foldsAny = foldsAny || isFolded;
        steps.steps[step].detail = detailOf(graph, node);
        if (const auto title = titles.find(node); title != titles.end())
            steps.steps[step].name = title->second;
    }
    if (foldsAny)
        fold(steps, standIns);

    LaneGraph view = buildStreamView(steps, request);
    for (LaneGraph::Node& node : view.nodes)
        if (node.kind == LaneGraph::Node::Kind::Task && !titles.empty() &&
            titles.contains(hccl::nodeOfTask(trace, node.task)))
            node.kind = LaneGraph::Node::Kind::Subgraph;
    if (!titles.empty())
        view.caption += Tr::translate(" Double-click a CCU task to fold or unfold it.");
    return view;
}

} // namespace npuscope
