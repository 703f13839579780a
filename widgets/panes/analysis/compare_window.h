#pragma once

#include "core/analysis/diff/comparison.h"
#include "core/analysis/run/steps.h"
#include "widgets/panes/analysis/comparison_window.h"

class QComboBox;

namespace npuscope {

/// Two runs, lined up at their first kernels, and their kernels side by side.
class CompareWindow : public ComparisonWindow {
    Q_OBJECT

public:
    /// The open run is A. `other` is read in the background, and becomes B.
    CompareWindow(const View& view, const std::vector<std::filesystem::path>& other, QWidget* parent);

private:
    struct Run {
        View view;
        std::vector<analysis::Step> steps;
    };

    QComboBox* addBox(const char* name, const QString& description);
    void addButton(const QString& title, const std::function<void()>& act);
    void listSteps();
    /// Finds the kernels of both runs in the chosen step, and then matches them.
    void measure();
    void match();
    void showComparison(std::shared_ptr<const analysis::Comparison> comparison);
    void showPair(std::size_t row);
    /// In place of any earlier choice about these kernels.
    void pairByHand(std::span<const analysis::HandPair> pairs);
    analysis::HandPair chosenPair() const;

    std::optional<std::array<Run, 2>> m_runs;
    std::array<analysis::ComparedRunPtr, 2> m_compared;
    std::shared_ptr<const analysis::Comparison> m_comparison;
    std::vector<analysis::HandPair> m_byHand;
    QComboBox* m_step;
    QComboBox* m_grouping;
    std::array<QComboBox*, 2> m_kernels{};
    LatestJob m_job;
    LatestJob m_matchJob;
    LatestJob m_spotlightJob;
};

} // namespace npuscope
