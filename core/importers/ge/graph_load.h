#pragma once

#include "core/importers/candidate.h"

namespace npuscope::ge {

/// Lists the files as stages and reads one. It joins the timelines that the import holds, or with none becomes a
/// trace in steps. The import gets an `OpenGraph` annex.
Result<> loadGraphs(std::vector<Candidate> files, bool hasTimelines, ImportContext& import);

} // namespace npuscope::ge
