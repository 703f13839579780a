#pragma once

#include "core/importers/importer.h"

namespace npuscope {

/// PyPTO's list of cores and their tasks, from a device or the simulator.
Importer coreListImporter();

} // namespace npuscope
