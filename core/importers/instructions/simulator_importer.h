#pragma once

#include "core/importers/importer.h"

namespace npuscope::instructions {

/// What `msprof op simulator` writes: traces and instruction tables. The files of one run come as continuations.
std::vector<Importer> simulatorImporters();

/// Reads the traces of one run, and no file beside them.
Result<> readSimulatorTraces(std::span<const InputFile> files, ImportContext& import, Diagnostics& diagnostics);

bool isSimulatorFormat(std::string_view format);
/// "core3.veccore1" in the name of a core's folder or table; empty if there is none.
std::string coreInName(const std::string& name);

} // namespace npuscope::instructions
