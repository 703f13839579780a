#pragma once

#include "core/compute_graph/stream_schedule.h"
#include "core/model/findings.h"

namespace npuscope {

/// Deadlocks, unmatched syncs, edges that nothing orders, and redundant events. Its findings' task ids are node ids.
CheckedRun checkGraph(const CompiledGraph& graph, const StreamSchedule& schedule, const JobContext& job = {});

/// The document's graph; with `RunScope::All`, also the other graph files that the user named.
std::vector<CheckedRun> checkCompiledGraphs(const DocumentPtr& document, RunScope scope, const JobContext& job);

} // namespace npuscope
