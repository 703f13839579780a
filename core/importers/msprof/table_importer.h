#pragma once

#include "core/importers/importer.h"

namespace npuscope::msprof {

/// task_time, kernel_details and op_summary tables, each as a timeline of its own.
std::vector<Importer> tableImporters();

} // namespace npuscope::msprof
