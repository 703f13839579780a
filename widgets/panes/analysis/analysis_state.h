#pragma once

#include "core/analysis/run/sections.h"
#include "widgets/state/analysis_overlay.h"
#include "widgets/state/view_state.h"

namespace npuscope {

/// Keeps an analysis of the open trace up to date, off the GUI thread, for the panes and menus that show it.
/// It follows the selected area for as long as there is one.
class AnalysisState : public QObject {
    Q_OBJECT

public:
    struct Results {
        analysis::RunAnalysisPtr run;
        analysis::Summary summary;
        /// One for each of `sectionKinds()`.
        std::vector<analysis::Section> sections;
    };
    using PathShown = AnalysisOverlay::PathShown;

    explicit AnalysisState(ViewState& state, QObject* parent = nullptr);

    ViewState& viewState() const { return m_state; }
    /// Null while nothing is open, and while an analysis runs.
    const Results* results() const { return m_results.get(); }
    /// What a pane says in their place.
    QString status() const;

    const std::vector<analysis::Step>& steps() const { return m_steps; }
    std::optional<std::size_t> step() const { return m_step; }
    /// Zooms to the step, or with none to the whole run, and drops the selected area.
    void chooseStep(std::optional<std::size_t> step);

    bool shadesIdle() const { return m_shadesIdle; }
    PathShown pathShown() const { return m_pathShown; }
    void setOverlays(bool shadesIdle, PathShown path);
    /// Dims all but the tasks of the path that is shown, if one is. Selecting a task ends that.
    void spotlightPath();
    /// Dims all but these tasks, once they are found.
    void spotlight(std::function<std::vector<TaskId>()> find);

    /// Brings the evidence on screen, and asks for its topic.
    void showEvidence(const analysis::Advice& advice);

Q_SIGNALS:
    void resultsChanged();
    void statusChanged();
    void overlaysChanged();
    void topicRequested(npuscope::analysis::Topic topic);

private:
    void analyse();
    void show(std::shared_ptr<const Results> results);
    void annotate();

    ViewState& m_state;
    std::shared_ptr<const Results> m_results;
    /// Kept, since the user comes back to it after each selection.
    analysis::RunAnalysisPtr m_wholeRun;
    std::vector<analysis::Step> m_steps;
    std::optional<std::size_t> m_step;
    TimeUnit m_unit = TimeUnit::Time;
    double m_progress = 0;
    bool m_shadesIdle = false;
    PathShown m_pathShown = PathShown::None;
    LatestJob m_job;
    LatestJob m_spotlightJob;
};

/// Chooses between the whole run and its steps, and says so while a selection is analysed.
QWidget* makeScopeBox(AnalysisState& state);

} // namespace npuscope
