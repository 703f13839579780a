#pragma once

#include "core/analysis/run/scope.h"

namespace npuscope::analysis {

/// One iteration of the run, over all its ranks.
struct Step {
    std::string name;
    TimeRange range;
};

/// In order of time: from the profiler's step marks, else from the tasks' step or batch numbers.
/// A host's step lasts until the work that it launched has ended, and the next one starts no earlier.
std::vector<Step> findSteps(const DocumentPtr& document);

/// The step's range on all lanes.
Scope scopeOf(const DocumentPtr& document, const Step& step);

/// By its whole name, or by the number that ends it.
Result<Step> stepNamed(std::span<const Step> steps, std::string_view name);

} // namespace npuscope::analysis
