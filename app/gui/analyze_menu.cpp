#include "app/gui/export_menu.h"
#include "app/gui/main_window.h"
#include "app/gui/menus.h"
#include "core/base/translation.h"
#include "widgets/panes/analysis/analysis_pane.h"
#include "widgets/panes/analysis/compare_window.h"
#include "widgets/panes/analysis/prediction_window.h"
#include "widgets/panes/analysis/summary_pane.h"
#include "widgets/state/task_text.h"

#include <QFileDialog>
#include <QMenuBar>

namespace npuscope {
namespace {

using analysis::Topic;

void present(MainWindow& window, ComparisonWindow* twin) {
    QObject::connect(twin, &ComparisonWindow::exportRequested, &window, std::bind_front(saveTable, std::ref(window)));
    twin->show();
}

void openReplay(MainWindow& window, const AnalysisState& state) {
    if (!state.results())
        Q_EMIT window.session().warned(Tr::tr("The run is still being analysed."));
    else if (state.results()->run->gains.empty())
        Q_EMIT window.session().warned(Tr::tr("There are no timed kernels here to replay."));
    else
        present(window, new PredictionWindow(window.state().view(), state.results()->run, &window));
}

void addComparisons(MainWindow& window, QMenu* menu) {
    const auto compareWith = [&window](const QStringList& names) {
        Session::Paths paths;
        for (const QString& name : names)
            if (!name.isEmpty())
                paths.emplace_back(name.toStdString());
        if (!paths.empty())
            present(window, new CompareWindow(window.state().view(), paths, &window));
    };
    const auto nearby = [&window] {
        return qText(window.state().view().document->paths.front().parent_path().string());
    };
    window.addTraceAction(menu, Tr::tr("Compare with &Files…"), "Ctrl+B", [=, &window] {
        compareWith(QFileDialog::getOpenFileNames(&window, Tr::tr("Compare with the Run After"), nearby()));
    });
    window.addTraceAction(menu, Tr::tr("Compare with a Fol&der…"), "Ctrl+Shift+B", [=, &window] {
        compareWith({QFileDialog::getExistingDirectory(&window, Tr::tr("Compare with the Run After"), nearby())});
    });
}

void addOverlays(MainWindow& window, QMenu* menu, AnalysisState& state) {
    using enum AnalysisState::PathShown;
    const auto addToggle = [&](const QString& title, const QString& keys, const std::function<bool()>& isOn,
                               const std::function<void(bool)>& set) {
        QAction* action = window.addTraceAction(menu, title, keys, [isOn, set] { set(!isOn()); });
        action->setCheckable(true);
        QObject::connect(&state, &AnalysisState::overlaysChanged, action,
                         [action, isOn] { action->setChecked(isOn()); });
    };
    addToggle(
        Tr::tr("Shade Idle Time by Cause"), "I", [&state] { return state.shadesIdle(); },
        [&state](bool isOn) { state.setOverlays(isOn, state.pathShown()); });
    for (const auto& [title, keys, path] : {std::tuple(Tr::tr("Show the Observed Path"), "C", Observed),
                                            {Tr::tr("Show the Static Path"), "Shift+C", Static}})
        addToggle(
            title, keys, [&state, path] { return state.pathShown() == path; },
            [&state, path](bool isOn) { state.setOverlays(state.shadesIdle(), isOn ? path : None); });
}

} // namespace

void addAnalyzeMenu(MainWindow& window) {
    auto& state = *new AnalysisState(window.state(), &window);
    auto* pane = new AnalysisPane(state);
    window.addDock("overview", Tr::tr("Summary"), new SummaryPane(state));
    window.addDock("analysis", Tr::tr("Analysis"), pane);
    QObject::connect(&state, &AnalysisState::topicRequested, &window, [&window] { window.raiseDock("analysis"); });
    QObject::connect(pane, &AnalysisPane::replayRequested, &window, [&] { openReplay(window, state); });

    QMenu* menu = window.menuBar()->addMenu(Tr::tr("&Analyze"));
    window.addTraceAction(menu, Tr::tr("&Summary"), {}, [&window] { window.raiseDock("overview"); });
    for (int index = 0; index <= std::to_underlying(Topic::WhatIf); ++index)
        window.addTraceAction(menu, AnalysisPane::titleOf(Topic{index}), QStringLiteral("Ctrl+%1").arg(index + 1),
                              [&state, index] { Q_EMIT state.topicRequested(Topic{index}); });
    menu->addSeparator();
    addOverlays(window, menu, state);
    menu->addSeparator();
    window.addTraceAction(menu, Tr::tr("&Replay with Changes…"), {}, [&] { openReplay(window, state); });
    addComparisons(window, menu);
}

} // namespace npuscope
