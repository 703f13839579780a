#pragma once

#include "widgets/panes/cost/chart_view.h"
#include "widgets/panes/cost/report_tab.h"

class QLineEdit;
class QListWidget;

namespace npuscope {

/// Every measured curve of every chip, to tick and overlay, with their points as a table.
class CurveTab : public CostTab {
    Q_OBJECT

public:
    explicit CurveTab(ViewState& state, QWidget* parent = nullptr);

    std::vector<NamedTable> tables() const override { return m_points->tables(); }

protected:
    void showEvent(QShowEvent* event) override;

private:
    void listCurves();
    void applyFilter();
    void draw();

    ViewState& m_state;
    QLineEdit* m_filter;
    QListWidget* m_list;
    ChartView* m_chart;
    TablePane* m_points;
    /// One for each item of the list.
    std::vector<ChipCurve> m_curves;
};

} // namespace npuscope
