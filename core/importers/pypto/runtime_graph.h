#pragma once

#include "core/importers/importer.h"
#include "core/importers/pypto/task_graph.h"

#include <map>

/// The files that describe the tasks of PyPTO's runtime.
namespace npuscope::pypto {

struct KernelNames {
    std::map<std::int64_t, std::string> byId;

    /// "kernel 5" for one that has no name.
    std::string operator()(std::int64_t id) const;
    void append(KernelNames& other) { byId.merge(other.byId); }
    void clear() { byId.clear(); }
};

Importer nameMapImporter();
Result<KernelNames> readNameMap(const InputFile& file, const ImportContext& import, Diagnostics& diagnostics);

Importer depsImporter();
Result<TaskGraph> readDeps(const InputFile& file, const KernelNames& names, const ImportContext& import,
                           Diagnostics& diagnostics);

Conventions runtimeConventions();

} // namespace npuscope::pypto
