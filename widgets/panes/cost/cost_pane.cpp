#include "widgets/panes/cost/cost_pane.h"

#include "widgets/panes/cost/curve_tab.h"
#include "widgets/panes/cost/kernel_editor.h"
#include "widgets/panes/cost/model_tab.h"
#include "widgets/panes/cost/roofline_tab.h"
#include "widgets/panes/cost/sweep_tab.h"
#include "widgets/panes/cost/task_tab.h"
#include "widgets/state/task_text.h"
#include "widgets/tables/plot_view.h"

#include <QApplication>
#include <QBoxLayout>
#include <QSplitter>
#include <QTabBar>
#include <QTabWidget>

namespace npuscope {

CostPane::CostPane(ViewState& state, QWidget* parent)
    : Pane(parent), m_state(state), m_tabs(new QTabWidget), m_model(new ModelTab(state)), m_plot(new PlotView(this)) {
    m_tabs->setObjectName("costTabs");
    m_tabs->setDocumentMode(true);
    addTabs();
    setLayout(new QVBoxLayout);
    layout()->setContentsMargins({});
    layout()->addWidget(m_tabs);

    connect(m_tabs, &QTabWidget::currentChanged, this, &CostPane::plotCurrentRow);
    for (int index = 0; index < m_tabs->count(); ++index)
        connect(&tab(index), &CostTab::priceChanged, this, &CostPane::plotCurrentRow);
    state.watch(this, Change::Document, [this] { listTabs(); });
}

Picture CostPane::picture() {
    return tab(m_tabs->currentIndex()).pictureWith(m_plot->isHidden() ? QImage() : m_plot->toImage({560, 260}));
}

std::vector<Pane::NamedTable> CostPane::tables() const {
    std::vector<NamedTable> all;
    for (const int index : m_listed)
        all.append_range(tab(index).tables());
    return all;
}

void CostPane::addTabs() {
    using enum ReportTab::Timing;
    auto* editor = new KernelEditor(m_state);
    auto* run = new ReportTab(m_state, tr("Costs"),
                              {{"kernel-instructions", tr("Instructions")},
                               {"simulated", tr("Instructions")},
                               {"board-cores", tr("Blocks")},
                               {"board-moves", tr("Moves")},
                               {"board-launches", tr("Launches")},
                               {"name-costs", tr("By name")},
                               {"task-kernels", tr("On the model")},
                               {"pipe-statistic", tr("By pipe")},
                               {"instruction-statistic", tr("By instruction")}},
                              Eager);
    auto* bottleneck = new ReportTab(m_state, tr("Bottleneck"),
                                     {{"kernel-pipes", tr("Pipes")},
                                      {"kernel-path", tr("Critical path")},
                                      {"kernel-waits", tr("All waits")},
                                      {"kernel-buffers", tr("Buffers")}},
                                     WhenShown);
    auto* operators =
        new ReportTab(m_state, tr("Operators Above Their Bounds"),
                      {{"operator-ranking", tr("By shape")}, {"operator-bounds", tr("Each run")}}, WhenShown);
    auto* sweep = new SweepTab(m_state);
    auto* task = new TaskTab(m_state);
    run->setObjectName("run");
    run->tableView().setObjectName("runCosts");
    bottleneck->tableView().setObjectName("bottleneck");
    operators->tableView().setObjectName("operatorBounds");
    // The curve joins the current page, below the row of tabs.
    const auto addTab = [this](CostTab* content, const QString& title) {
        auto* page = new QSplitter;
        page->addWidget(content);
        page->setStretchFactor(0, 1);
        page->setCollapsible(0, false);
        m_tabs->addTab(page, title);
    };
    addTab(editor, tr("Kernel"));
    addTab(run, tr("This run"));
    addTab(bottleneck, tr("Bottleneck"));
    addTab(sweep, tr("Sweep"));
    addTab(task, tr("Task"));
    addTab(operators, tr("Bounds"));
    addTab(new RooflineTab(m_state), tr("Roofline"));
    addTab(m_model, {});
    addTab(new CurveTab(m_state), tr("Curves"));

    connect(sweep, &SweepTab::valuesChosen, editor, &KernelEditor::setParameters);
    // A pick in the run's own table must not take that table away.
    connect(task, &TaskTab::filled, this, [this, run, task] {
        if (m_tabs->currentWidget() == run->parentWidget() && !run->isAncestorOf(QApplication::focusWidget()))
            m_tabs->setCurrentWidget(task->parentWidget());
    });
    connect(&m_state, &ViewState::changed, this, [this, run, task](Changes changes) {
        if (changes == Change::Selection && !m_state.view().selection &&
            m_tabs->currentWidget() == task->parentWidget())
            m_tabs->setCurrentWidget(run->parentWidget());
    });
}

CostTab& CostPane::tab(int index) const {
    return *qobject_cast<CostTab*>(qobject_cast<QSplitter*>(m_tabs->widget(index))->widget(0));
}

/// An edit or a new setting keeps the current tab.
void CostPane::listTabs() {
    const Document* document = m_state.view().document.get();
    std::vector<int> listed;
    for (int index = 0; index < m_tabs->count(); ++index)
        if (tab(index).appliesTo(document))
            listed.push_back(index);
    const ChipModel& chip = m_model->chip();
    m_tabs->setTabText(
        m_tabs->indexOf(m_model->parentWidget()),
        tr("%1 model").arg(qText(chip.standsInFor.empty() ? chip.name : chip.standsInFor).replace('&', "&&")));
    const auto paths = document ? document->paths : std::vector<std::filesystem::path>();
    const bool isSameInput = std::exchange(m_paths, paths) == paths;
    if (std::exchange(m_listed, listed) == listed && isSameInput)
        return;
    showOnly(*m_tabs->tabBar(), listed);
    m_tabs->setCurrentIndex(document ? listed.front() : m_tabs->indexOf(m_model->parentWidget()));
    plotCurrentRow();
}

void CostPane::plotCurrentRow() {
    const std::optional<Price> price = tab(m_tabs->currentIndex()).currentPrice();
    // The other tabs need all of a narrow pane.
    const CostTab& current = tab(m_tabs->currentIndex());
    const bool hasRoom =
        &current == m_model || current.objectName() == "run" || width() >= 130 * fontMetrics().averageCharWidth();
    const bool hasCurve = hasRoom && price && price->curve;
    if (hasCurve) {
        if (m_plot->parentWidget() != m_tabs->currentWidget())
            qobject_cast<QSplitter*>(m_tabs->currentWidget())->addWidget(m_plot);
        m_plot->showCurve(*price);
    }
    m_plot->setVisible(hasCurve);
}

} // namespace npuscope
