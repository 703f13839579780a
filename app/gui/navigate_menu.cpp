#include "app/gui/main_window.h"
#include "app/gui/menus.h"
#include "app/gui/search_box.h"
#include "core/analysis/selection/neighbors.h"
#include "core/base/translation.h"
#include "widgets/panes/gantt/gantt_menus.h"
#include "widgets/panes/gantt/gantt_pane.h"
#include "widgets/state/navigation.h"
#include "widgets/state/task_text.h"

#include <QInputDialog>
#include <QMenuBar>
#include <QStatusBar>

namespace npuscope {
namespace {

constexpr double zoomStep = 1.4;
constexpr double panStep = 0.12;
constexpr int hintMilliseconds = 4000;

void askForTime(MainWindow& window) {
    const QString text = QInputDialog::getText(&window, Tr::tr("Go to Time"),
                                               Tr::tr("Time from the start of the run, such as 1.5 ms or 300 cycles:"));
    if (text.trimmed().isEmpty())
        return;
    if (const auto time = window.state().view().format().parse(text.toStdString()))
        navigation::goToTime(window.state(), *time);
    else
        Q_EMIT window.session().failed(qText(time.error().message));
}

} // namespace

void addNavigateMenu(MainWindow& window) {
    using namespace navigation;
    ViewState& state = window.state();
    QMenu* menu = window.menuBar()->addMenu(Tr::tr("&Navigate"));
    const auto add = std::bind_front(&MainWindow::addTraceAction, &window, menu);

    add(Tr::tr("Zoom &In"), "W; +; =", [&state] { zoom(state, 1 / zoomStep); });
    add(Tr::tr("Zoom &Out"), "S; -", [&state] { zoom(state, zoomStep); });
    add(Tr::tr("Pan &Left"), "A", [&state] { pan(state, -panStep); });
    add(Tr::tr("Pan &Right"), "D", [&state] { pan(state, panStep); });
    add(Tr::tr("Fit &Selection"), "F; Shift+Z", [&state] { fitSelection(state); });
    add(Tr::tr("Fit &All"), "Ctrl+0; Home", [&state] { fitAll(state); });
    QAction* back = add(Tr::tr("&Back"), "Backspace; Alt+Left", [&state] { state.goBack(); });
    QAction* forward = add(Tr::tr("For&ward"), "Shift+Backspace; Alt+Right", [&state] { state.goForward(); });
    state.watch(menu, Change::Viewport, [&state, back, forward] {
        back->setEnabled(state.canGoBack());
        forward->setEnabled(state.canGoForward());
    });
    add(Tr::tr("&Go to Time…"), "Ctrl+G", [&window] { askForTime(window); });

    menu->addSeparator();
    add(Tr::tr("&Previous Task in Lane"), ",", [&state] { stepInLane(state, true); });
    add(Tr::tr("&Next Task in Lane"), ".", [&state] { stepInLane(state, false); });
    add(Tr::tr("Follow Edge Back"), "[", [&state] { followEdge(state, Direction::Incoming); });
    add(Tr::tr("Follow Edge Forward"), "]", [&state] { followEdge(state, Direction::Outgoing); });
    add(Tr::tr("&Jump to What Released This"), "R", [&window, &state] {
        const auto selection = state.view().selection;
        if (const auto releaser = selection ? releaserOf(state.view().trace(), *selection) : std::nullopt)
            return state.reveal(*releaser);
        window.statusBar()->showMessage(selection ? Tr::tr("No signal is known to have released the selected task.")
                                                  : Tr::tr("Select a wait first."),
                                        hintMilliseconds);
    });

    menu->addSeparator();
    add(Tr::tr("S&earch"), "Ctrl+F; /", [&window] { window.searchBox().takeFocus(); });
    add(Tr::tr("Next Match"), "F3", [&state] { stepToMatch(state, false); });
    add(Tr::tr("Previous Match"), "Shift+F3", [&state] { stepToMatch(state, true); });
    add(Tr::tr("&Filter Lanes"), "Ctrl+P", [&window] { window.gantt().focusLaneFilter(); });

    menu->addSeparator();
    add(Tr::tr("Select the &Visible Range"), "Ctrl+A", [&state] { state.setArea(state.view().visibleArea()); });
    QAction* clear = add(Tr::tr("&Clear Selection"), "Esc", [&state] { clearSelection(state); });
    // Elsewhere Escape closes editors and clears the search.
    clear->setShortcutContext(Qt::WidgetWithChildrenShortcut);
    window.gantt().addAction(clear);
    add(Tr::tr("&Mark Selection"), "M; K", [&state] { markSelection(state); });
    QMenu* selected = menu->addMenu(Tr::tr("Selected &Task"));
    QObject::connect(selected, &QMenu::aboutToShow, selected, [&window, selected] {
        selected->clear();
        addSelectionActions(*selected, window.state(), window.gantt());
    });
    state.watch(selected, Change::Selection, [&state, selected] {
        // Its actions hold the ids of one task.
        for (QAction* action : selected->actions())
            action->setEnabled(false);
        selected->setEnabled(state.view().selection.has_value());
    });
}

} // namespace npuscope
