#pragma once

#include "core/compute_graph/fusion/fusion_check.h"
#include "widgets/state/view_state.h"

namespace npuscope {

/// The nodes that the user has picked to fuse: an annex of the view.
struct FusionPick {
    std::vector<NodeId> nodes;
    std::vector<TaskId> tasks;
    Result<Fusion> fusion;
    bool isPreviewed = false;
    /// Until the trial tab has judged the nodes, `fusion` is an error that says nothing.
    bool isPending = false;
};

/// Null unless the dataflow view is to draw a fusion.
const Fusion* previewedFusion(const View& view);

/// These do nothing unless a compiled graph is open.
void pickFusion(ViewState& state, Result<Fusion> fusion);
/// The verdict on the nodes that are picked.
void settlePick(ViewState& state, Result<Fusion> fusion);
/// Adds the nodes of these tasks, or takes them out if they are all picked already.
void togglePicked(ViewState& state, std::span<const TaskId> tasks);
void setPreviewed(ViewState& state, bool isPreviewed);

} // namespace npuscope
