#include "widgets/panes/collective/collective_pane.h"

#include "core/base/text.h"
#include "core/base/translation.h"
#include "core/collective/log_tables.h"
#include "widgets/panes/collective/ccu_tab.h"
#include "widgets/panes/collective/result_tab.h"
#include "widgets/state/task_text.h"
#include "widgets/tables/table_pane.h"

namespace npuscope::hccl {
namespace {

std::shared_ptr<const CheckedLog> logOf(const ViewState& state) {
    return state.isOpen() ? state.view().document->annexes.find<CheckedLog>() : nullptr;
}

} // namespace

CollectivePane::CollectivePane(ViewState& state) {
    auto* result = new ResultTab(state);
    auto* ccu = new CcuTab(state);
    add(makeCaseTab(state), tr("Cases"));
    add(result, tr("Result"));
    add(ccu, tr("CCU"));
    connect(result, &ResultTab::collectiveChosen, this, &CollectivePane::collectiveChosen);
    connect(result, &ResultTab::findingShown, this, [this, result] { bringToFront(result); });
    state.watch(this, Change::Document, [this, &state, result, ccu] {
        const auto log = logOf(state);
        setShown(result, log != nullptr);
        setShown(ccu, log && std::ranges::contains(log->shownGraph().nodes, Role::CcuTask, &Node::role));
    });
    connect(&state, &ViewState::changed, this, [this, &state, ccu](Changes changes) {
        const auto log = logOf(state);
        const auto selection = state.view().selection;
        if (changes != Change::Selection || !log || !selection ||
            log->shownGraph().nodes[nodeOfTask(state.view().trace(), *selection)].role != Role::CcuTask)
            return;
        bringToFront(ccu);
        Q_EMIT ccuTaskOpened();
    });
}

Pane* CollectivePane::makeCaseTab(ViewState& state) {
    auto* pane = new TablePane(state, tr("Cases"));
    pane->tableView().setObjectName("cases");
    // The cases that can be shown come first, since in a whole suite they are few.
    const auto entries = std::make_shared<std::vector<std::uint32_t>>();
    connect(&pane->tableView(), &TableView::rowPicked, this, [this, &state, entries](std::size_t row) {
        const auto log = logOf(state);
        if (const Case& entry = log->output.cases[(*entries)[row]]; entry.listing && entry.listing != log->shown)
            Q_EMIT caseChosen(qText(entry.name));
    });
    state.watch(pane, Change::Document, [pane, &state, entries] {
        const auto log = logOf(state);
        if (!log)
            return pane->setContent({},
                                    tr("A log, a TaskGraph .dot file or an insight dump of HCCL's checker would fill "
                                       "this pane."));
        const std::vector<Case>& cases = log->output.cases;
        entries->assign_range(std::views::iota(0U, static_cast<std::uint32_t>(cases.size())));
        std::ranges::stable_partition(*entries, [&](std::uint32_t entry) { return cases[entry].listing.has_value(); });
        pane->setContent(withRows(caseTable(state.view().document), *entries),
                         tr("%1, %2 with a listing.")
                                 .arg(qText(Tr::translatePlural("{} case", cases.size())))
                                 .arg(log->reviews.size()) +
                             (log->reviews.size() > 1 ? tr(" Click one to show it.") : QString()));
        pane->tableView().showRow(log->shown);
    });
    return pane;
}

} // namespace npuscope::hccl
