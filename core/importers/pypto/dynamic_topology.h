#pragma once

#include "core/importers/importer.h"
#include "core/importers/pypto/task_graph.h"

namespace npuscope::pypto {

/// dyn_topo.txt: the tasks of each batch of a dynamic graph, with their successors.
Importer dynamicTopologyImporter();
/// Each column between the ids and the successors becomes a detail of the node.
/// `lanes` are those of the run's cores, or empty if the file is opened alone.
Result<TaskGraph> readDynamicTopology(const InputFile& file, std::span<const LaneId> lanes, ImportContext& import,
                                      Diagnostics& diagnostics);

} // namespace npuscope::pypto
