#pragma once

#include "core/importers/importer.h"
#include "core/importers/pypto/task_graph.h"

namespace npuscope::pypto {

/// topo.json: the names and dependencies of a static graph's tasks.
Importer topologyImporter();
Result<TaskGraph> readTopology(const InputFile& file, const ImportContext& import, Diagnostics& diagnostics);

} // namespace npuscope::pypto
