#include "widgets/panes/cost/task_tab.h"

#include "core/analysis/costs/mskpp_statistics.h"
#include "core/kernel/simulated_instructions.h"
#include "widgets/state/mnemonics.h"

#include <QAction>
#include <QBoxLayout>
#include <QToolButton>

namespace npuscope {

TaskTab::TaskTab(ViewState& state, QWidget* parent)
    : CostViewTab(state, tr("Task's Cost"), parent),
      m_save(new QAction(tr("Save the Task's &Kernel…"), this)),
      m_inset(new QAction(tr("Draw a Task's Pipes Under Its &Bar"), this)) {
    tableView().setObjectName("taskCosts");
    auto* button = new QToolButton;
    m_save->setIconText(withoutMnemonic(m_save->text()));
    button->setDefaultAction(m_save);
    layout()->addWidget(m_saveButton = button);
    m_inset->setCheckable(true);
    m_inset->setChecked(true);
    connect(m_save, &QAction::triggered, this, [this] { Q_EMIT saveRequested(m_schedule->kernel); });
    connect(m_inset, &QAction::toggled, this, [this] { setSchedule(m_schedule); });
    state.watch(this, Change::Selection, [this] { followTask(); });
}

/// Where tasks are instructions, the table of the run has them all.
bool TaskTab::appliesTo(const Document* document) const {
    return document && !hasMskppStatistics(*document) && !document->annexes.find<SimulatedInstructions>();
}

void TaskTab::followTask() {
    const View& view = state().view();
    m_job.cancel();
    if (!view.selection || !appliesTo(view.document.get())) {
        setSchedule(nullptr);
        return showCaption(tr("Select a bar to hold it against the model."));
    }
    m_job.start(
        [document = view.document, task = *view.selection](const JobContext&) { return taskCostOf(document, task); },
        [this](TaskCost cost) {
            showCosts(std::move(cost.view), cost.schedule ? cost.schedule->kernel : nullptr);
            setSchedule(cost.schedule);
            if (costs().table.rowCount > 0)
                Q_EMIT filled();
        });
}

void TaskTab::setSchedule(std::shared_ptr<const TaskSchedule> schedule) {
    m_schedule = std::move(schedule);
    m_save->setEnabled(m_schedule != nullptr);
    m_saveButton->setVisible(m_schedule != nullptr);
    state().annotate(m_inset->isChecked() ? m_schedule : nullptr);
}

} // namespace npuscope
