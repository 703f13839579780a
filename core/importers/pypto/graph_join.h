#pragma once

#include "core/importers/pypto/task_graph.h"
#include "core/model/trace_builder.h"

/// The two ways in which a graph enters a trace. Both know ids by the keys of the builder's conventions.
namespace npuscope::pypto {

/// Names and describes the tasks of `lanes` after their nodes, and adds the graph's edges. Nodes that were never timed
/// become untimed tasks. A graph that knows under half of the tasks is refused, with the trace unchanged, unless the
/// others lie inside its nodes.
Result<> joinTaskGraph(TaskGraph& graph, std::span<const LaneId> lanes, TraceBuilder& builder,
                       Diagnostics& diagnostics);

/// With no timeline: each node is a bar of one step, at its depth in the graph. Batches follow one another.
Result<> layOutTaskGraph(TaskGraph& graph, std::optional<GroupId> parentGroup, TraceBuilder& builder,
                         Diagnostics& diagnostics);

} // namespace npuscope::pypto
