#include "app/gui/language.h"
#include "app/gui/main_window.h"
#include "app/gui/menus.h"
#include "core/base/shown_name.h"
#include "core/base/text.h"
#include "core/base/translation.h"
#include "widgets/render/theme.h"
#include "widgets/state/task_text.h"

#include <QApplication>
#include <QDockWidget>
#include <QMenuBar>
#include <QSettings>

namespace npuscope {
namespace {

constexpr const char* themeKey = "theme";

/// A checkable action that shows the state, and does not keep one of its own.
void addCheck(MainWindow& window, QMenu* menu, const QString& title, const QString& keys,
              const std::function<bool(const View&)>& isOn, const std::function<void()>& act) {
    ViewState& state = window.state();
    QAction* action = window.addTraceAction(menu, title, keys, act);
    action->setCheckable(true);
    const auto follow = [&state, action, isOn] { action->setChecked(isOn(state.view())); };
    QObject::connect(action, &QAction::triggered, action, follow);
    state.watch(action, Change::Options | Change::Lanes, follow);
}

template <class T>
void addOptionChoice(MainWindow& window, QMenu* menu, const QString& title, T ViewOptions::* option,
                     std::type_identity_t<T> value) {
    addCheck(
        window, menu, title, {}, [=](const View& view) { return view.options.*option == value; },
        [&window, option, value] {
            window.state().editOptions([&](ViewOptions& options) { options.*option = value; });
        });
}

void addLaneActions(MainWindow& window, QMenu* menu) {
    ViewState& state = window.state();
    const auto addSwitch = [&](const QString& title, bool LaneArrangement::* option) {
        addCheck(
            window, menu, title, {}, [option](const View& view) { return view.lanes.*option; },
            [&state, option] {
                state.arrangeLanes([option](LaneArrangement& lanes) { lanes.*option = !(lanes.*option); });
            });
    };
    const auto addEdit = [&](const QString& title, const QString& keys,
                             const std::function<void(LaneArrangement&)>& edit) {
        window.addTraceAction(menu, title, keys, [&state, edit] { state.arrangeLanes(edit); });
    };
    addSwitch(Tr::tr("&Sort by Utilisation"), &LaneArrangement::sortsByUtilisation);
    addSwitch(Tr::tr("Hide &Empty Lanes"), &LaneArrangement::hidesEmpty);
    menu->addSeparator();
    addEdit(Tr::tr("&Pin or Unpin the Selected Task's Lane"), "P", [&state](LaneArrangement& lanes) {
        const auto lane =
            state.view().selection.and_then([&](TaskId task) { return state.view().trace().laneOf(task); });
        if (lane && std::erase(lanes.pinned, *lane) == 0)
            lanes.pinned.push_back(*lane);
    });
    addEdit(Tr::tr("&Collapse All"), "Ctrl+-", [&state](LaneArrangement& lanes) {
        lanes.collapsed.insert_range(idsBelow<GroupId>(state.view().trace().groups().size()));
    });
    addEdit(Tr::tr("E&xpand All"), "Ctrl+=", [](LaneArrangement& lanes) { lanes.collapsed.clear(); });
    addEdit(Tr::tr("Show &Hidden Lanes"), {}, [](LaneArrangement& lanes) { lanes.hidden.clear(); });
    addEdit(Tr::tr("&Reset Lanes"), {}, [](LaneArrangement& lanes) { lanes = {}; });
}

void addArrowActions(MainWindow& window, QMenu* menu) {
    QMenu* depth = menu->addMenu(Tr::tr("Arrows around the &Selection"));
    addOptionChoice(window, depth, Tr::tr("None"), &ViewOptions::arrowDepth, 0);
    for (const int steps : {1, 2, 3, 5, 10})
        addOptionChoice(window, depth, qText(Tr::translatePlural("{} step", steps)), &ViewOptions::arrowDepth, steps);
    addOptionChoice(window, depth, Tr::tr("All the Way"), &ViewOptions::arrowDepth, ViewOptions::deepestArrows);
    QMenu* all = menu->addMenu(Tr::tr("&All Arrows of a Kind"));
    addOptionChoice(window, all, Tr::tr("None"), &ViewOptions::allArrows, std::nullopt);
    for (const EdgeKind kind : allEdgeKinds) {
        addOptionChoice(window, all, qText(shownName(kind)), &ViewOptions::allArrows, kind);
        window.state().watch(all, Change::Document, [&state = window.state(), action = all->actions().back(), kind] {
            action->setEnabled(state.isOpen() && state.view().trace().edges().count(kind) > 0);
        });
    }
}

void addThemeActions(QMenu* menu) {
    for (const auto& [title, name] :
         {std::pair(Tr::tr("&System"), "system"), {Tr::tr("&Light"), "light"}, {Tr::tr("&Dark"), "dark"}}) {
        QAction* action = menu->addAction(title, [name] {
            QSettings().setValue(themeKey, name);
            applySavedTheme();
        });
        action->setCheckable(true);
        QObject::connect(menu, &QMenu::aboutToShow, action,
                         [action, name] { action->setChecked(QSettings().value(themeKey, "system") == name); });
    }
}

} // namespace

void addViewMenu(MainWindow& window) {
    QMenu* menu = window.menuBar()->addMenu(Tr::tr("&View"));
    addLaneActions(window, menu->addMenu(Tr::tr("&Lanes")));
    addArrowActions(window, menu);
    for (const auto& [title, keys, option] : {std::tuple(Tr::tr("Show &Gaps"), "G", &ViewOptions::showsGaps),
                                              {Tr::tr("Show L&egend"), "L", &ViewOptions::showsLegend}})
        addCheck(
            window, menu, title, keys, [option](const View& view) { return view.options.*option; },
            [&window, option] {
                window.state().editOptions([option](ViewOptions& options) { options.*option = !(options.*option); });
            });
    window.addTraceAction(menu, Tr::tr("Reset &Colours"), {}, [&window] {
        window.state().editOptions([](ViewOptions& options) { options.colours.clear(); });
    });
    menu->addSeparator();
    addThemeActions(menu->addMenu(Tr::tr("&Theme")));
    addLanguageMenu(window, *menu);
    QMenu* panes = menu->addMenu(Tr::tr("&Panes"));
    for (const MainWindow::Dock& dock : window.docks())
        panes->addAction(dock.dock->toggleViewAction());
    menu->addAction(Tr::tr("Enlarge or Restore This Pa&ne"), Qt::Key_F11, &window, &MainWindow::toggleEnlarged);
    menu->addAction(Tr::tr("&Reset Layout"), &window, &MainWindow::resetLayout);
}

void applySavedTheme() {
    static const QPalette system = QApplication::palette();
    const QString name = QSettings().value(themeKey).toString();
    const QPalette chosen = name == "dark" ? darkPalette() : lightPalette();
    QApplication::setPalette(name == "dark" || name == "light" ? chosen : system);
}

} // namespace npuscope
