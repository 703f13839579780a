#include "app/gui/main_window.h"
#include "app/gui/menus.h"
#include "core/base/translation.h"
#include "core/compute_graph/open_graph.h"
#include "core/io/atomic_write.h"
#include "widgets/panes/fusion/fusion_pane.h"
#include "widgets/panes/fusion/passes_tab.h"
#include "widgets/state/fusion_pick.h"
#include "widgets/state/task_text.h"

#include <QMessageBox>

namespace npuscope {
namespace {

bool saveSwitchesOf(MainWindow& window) {
    auto& passes = *window.findChild<PassesTab*>();
    const auto path =
        askWhereToSave(window, Tr::tr("Save Fusion Switches"), "fusion-switch", Tr::tr("Fusion switch file (*.cfg)"));
    if (!path)
        return false;
    if (const Result<> written = writeAtomically(*path, passes.switches()->text()); !written) {
        Q_EMIT window.session().failed(qText(written.error().text()));
        return false;
    }
    passes.markSettled();
    announceSaved(window, *path);
    return true;
}

} // namespace

void addFusionDock(MainWindow& window) {
    ViewState& state = window.state();
    auto* pane = new FusionPane(state);
    window.addDock("fusion", Tr::tr("Fusion"), pane);
    window.showDockOnlyFor("fusion", FusionPane::appliesTo);
    auto* passes = pane->findChild<PassesTab*>();
    window.guard({Tr::tr("Unsaved Switches"), Tr::tr("Fusion switches have been changed. Save them in a new file?"),
                  [passes] { return passes->hasUnsavedSwitches(); }, [&window] { return saveSwitchesOf(window); },
                  [passes] { passes->markSettled(); }});
    QObject::connect(passes, &PassesTab::saveRequested, &window, [&window] { saveSwitchesOf(window); });
    state.watch(
        pane, Change::Annexes, [&window, &state, shown = std::make_shared<std::shared_ptr<const FusionPick>>()] {
            if (const auto pick = state.view().annexes.find<FusionPick>(); std::exchange(*shown, pick) != pick && pick)
                window.raiseDock("fusion");
        });
    // With no times, the cost pane has nothing to say.
    QObject::connect(&window.session(), &Session::opened, pane, [&window, &state] {
        const View& view = state.view();
        const auto open = view.document->annexes.find<OpenGraph>();
        if (open && !open->join)
            window.raiseDock(std::ranges::any_of(open->graph.nodes, &GraphNode::isFused) ? "fusion" : "findings");
        else if (FusionPane::appliesTo(*view.document) && view.trace().taskCount() == 0)
            window.raiseDock("fusion");
    });
}

} // namespace npuscope
