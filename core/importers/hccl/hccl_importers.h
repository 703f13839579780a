#pragma once

#include "core/importers/importer.h"

namespace npuscope::hccl {

/// The checker's logs and dumps.
std::vector<Importer> checkerImporters();

/// communication.json and communication_matrix.json.
std::vector<Importer> communicationImporters();

} // namespace npuscope::hccl
