#pragma once

#include "core/analysis/costs/task_cost.h"
#include "widgets/panes/cost/report_tab.h"

namespace npuscope {

/// The selected task on the model: its kernel's operations, or its lower bound and measured pipes.
class TaskTab : public CostViewTab {
    Q_OBJECT

public:
    explicit TaskTab(ViewState& state, QWidget* parent = nullptr);

    bool appliesTo(const Document* document) const override;
    QAction* saveAction() const { return m_save; }
    /// Checked while a task's pipes are drawn under its bar.
    QAction* insetAction() const { return m_inset; }

Q_SIGNALS:
    /// A newly selected task has given it rows.
    void filled();
    void saveRequested(const npuscope::DocumentPtr& kernel);

private:
    void followTask();
    void setSchedule(std::shared_ptr<const TaskSchedule> schedule);

    QAction* m_save;
    QAction* m_inset;
    QWidget* m_saveButton;
    std::shared_ptr<const TaskSchedule> m_schedule;
    LatestJob m_job;
};

} // namespace npuscope
