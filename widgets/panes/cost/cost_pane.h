#pragma once

#include "widgets/panes/cost/report_tab.h"

class QTabWidget;

namespace npuscope {

class ModelTab;
class PlotView;

/// What the run costs and what the chip model says of it, in the tabs that suit the open document.
class CostPane : public Pane {
    Q_OBJECT

public:
    explicit CostPane(ViewState& state, QWidget* parent = nullptr);

    Picture picture() override;
    std::vector<NamedTable> tables() const override;

private:
    void addTabs();
    CostTab& tab(int index) const;
    void listTabs();
    void plotCurrentRow();

    ViewState& m_state;
    QTabWidget* m_tabs;
    ModelTab* m_model;
    PlotView* m_plot;
    std::vector<int> m_listed;
    std::vector<std::filesystem::path> m_paths;
};

} // namespace npuscope
