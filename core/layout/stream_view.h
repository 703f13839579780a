#pragma once

#include "core/layout/lane_graph.h"
#include "core/layout/step_graph.h"

namespace npuscope {

/// A band for each lane that the request's area holds, with each step right of all that it waits for.
LaneGraph buildStreamView(const StepGraph& steps, const GraphRequest& request);

} // namespace npuscope
