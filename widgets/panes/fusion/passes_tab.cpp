#include "widgets/panes/fusion/passes_tab.h"

#include "core/compute_graph/open_graph.h"

#include <QComboBox>
#include <QPushButton>

namespace npuscope {

PassesTab::PassesTab(ViewState& state)
    : TablePane(state, tr("Fusion Passes")),
      m_state(state),
      m_breakdown(new QComboBox),
      m_toggle(new QPushButton(tr("Switch On or Off"))),
      m_save(new QPushButton(tr("Save Switches…"))) {
    m_breakdown->setObjectName("passBreakdown");
    m_breakdown->addItems({tr("In total"), tr("By compiled graph")});
    m_toggle->setObjectName("togglePass");
    m_save->setObjectName("saveSwitches");
    addControls({m_breakdown, m_toggle, m_save});

    connect(m_breakdown, &QComboBox::activated, this, &PassesTab::showRows);
    connect(m_toggle, &QPushButton::clicked, this, &PassesTab::toggle);
    connect(m_save, &QPushButton::clicked, this, &PassesTab::saveRequested);
    connect(&tableView(), &TableView::rowPicked, this, [this](std::size_t row) {
        m_toggle->setEnabled(true);
        const Document& document = *m_state.view().document;
        if (const auto open = document.annexes.find<OpenGraph>())
            m_state.spotlight(open->tasksOf(*document.trace, m_rows[row].nodes));
    });
    state.watch(this, Change::Document, [this] { followDocument(); });
}

void PassesTab::markSettled() {
    m_isUnsaved = false;
}

/// Changes outlast another stage, a reload or an added file.
void PassesTab::followDocument() {
    const DocumentPtr& document = m_state.view().document;
    const auto paths = document ? document->paths : std::vector<std::filesystem::path>();
    if (!m_isUnsaved || !std::ranges::starts_with(paths, m_paths)) {
        m_switches = document ? document->annexes.find<FusionSwitches>() : nullptr;
        m_isUnsaved = false;
    }
    m_paths = paths;
    m_breakdown->setEnabled(document && document->annexes.find<FusionResults>());
    m_breakdown->setCurrentIndex(0);
    showRows();
}

void PassesTab::toggle() {
    const auto row = tableView().currentRow();
    if (!row)
        return;
    const auto edited = std::make_shared<FusionSwitches>(m_switches ? *m_switches : FusionSwitches());
    const PassRow& pass = m_rows[*row];
    switchPass(*edited, pass, !edited->requestFor(pass.group.value_or(PassGroup::Graph), pass.pass).isOn);
    m_switches = edited;
    m_isUnsaved = true;
    m_save->setEnabled(true);
    setContent(passTable(m_state.view().document, m_rows, m_switches), caption());
    tableView().showRow(row);
}

void PassesTab::showRows() {
    const DocumentPtr& document = m_state.view().document;
    m_rows = document ? listPasses(*document, m_switches.get(), PassBreakdown{m_breakdown->currentIndex()})
                      : std::vector<PassRow>();
    m_toggle->setEnabled(false);
    m_save->setEnabled(m_switches != nullptr);
    if (m_rows.empty())
        return setContent({},
                          tr("Add the compiler's fusion_result.json, or a fusion switch file, to list the passes."));
    setContent(
        passTable(document, m_rows, m_switches),
        tr("A refusal is a match that the pass did not act on. A switch only requests; the compiler can overrule it."));
}

} // namespace npuscope
