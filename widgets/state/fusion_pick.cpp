#include "widgets/state/fusion_pick.h"

#include "core/compute_graph/open_graph.h"

namespace npuscope {
namespace {

std::shared_ptr<const OpenGraph> graphIn(const ViewState& state) {
    const auto open = state.isOpen() ? state.view().document->annexes.find<OpenGraph>() : nullptr;
    return open && !open->graph.isCapture ? open : nullptr;
}

void publish(ViewState& state, const OpenGraph& open, std::vector<NodeId> nodes, Result<Fusion> fusion,
             bool isPending = false) {
    const Trace& trace = state.view().trace();
    const auto before = state.view().annexes.find<FusionPick>();
    std::vector tasks = open.tasksOf(trace, nodes);
    state.spotlight(fusion ? open.tasksOf(trace, fusion->cycle) : std::vector<TaskId>());
    state.annotate(nodes.empty() && fusion
                       ? nullptr
                       : std::make_shared<FusionPick>(std::move(nodes), std::move(tasks), std::move(fusion),
                                                      before && before->isPreviewed, isPending));
}

} // namespace

const Fusion* previewedFusion(const View& view) {
    const auto pick = view.annexes.find<FusionPick>();
    return pick && pick->isPreviewed && pick->fusion ? &*pick->fusion : nullptr;
}

void pickFusion(ViewState& state, Result<Fusion> fusion) {
    std::vector nodes = fusion ? fusion->members : std::vector<NodeId>();
    if (const auto open = graphIn(state))
        publish(state, *open, std::move(nodes), std::move(fusion));
}

void settlePick(ViewState& state, Result<Fusion> fusion) {
    if (const auto open = graphIn(state))
        publish(state, *open, state.view().annexes.find<FusionPick>()->nodes, std::move(fusion));
}

void togglePicked(ViewState& state, std::span<const TaskId> tasks) {
    const auto open = graphIn(state);
    if (!open)
        return;
    std::set<NodeId> toggled;
    for (const TaskId task : tasks)
        if (const auto node = open->nodeOf(state.view().trace(), task))
            toggled.insert(*node);
    const auto before = state.view().annexes.find<FusionPick>();
    const std::span<const NodeId> picked = before ? before->nodes : std::span<const NodeId>();
    std::vector<NodeId> nodes;
    if (std::ranges::includes(picked, toggled))
        std::ranges::set_difference(picked, toggled, std::back_inserter(nodes));
    else
        std::ranges::set_union(picked, toggled, std::back_inserter(nodes));
    if (nodes.empty())
        publish(state, *open, {}, Fusion());
    else
        publish(state, *open, std::move(nodes), cancelled(), true);
}

void setPreviewed(ViewState& state, bool isPreviewed) {
    const auto before = state.view().annexes.find<FusionPick>();
    if (!before || before->isPreviewed == isPreviewed)
        return;
    const auto pick = std::make_shared<FusionPick>(*before);
    pick->isPreviewed = isPreviewed;
    state.annotate(pick);
    if (isPreviewed)
        state.editOptions([](ViewOptions& options) { options.graphStyle = GraphStyle::Dataflow; });
}

} // namespace npuscope
