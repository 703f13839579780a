#pragma once

#include "core/model/findings.h"

namespace npuscope {

/// Deadlocks, unmatched flags, reused buffers that no flag orders, and buffers over capacity. No runs for a document
/// that is no kernel.
std::vector<CheckedRun> checkKernel(const DocumentPtr& document, RunScope scope, const JobContext& job);

} // namespace npuscope
