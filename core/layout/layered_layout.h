#pragma once

#include "core/layout/lane_graph.h"

namespace npuscope {

/// Gives each node a column right of its sources and a row near its neighbours, and leads long arrows between the
/// nodes of the columns that they cross. Arrows that close a cycle point back.
void layOutInLayers(LaneGraph& graph);

} // namespace npuscope
