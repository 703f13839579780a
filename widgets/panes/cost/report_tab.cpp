#include "widgets/panes/cost/report_tab.h"

#include "core/analysis/statistics/trace_summary.h"
#include "widgets/state/task_text.h"
#include "widgets/tables/table_picture.h"

#include <QBoxLayout>
#include <QTabBar>

namespace npuscope {
namespace {

const CostReport& reportOf(const ReportTab::Entry& entry) {
    return *std::ranges::find(costReports(), entry.report, &CostReport::name);
}

} // namespace

CostViewTab::CostViewTab(ViewState& state, const QString& title, QWidget* parent)
    : CostTab(parent), m_state(state), m_pane(new TablePane(state, title)) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_pane, 1);

    connect(&tableView(), &TableView::rowPicked, this, [this](std::size_t row) {
        if (!m_costs.names.empty())
            m_state.spotlight(m_costs.names[row].name);
        setSpotlit(true);
        Q_EMIT priceChanged();
    });
    state.watch(this, Change::Options, [this] { tableView().tableModel().setFormat(format()); });
    // What is shown is of the old document until a subclass has replaced it.
    connect(&state, &ViewState::changed, this, [this](Changes changes) {
        if (changes.testFlag(Change::Document))
            showCaption(tr("Adding up…"));
        else if (changes.testFlag(Change::Selection))
            followSelection();
    });
}

std::optional<Price> CostViewTab::currentPrice() const {
    const auto row = tableView().currentRow();
    return row && m_costs.priceOfRow ? m_costs.priceOfRow(*row) : std::nullopt;
}

Picture CostViewTab::pictureWith(const QImage& plot) {
    const Table table = tableView().tableModel().shownTable();
    return table.rowCount == 0 ? picture() : tablePicture(table, format(), m_costs.caption, plot);
}

void CostViewTab::showCosts(CostView costs, DocumentPtr source) {
    m_costs = std::move(costs);
    m_source = std::move(source);
    tableView().tableModel().setFormat(format());
    m_pane->setContent(m_costs.table, qText(m_costs.caption));
    followSelection();
    setSpotlit(isVisible());
}

void CostViewTab::showEvent(QShowEvent* event) {
    CostTab::showEvent(event);
    setSpotlit(true);
}

void CostViewTab::hideEvent(QHideEvent* event) {
    CostTab::hideEvent(event);
    setSpotlit(false);
}

void CostViewTab::setSpotlit(bool isOn) {
    isOn &= !m_costs.spotlight.empty();
    if (std::exchange(m_isSpotlit, isOn) || isOn)
        m_state.spotlight(isOn ? m_costs.spotlight : std::span<const TaskId>());
}

/// These tables have columns of cycles already, so their times stay times.
TimeFormat CostViewTab::format() const {
    const DocumentPtr& document = m_source ? m_source : m_state.view().document;
    return document ? timeFormatOf(*document, TimeUnit::Time) : TimeFormat();
}

void CostViewTab::followSelection() {
    const auto selection = m_state.view().selection;
    const auto current = tableView().currentRow();
    const auto& taskOfRow = m_costs.table.taskOfRow;
    // Several rows may stand for one task, and the one that was picked stays.
    if (m_costs.rowOf && !(selection && current && taskOfRow && taskOfRow(*current) == selection))
        tableView().showRow(selection.and_then(m_costs.rowOf));
    Q_EMIT priceChanged();
}

ReportTab::ReportTab(ViewState& state, const QString& title, std::vector<Entry> entries, Timing timing, QWidget* parent)
    : CostViewTab(state, title, parent), m_entries(std::move(entries)), m_timing(timing), m_choice(new QTabBar) {
    m_choice->setShape(QTabBar::RoundedSouth);
    m_choice->setExpanding(false);
    m_choice->setDocumentMode(true);
    m_choice->setAccessibleName(title);
    for (const Entry& entry : m_entries)
        m_choice->addTab(entry.title);
    layout()->addWidget(m_choice);
    connect(m_choice, &QTabBar::currentChanged, this, &ReportTab::refresh);
    state.watch(this, Change::Document, [this] { listReports(); });
}

bool ReportTab::appliesTo(const Document* document) const {
    return document ? std::ranges::any_of(m_entries,
                                          [&](const Entry& entry) { return reportOf(entry).appliesTo(*document); })
                    : m_timing == Timing::Eager;
}

void ReportTab::showEvent(QShowEvent* event) {
    CostViewTab::showEvent(event);
    if (m_isStale)
        refresh();
}

/// The choice stays for as long as the same reports apply, as they do from edit to edit.
void ReportTab::listReports() {
    const QSignalBlocker quiet(m_choice);
    const Document* document = state().view().document.get();
    std::vector<int> listed;
    bool isSame = true;
    for (int index = 0; index < m_choice->count(); ++index) {
        const bool applies = document && reportOf(m_entries[index]).appliesTo(*document);
        isSame &= applies == m_choice->isTabVisible(index);
        if (applies)
            listed.push_back(index);
    }
    if (!isSame)
        showOnly(*m_choice, listed);
    if (!isSame && !listed.empty())
        m_choice->setCurrentIndex(listed.front());
    m_choice->setVisible(listed.size() > 1);
    refresh();
}

void ReportTab::refresh() {
    const DocumentPtr document = state().view().document;
    m_job.cancel();
    if (!document)
        return showCaption(tr("A kernel's instructions.csv, or any trace, would fill this table."));
    m_isStale = m_timing == Timing::WhenShown && !isVisible();
    if (!m_isStale && appliesTo(document.get()))
        m_job.start([document, make = reportOf(m_entries[m_choice->currentIndex()]).make](
                        const JobContext& job) { return make(document, job); },
                    [this](CostView costs) { showCosts(std::move(costs)); });
}

void showOnly(QTabBar& bar, std::span<const int> tabs) {
    for (int index = 0; index < bar.count(); ++index)
        bar.setTabVisible(index, std::ranges::contains(tabs, index));
    // Qt 6.4 forgets to lay the bar out again if the last of these calls changed nothing.
    bar.setIconSize(bar.iconSize());
}

} // namespace npuscope
