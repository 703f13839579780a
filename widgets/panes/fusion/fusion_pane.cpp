#include "widgets/panes/fusion/fusion_pane.h"

#include "core/compute_graph/fusion/fusion_tables.h"
#include "core/compute_graph/open_graph.h"
#include "widgets/panes/fusion/passes_tab.h"
#include "widgets/panes/fusion/stages_tab.h"
#include "widgets/panes/fusion/trial_tab.h"
#include "widgets/state/fusion_pick.h"

#include <QBoxLayout>
#include <QTabWidget>

namespace npuscope {
namespace {

Pane* makeFusedTab(ViewState& state) {
    auto* tab = new TablePane(state, FusionPane::tr("Fused Nodes"));
    state.watch(tab, Change::Document, [tab, &state] {
        const Table table = state.isOpen() ? fusedNodeTable(state.view().document) : Table();
        tab->setContent(table,
                        table.rowCount > 0
                            ? FusionPane::tr("Nodes that passes made, with the operators that they replaced.")
                            : FusionPane::tr("No node names a pass or several original operators. A ge_onnx dump "
                                             "has these only if it was made with DUMP_GE_GRAPH=1."));
    });
    return tab;
}

} // namespace

FusionPane::FusionPane(ViewState& state, QWidget* parent) : Pane(parent), m_tabs(new QTabWidget(this)) {
    m_tabs->setDocumentMode(true);
    const int fused = m_tabs->addTab(makeFusedTab(state), tr("Fused nodes"));
    const int trial = m_tabs->addTab(new TrialTab(state), tr("Try a fusion"));
    m_tabs->addTab(new PassesTab(state), tr("Passes"));
    const int stages = m_tabs->addTab(new StagesTab(state), tr("Stages"));
    setLayout(new QVBoxLayout);
    layout()->setContentsMargins({});
    layout()->addWidget(m_tabs);
    setFocusProxy(m_tabs);

    state.watch(this, Change::Document, [=, this, &state] {
        const bool hasGraph = state.isOpen() && state.view().document->annexes.find<OpenGraph>();
        for (const int tab : {fused, trial, stages})
            m_tabs->setTabEnabled(tab, hasGraph || !state.isOpen());
    });
    state.watch(
        this, Change::Annexes, [this, &state, trial, shown = std::make_shared<std::shared_ptr<const FusionPick>>()] {
            if (const auto pick = state.view().annexes.find<FusionPick>(); std::exchange(*shown, pick) != pick && pick)
                m_tabs->setCurrentIndex(trial);
        });
}

bool FusionPane::appliesTo(const Document& document) {
    const auto open = document.annexes.find<OpenGraph>();
    return (open && !open->graph.isCapture) || document.annexes.find<FusionResults>() ||
           document.annexes.find<FusionSwitches>();
}

Picture FusionPane::picture() {
    return static_cast<Pane*>(m_tabs->currentWidget())->picture();
}

std::vector<Pane::NamedTable> FusionPane::tables() const {
    std::vector<NamedTable> tables;
    for (int index = 0; index < m_tabs->count(); ++index)
        tables.append_range(static_cast<Pane*>(m_tabs->widget(index))->tables());
    return tables;
}

} // namespace npuscope
