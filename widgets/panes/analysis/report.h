#pragma once

#include "core/analysis/run/run_analysis.h"
#include "widgets/state/view.h"

#include <QFont>

namespace npuscope {

/// Writes the summary, its pictures and the first rows of each table as one HTML file. The timeline has the view's
/// lanes and colours. It may run on any thread.
Result<> exportReport(View view, const analysis::RunAnalysisPtr& run, const QFont& font,
                      const std::filesystem::path& path, const JobContext& job = {});

} // namespace npuscope
