#pragma once

#include "core/importers/importer.h"

namespace npuscope::pypto {

/// The records that PyPTO's runtime writes of its cores, scheduler and orchestrator, in all their layouts.
Importer runtimeImporter();

} // namespace npuscope::pypto
