#pragma once

#include "widgets/panes/analysis/analysis_state.h"
#include "widgets/tables/table_pane.h"

class QComboBox;
class QPushButton;
class QTabBar;

namespace npuscope {

class PictureView;

/// The tables of the analysis, by topic. Choosing idle time or the critical path also draws it in the other panes.
class AnalysisPane : public Pane {
    Q_OBJECT

public:
    explicit AnalysisPane(AnalysisState& state, QWidget* parent = nullptr);

    static QString titleOf(analysis::Topic topic);

    Picture picture() override;
    std::vector<NamedTable> tables() const override;

Q_SIGNALS:
    void replayRequested();

private:
    analysis::Topic topic() const;
    /// An index into `sectionKinds()`.
    std::size_t shownSection() const;
    void listSections();
    void chooseOverlays();
    void showSection();
    void showRow(std::size_t row);

    AnalysisState& m_state;
    QTabBar* m_topics;
    QComboBox* m_sections;
    QPushButton* m_replay;
    TablePane* m_table;
    PictureView* m_chart;
};

} // namespace npuscope
