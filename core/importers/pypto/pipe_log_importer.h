#pragma once

#include "core/importers/importer.h"

namespace npuscope::pypto {

/// The simulator's log of what each pipe of each core did.
Importer pipeLogImporter();

} // namespace npuscope::pypto
