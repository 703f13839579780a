#pragma once

#include "core/analysis/costs/operator_tables.h"
#include "widgets/panes/cost/chart_view.h"
#include "widgets/panes/cost/report_tab.h"

namespace npuscope {

/// A profile's operators under one core's peak rates. A click on one selects its slowest run.
class RooflineTab : public CostTab {
    Q_OBJECT

public:
    explicit RooflineTab(ViewState& state, QWidget* parent = nullptr);

    bool appliesTo(const Document* document) const override;

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    void draw();

    ViewState& m_state;
    QLabel* m_caption;
    ChartView* m_chart;
    std::vector<RooflinePoint> m_points;
    bool m_isStale = false;
    LatestJob m_job;
};

} // namespace npuscope
