#pragma once

#include "widgets/panes/analysis/analysis_state.h"
#include "widgets/state/pane.h"

class QTextBrowser;

namespace npuscope {

/// Where the time went, in a chart and a few sentences that link to their evidence.
class SummaryPane : public Pane {
    Q_OBJECT

public:
    explicit SummaryPane(AnalysisState& state, QWidget* parent = nullptr);

    Picture picture() override;
    std::vector<NamedTable> tables() const override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void refresh();

    AnalysisState& m_state;
    QTextBrowser* m_text;
};

} // namespace npuscope
