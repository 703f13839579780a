#pragma once

#include "core/importers/importer.h"

namespace npuscope::instructions {

/// What `msprof op` writes on a board: its tables of counters, and visualize_data.bin. Each brings the others of its
/// directory, and the files of further launches come as continuations.
std::vector<Importer> boardImporters();

/// Whether `file` is of such a profile, and not the visualize_data.bin of a simulation.
bool isBoardProfileFile(const InputFile& file, const Importer& importer);

} // namespace npuscope::instructions
