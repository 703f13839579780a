#pragma once

#include "core/importers/importer.h"

namespace npuscope::ge {

/// fusion_result.json and the fusion switch file, which become the annexes `FusionResults` and `FusionSwitches`.
std::vector<Importer> fusionImporters();

} // namespace npuscope::ge
