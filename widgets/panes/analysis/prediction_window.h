#pragma once

#include "core/analysis/run/run_analysis.h"
#include "widgets/panes/analysis/comparison_window.h"

namespace npuscope {

/// A run above its replay. The user types a factor for any kernel, or removes the scheduling delay.
class PredictionWindow : public ComparisonWindow {
    Q_OBJECT

public:
    /// `view` is of the run's document.
    PredictionWindow(View view, analysis::RunAnalysisPtr run, QWidget* parent);

private:
    Table factorTable() const;
    bool setFactor(std::size_t row, const QString& text);
    void predict();

    View m_measured;
    analysis::RunAnalysisPtr m_run;
    /// Built by the first replay.
    std::shared_ptr<const analysis::Schedule> m_schedule;
    analysis::WhatIf m_changes;
    LatestJob m_job;
};

} // namespace npuscope
