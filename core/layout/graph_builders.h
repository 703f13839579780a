#pragma once

#include "core/layout/lane_graph.h"

namespace npuscope {

/// Calls its argument for each edge that a graph is to show.
using EdgeWalk = std::function<void(const std::function<void(const Edge&)>&)>;

/// A node for each end of `edges` and for `selection`. The area's other tasks are shown too, with long runs folded.
LaneGraph buildTaskGraph(const Trace& trace, std::span<const Edge* const> edges, std::optional<TaskId> selection,
                         const TimeSelection& area, bool showsQuietTasks);

/// A node for each name or each lane in the area, with counts on the arrows.
LaneGraph buildGroupedGraph(const Trace& trace, const EdgeWalk& edges, const TimeSelection& area,
                            GraphGrouping grouping);

/// For a measured wait, its length: the time for which it was blocked. Zero for other edges.
Ticks blockedTimeOf(const Trace& trace, const Edge& edge);

/// Gives the nodes, taken in `order`, the first column that is right of every earlier node with an arrow into them.
/// With `keepsRowOrder`, also right of the earlier nodes of their row.
void assignColumns(LaneGraph& graph, std::span<const std::uint32_t> order, bool keepsRowOrder);

} // namespace npuscope
