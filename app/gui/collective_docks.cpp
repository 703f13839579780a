#include "app/gui/collective_docks.h"

#include "app/gui/main_window.h"
#include "core/collective/checked_log.h"
#include "widgets/panes/collective/buffer_map.h"
#include "widgets/panes/collective/collective_pane.h"
#include "widgets/panes/collective/communication_pane.h"
#include "widgets/tables/findings_pane.h"

#include <QLayout>

namespace npuscope {

void addCollectiveDocks(MainWindow& window) {
    using hccl::CollectivePane;
    window.findChild<FindingsPane*>()->layout()->addWidget(new hccl::BufferMap(window.state()));
    auto* pane = new CollectivePane(window.state());
    window.addDock("collective", MainWindow::tr("Collective"), pane);
    window.addDock("communication", MainWindow::tr("Communication"), new hccl::CommunicationPane(window.state()));
    window.showDockOnlyFor(
        "collective", [](const Document& document) { return document.annexes.find<hccl::CheckedLog>() != nullptr; });
    window.showDockOnlyFor("communication", [](const Document& document) {
        return document.annexes.find<hccl::CommunicationFiles>() ||
               std::ranges::contains(document.trace->groups(), "CCU", &Group::name);
    });
    // With no kernels, the cost pane has nothing to say.
    QObject::connect(&window.session(), &Session::opened, pane, [&window] {
        const Annexes& annexes = window.state().view().document->annexes;
        if (const auto log = annexes.find<hccl::CheckedLog>())
            window.raiseDock(log->review().run.verdict() == Verdict::Fail ? "findings" : "collective");
        else if (const auto files = annexes.find<hccl::CommunicationFiles>(); files && files->drawsOperations)
            window.raiseDock("communication");
    });

    const auto setter = [&window](std::string Settings::* setting) {
        return [&window, setting](const QString& text) {
            window.session().changeSettings(
                [setting, text](Settings& settings) { settings.*setting = text.toStdString(); });
        };
    };
    QObject::connect(pane, &CollectivePane::caseChosen, &window, setter(&Settings::run));
    QObject::connect(pane, &CollectivePane::collectiveChosen, &window, setter(&Settings::collective));
    QObject::connect(pane, &CollectivePane::ccuTaskOpened, &window, [&window] { window.raiseDock("collective"); });
}

} // namespace npuscope
