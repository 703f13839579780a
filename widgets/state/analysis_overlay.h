#pragma once

#include "widgets/state/view.h"

#include <QString>

namespace npuscope {

namespace analysis {
struct RunAnalysis;
struct Path;
} // namespace analysis

/// An annex of the view: an analysis of its document, and what the panes draw from it.
struct AnalysisOverlay {
    enum class PathShown { None, Observed, Static };

    std::shared_ptr<const analysis::RunAnalysis> run;
    bool shadesIdle = false;
    PathShown pathShown = PathShown::None;

    /// Null if none is shown.
    const analysis::Path* path() const;
};

/// The row for a task's slack; empty without an analysis.
QString slackRow(const View& view, TaskId task);

} // namespace npuscope
