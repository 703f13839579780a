#pragma once

#include "core/analysis/run/scope.h"

namespace npuscope::analysis {

/// The bars of each task that ran on several cores. The one at which its dependencies arrive comes first.
std::vector<std::vector<TaskId>> findSplitTasks(const Scope& scope);

} // namespace npuscope::analysis
