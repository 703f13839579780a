#pragma once

#include "core/importers/importer.h"

namespace npuscope::instructions {

/// The trace.json that msKPP predicts, in cycles, with each flag as short as it is and not as it is drawn.
Importer mskppImporter();

} // namespace npuscope::instructions
