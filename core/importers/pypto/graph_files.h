#pragma once

#include "core/importers/importer.h"
#include "core/importers/pypto/runtime_graph.h"

/// Which dependency files go with which timeline. With none, these do nothing.
namespace npuscope::pypto {

/// Joins dyn_topo.txt or topo.json, described by program.json; or else the graph that program.json states.
Result<> joinCoreListGraph(const InputFile& coreList, std::span<const LaneId> lanes, ImportContext& import);

Result<KernelNames> findKernelNames(const InputFile& beside, ImportContext& import);

/// Joins deps.json, and returns whether there was one that fits.
Result<bool> joinRuntimeGraph(const InputFile& records, const KernelNames& names, std::span<const LaneId> lanes,
                              ImportContext& import);

/// The graph in any one dependency file, with what its companions add. It sets the builder's conventions.
Result<TaskGraph> readAnyGraph(const InputFile& file, ImportContext& import, Diagnostics& diagnostics);

/// The attributes that hold the hash of a task's leaf function.
inline std::vector<std::string> getKernelHashKeys() {
    return {"calleehash", "leafHash"};
}

} // namespace npuscope::pypto
