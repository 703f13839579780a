#pragma once

#include "core/model/findings.h"

namespace npuscope {

/// Runs every check that applies, and puts each run's gravest findings first. Empty if none applies.
std::vector<CheckedRun> checkDocument(const DocumentPtr& document, RunScope scope, const JobContext& job = {});

/// Says which inputs can be checked.
std::string_view checkAdvice();

} // namespace npuscope
