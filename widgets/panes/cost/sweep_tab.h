#pragma once

#include "core/kernel/sweep.h"
#include "widgets/panes/cost/chart_view.h"
#include "widgets/panes/cost/report_tab.h"

class QComboBox;
class QLineEdit;
class QPushButton;

namespace npuscope {

/// Kernel time against the first parameter, with a line for each value of the second. Ids are the sweep's points.
Chart sweepChart(const Sweep& sweep);

/// Sweeps one or two of the kernel's parameters, again after each edit for as long as it is seen.
class SweepTab : public CostTab {
    Q_OBJECT

public:
    explicit SweepTab(ViewState& state, QWidget* parent = nullptr);

    bool appliesTo(const Document* document) const override { return document && document->kernel; }
    std::vector<NamedTable> tables() const override;

Q_SIGNALS:
    /// The user wants these written into the kernel.
    void valuesChosen(const npuscope::ParameterValues& values);

protected:
    void showEvent(QShowEvent* event) override;

private:
    struct AxisInput {
        QComboBox* parameter;
        QLineEdit* values;
    };

    void listParameters();
    void suggestValues(const AxisInput& input);
    void run();
    void showSweep(std::shared_ptr<const Sweep> sweep, const QString& caption);

    ViewState& m_state;
    std::array<AxisInput, 2> m_inputs{};
    QPushButton* m_use;
    QLabel* m_caption;
    ChartView* m_chart;
    TableView* m_table;
    std::shared_ptr<const Sweep> m_sweep;
    QStringList m_parameters;
    bool m_isStale = false;
    LatestJob m_job;
};

} // namespace npuscope
