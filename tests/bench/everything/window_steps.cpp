#include "app/gui/main_window.h"
#include "app/gui/search_box.h"
#include "tests/bench/everything/steps.h"
#include "tests/bench/measure.h"
#include "widgets/panes/graph/graph_pane.h"

#include <QApplication>
#include <QComboBox>
#include <QDialog>
#include <QDockWidget>
#include <QLineEdit>
#include <QMenuBar>
#include <QPointer>
#include <QRegularExpression>
#include <QSettings>
#include <QTabBar>
#include <QTableView>
#include <QTimer>
#include <QToolBar>

#include <fstream>
#include <thread>

namespace npuscope::bench {
namespace {

/// How long this thread has waited for a core, which is the machine's doing and not the program's.
double queuedMilliseconds() {
    double running = 0;
    double queued = 0;
    std::ifstream("/proc/thread-self/schedstat") >> running >> queued;
    return queued / 1e6;
}

/// Goes through all that the real window offers. It finds panes and actions by itself, so that new ones are timed too.
class Tour {
public:
    explicit Tour(const std::filesystem::path& input) {
        QSettings().clear();
        m_window->resize(1920, 1080);
        m_window->show();
        m_window->activateWindow();
        QApplication::processEvents();
        QObject::connect(&m_dialogCloser, &QTimer::timeout, [] {
            if (auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget()))
                dialog->reject();
        });
        m_dialogCloser.start(1);
        time("open", [&] { m_window->open({input}); });
    }

    std::vector<Step> run() && {
        ViewState& state = m_window->state();
        if (const Trace& trace = state.view().trace(); trace.timedTaskCount() > 0) {
            time("select all", [&] { state.setArea(TimeSelection::wholeOf(trace)); });
            time("search", [&] { m_window->searchBox().findChild<QLineEdit*>()->insert("a"); });
        }
        visitPanes();
        for (const QToolBar* bar : m_window->findChildren<QToolBar*>(Qt::FindDirectChildrenOnly))
            visitChoices(*bar, "toolbar");
        if (const Trace& trace = state.view().trace(); trace.timedTaskCount() > 0) {
            time("select a task", [&] { state.select(idAt<TaskId>(trace.timedTaskCount() / 2)); });
            // Or a pan would be stopped by the edge at one size and not at the other.
            const TimeRange all = trace.focus();
            const TimeRange middle{all.start + all.length() / 4, all.end - all.length() / 4};
            time("zoom to the middle", [&] { state.setViewport(Viewport::around(middle, 0), ViewState::Move::Jump); });
        }
        for (const QAction* menu : m_window->menuBar()->actions())
            visitMenu(*menu->menu(), menu->iconText());
        time("close", [this] { m_window->close(); });
        return std::move(m_steps);
    }

private:
    bool isBusy() const { return LatestJob::anyIsRunning() || m_window->findChild<GraphPane*>()->isBusy(); }

    /// Until all that `act` set off has ended. Steps of one name add up.
    void time(const QString& name, const std::function<void()>& act) {
        double stall = 0;
        const auto watch = [&stall](const std::function<void()>& work) {
            const double queuedBefore = queuedMilliseconds();
            const double wall = millisecondsOf(std::cref(work));
            stall = std::max(stall, wall - (queuedMilliseconds() - queuedBefore));
        };
        const auto [wall, cpu] = timingOf([&] {
            watch(act);
            for (int quietRounds = 0; quietRounds < 3; quietRounds = isBusy() ? 0 : quietRounds + 1) {
                watch([] { QApplication::processEvents(); });
                std::this_thread::sleep_for(std::chrono::milliseconds(isBusy() ? 4 : 0));
            }
        });
        const std::string title = "window: " + name.toStdString();
        if (m_steps.empty() || m_steps.back().name != title)
            m_steps.push_back({title});
        m_steps.back().milliseconds += wall;
        m_steps.back().cpuMilliseconds += cpu;
        m_steps.back().stallMilliseconds = std::max(m_steps.back().stallMilliseconds, stall);
    }

    void visitPanes() {
        for (const MainWindow::Dock& each : m_window->docks()) {
            if (each.dock->isHidden())
                continue;
            const QString title = each.dock->windowTitle();
            time(title, [&] { each.dock->raise(); });
            visitTables(*each.dock, title);
            for (QTabBar* tabs : each.dock->findChildren<QTabBar*>()) {
                for (int tab = 0; tab < tabs->count(); ++tab) {
                    if (!tabs->isVisible() || !tabs->isTabVisible(tab))
                        continue;
                    const QString name = title + ", " + tabs->tabText(tab);
                    time(name, [&] { tabs->setCurrentIndex(tab); });
                    visitTables(*each.dock, name);
                }
            }
            visitChoices(*each.dock, title);
        }
    }

    void visitTables(const QWidget& pane, const QString& name) {
        for (QTableView* table : pane.findChildren<QTableView*>()) {
            if (!table->isVisible() || !table->model() || table->model()->rowCount() == 0)
                continue;
            if (table->isSortingEnabled())
                for (const int column : {0, table->model()->columnCount() - 1})
                    time(name, [&] { table->sortByColumn(column, Qt::DescendingOrder); });
            time(name, [&] { table->setCurrentIndex(table->model()->index(table->model()->rowCount() / 2, 0)); });
        }
    }

    /// Ends each on what it began with.
    void visitChoices(const QWidget& parent, const QString& name) {
        constexpr int mostItems = 3;
        for (const QPointer<QComboBox> box : parent.findChildren<QComboBox*>()) {
            if (!box || !box->isVisible() || !box->isEnabled() || box->count() < 2)
                continue;
            const int first = box->currentIndex();
            for (int item = std::min(box->count(), mostItems) - 1; item >= -1 && box; --item)
                time(name + ", " + box->objectName(), [&] {
                    box->setCurrentIndex(std::clamp(item < 0 ? first : item, 0, box->count() - 1));
                    Q_EMIT box->activated(box->currentIndex());
                });
        }
    }

    /// Dialogs are cancelled, so what they would start is timed through the subcommands.
    void visitMenu(QMenu& menu, const QString& path) {
        static const QRegularExpression leavesTheInput("Quit|Recent|Sample|New|Language|Theme|Help");
        static const QRegularExpression repeatsReload("Encoding|Metrics");
        time(path, [&] { Q_EMIT menu.aboutToShow(); });
        for (const QPointer<QAction> action : menu.actions()) {
            if (!action || action->isSeparator() || !action->isEnabled() || !action->isVisible())
                continue;
            const QString name = path + " > " + action->iconText();
            if (name.contains(leavesTheInput) || name.contains(repeatsReload))
                continue;
            if (action->menu())
                visitMenu(*action->menu(), name);
            else
                for (int presses = action->isCheckable() ? 2 : 1; presses > 0 && action; --presses)
                    time(name, [&] { action->trigger(); });
        }
    }

    std::unique_ptr<MainWindow> m_window = std::make_unique<MainWindow>();
    QTimer m_dialogCloser;
    std::vector<Step> m_steps;
};

} // namespace

std::vector<Step> timeWindow(const std::filesystem::path& input) {
    return Tour(input).run();
}

} // namespace npuscope::bench
