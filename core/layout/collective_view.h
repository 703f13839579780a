#pragma once

#include "core/collective/checked_log.h"
#include "core/layout/lane_graph.h"

namespace npuscope {

/// The stream view of a checker's graph. A CCU task is a node that folds. It starts unfolded, so that an export shows
/// all, and here `ViewOptions::openNodes` names those that the user has folded.
LaneGraph buildCollectiveView(const hccl::CheckedLog& log, const Trace& trace, const GraphRequest& request);

} // namespace npuscope
