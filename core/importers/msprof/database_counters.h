#pragma once

#include "core/importers/msprof/database_load.h"

namespace npuscope::msprof {

/// Reads the sampled tables into counter lanes, with the names and units of the timeline JSON.
Result<> readCounterTables(const DatabaseLoad& load);

} // namespace npuscope::msprof
