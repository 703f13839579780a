#include "app/gui/main_window.h"

#include "app/gui/banner.h"
#include "app/gui/collective_docks.h"
#include "app/gui/menus.h"
#include "app/gui/recent_files.h"
#include "app/gui/recovery_menu.h"
#include "app/gui/search_box.h"
#include "app/gui/status_line.h"
#include "app/gui/view_toolbar.h"
#include "app/gui/welcome_page.h"
#include "widgets/panes/cost/cost_pane.h"
#include "widgets/panes/details/details_pane.h"
#include "widgets/panes/gantt/gantt_pane.h"
#include "widgets/panes/graph/graph_pane.h"
#include "widgets/state/task_text.h"
#include "widgets/tables/findings_pane.h"
#include "widgets/tables/selection_pane.h"

#include <QDockWidget>
#include <QDropEvent>
#include <QMenu>
#include <QMessageBox>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QStackedWidget>

namespace npuscope {
namespace {

constexpr int layoutVersion = 3;

Session::Paths localPathsIn(const QMimeData& data) {
    Session::Paths paths;
    for (const QUrl& url : data.urls())
        if (url.isLocalFile())
            paths.emplace_back(url.toLocalFile().toStdString());
    return paths;
}

} // namespace

MainWindow::MainWindow()
    : m_banner(new Banner(this)), m_searchBox(new SearchBox(m_state)), m_gantt(new GanttPane(m_state)) {
    setAcceptDrops(true);
    setDockNestingEnabled(true);
    addToolBar(new ViewToolbar(m_state, m_session, m_searchBox));
    addToolBarBreak();
    addToolBar(m_banner);
    auto* status = new StatusLine(m_state, m_session);
    setStatusBar(status);
    guard({tr("Unsaved Markers"), tr("The markers have not been saved. Save them in a workspace?"),
           [this] { return m_session.hasUnsavedMarkers(); }, [this] { return saveWorkspaceOf(*this, false); }});
    addDocks();
    addFusionDock(*this);
    addCollectiveDocks(*this);
    addFileMenu(*this);
    addNavigateMenu(*this);
    addAnalyzeMenu(*this);
    addKernelMenu(*this);
    addViewMenu(*this);
    addHelpMenu(*this);

    const QSettings saved;
    if (!restoreGeometry(saved.value("geometry").toByteArray())) {
        // A small screen has no room to spare.
        const QSize room = screen()->availableSize();
        resize(QSize(1700, 1050)
                   .boundedTo(room.width() < 1500 ? room - QSize(4, 30) : room * 0.95)
                   .expandedTo({900, 500}));
    }
    resetLayout();
    if (restoreState(saved.value("layout").toByteArray(), layoutVersion))
        m_favoured =
            LayoutPreset{std::clamp(saved.value("favoured").toInt(), 0, std::to_underlying(LayoutPreset::Cost))};
    m_banner->hide();
    m_docks.front().dock->widget()->setFocus();

    connect(status, &StatusLine::noticesRequested, this, [this] { raiseDock("notices"); });
    connect(m_searchBox, &SearchBox::stepped, this, [this] { raiseDock("matches"); });
    connect(m_searchBox, &SearchBox::dismissed, m_gantt, qOverload<>(&QWidget::setFocus));
    connect(&m_session, &Session::failed, this,
            [this](const QString& message) { m_banner->showMessage(Banner::Tone::Error, message); });
    connect(&m_session, &Session::warned, this,
            [this](const QString& message) { m_banner->showMessage(Banner::Tone::Attention, message); });
    connect(&m_session, &Session::inputChanged, this, [this](const QString& name) {
        m_banner->showMessage(Banner::Tone::Attention, tr("%1 has changed on disk.").arg(name), tr("Reload"),
                              [this] { m_session.reload(); });
    });
    connect(&m_session, &Session::opened, this, [this](const Session::Paths& paths) {
        rememberRecent(paths);
        // A long graph's arrows lie screens apart until the runs between them are folded.
        constexpr Ticks longestUnfolded = 100;
        if (const Trace& trace = m_state.view().trace();
            m_favoured == LayoutPreset::Graph && m_session.workspacePath().empty() &&
            trace.edges().count(EdgeKind::Sync) > 1 && trace.span().length() > longestUnfolded)
            m_state.editOptions([](ViewOptions& options) { options.foldsQuietRuns = true; });
        m_gantt->setFocus();
    });
    connect(&m_session, &Session::workspaceChanged, this, &MainWindow::updateTitle);
    m_state.watch(this, Change::Document, [this] { followDocument(); });
    enableRecovery(*this);
    connect(&m_state, &ViewState::changed, this, [this](Changes changes) {
        if (changes == Change::TimeSelection && m_state.view().area)
            raiseDock("selection");
    });
}

// The panes refer to the state, which is a member, and so would go before the base class deletes them.
MainWindow::~MainWindow() {
    m_state.blockSignals(true);
    m_session.blockSignals(true);
    for (const Dock& dock : m_docks)
        delete dock.dock;
    qDeleteAll(findChildren<QToolBar*>(Qt::FindDirectChildrenOnly));
}

bool MainWindow::mayReplaceDocument() {
    return std::ranges::all_of(m_guarded,
                               [this](const UnsavedWork& work) { return work.isKeptBySession || mayLose(work); });
}

void MainWindow::open(const Session::Paths& paths) {
    if (paths.empty() || !mayReplaceDocument())
        return;
    unpackIfSample(paths);
    m_session.open(paths);
}

void MainWindow::guard(UnsavedWork work) {
    m_guarded.push_back(std::move(work));
}

bool MainWindow::mayLose(const UnsavedWork& work) {
    if (!work.exists())
        return true;
    const auto answer =
        QMessageBox::warning(this, work.title, work.question,
                             QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Save);
    if (answer == QMessageBox::Discard)
        work.discard();
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && work.save());
}

bool MainWindow::confirmAbortingExports() {
    const QString activity = m_session.getBackgroundActivity();
    if (activity.isEmpty())
        return true;
    QMessageBox box(QMessageBox::Warning, tr("Export in Progress"),
                    tr("\"%1\" has not finished. Quit and abort it?").arg(activity),
                    QMessageBox::Yes | QMessageBox::Cancel, this);
    box.setTextFormat(Qt::PlainText);
    box.setDefaultButton(QMessageBox::Cancel);
    return box.exec() == QMessageBox::Yes;
}

void MainWindow::closeToRestart() {
    if (close())
        m_handover = m_session.handOver();
}

void MainWindow::resetLayout() {
    const auto dock = [this](std::size_t index) { return m_docks[index].dock; };
    for (const Dock& each : m_docks) {
        each.dock->setFloating(false);
        addDockWidget(Qt::LeftDockWidgetArea, each.dock);
        removeDockWidget(each.dock);
    }
    addDockWidget(Qt::LeftDockWidgetArea, dock(0));
    splitDockWidget(dock(0), dock(1), Qt::Vertical);
    splitDockWidget(dock(1), dock(2), Qt::Horizontal);
    addDockWidget(Qt::RightDockWidgetArea, dock(3));
    auto* summary = findChild<QDockWidget*>("overview");
    addDockWidget(Qt::RightDockWidgetArea, summary);
    splitDockWidget(summary, dock(3), Qt::Vertical);
    for (std::size_t index = 4; index < m_docks.size(); ++index)
        if (dock(index) != summary)
            tabifyDockWidget(dock(QStringList{"markers", "notices"}.contains(dock(index)->objectName()) ? 3 : 2),
                             dock(index));
    for (const Dock& each : m_docks)
        each.dock->show();
    showDocksThatApply();
    dock(2)->raise();
    dock(3)->raise();
    m_layoutBeforeEnlarging.clear();
    shareOutRoom();
}

void MainWindow::shareOutRoom() {
    const auto dock = [this](std::size_t index) { return m_docks[index].dock; };
    const int detailsWidth = width() / 5;
    const int graphWidth = (width() - detailsWidth) * std::array{44, 54, 32}[std::to_underlying(m_favoured)] / 100;
    const int timelineHeight = height() * std::array{56, 32, 38}[std::to_underlying(m_favoured)] / 100;
    resizeDocks({dock(0), dock(3)}, {width() - detailsWidth, detailsWidth}, Qt::Horizontal);
    resizeDocks({dock(1), dock(2)}, {graphWidth, width() - detailsWidth - graphWidth}, Qt::Horizontal);
    for (const QList<QDockWidget*>& column :
         {QList{dock(0), dock(1)}, QList{findChild<QDockWidget*>("overview"), dock(3)}})
        resizeDocks(column, {timelineHeight, height() - timelineHeight}, Qt::Vertical);
}

void MainWindow::toggleEnlarged() {
    if (!m_layoutBeforeEnlarging.isEmpty()) {
        restoreState(std::exchange(m_layoutBeforeEnlarging, {}), layoutVersion);
        return;
    }
    const auto focused =
        std::ranges::find_if(m_docks, [this](const Dock& each) { return each.dock->isAncestorOf(focusWidget()); });
    const QDockWidget* kept = (focused == m_docks.end() ? m_docks.front() : *focused).dock;
    m_layoutBeforeEnlarging = saveState(layoutVersion);
    for (const Dock& each : m_docks)
        if (each.dock != kept && each.dock->objectName() != "details")
            each.dock->hide();
}

QAction* MainWindow::addTraceAction(QMenu* menu, const QString& title, const QString& keys,
                                    const std::function<void()>& act) {
    QAction* action = menu->addAction(title, this, act);
    action->setShortcuts(keys.isEmpty() ? QList<QKeySequence>() : QKeySequence::listFromString(keys));
    m_state.watch(action, Change::Document, [this, action] { action->setEnabled(m_state.isOpen()); });
    return action;
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (localPathsIn(*event->mimeData()).empty())
        return;
    // A move would let the source delete the file.
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

void MainWindow::dropEvent(QDropEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->accept();
    // Any question waits until the drag has ended.
    QMetaObject::invokeMethod(
        this,
        [this, paths = localPathsIn(*event->mimeData()), adds = event->modifiers().testFlag(Qt::ShiftModifier)] {
            adds && !paths.empty() ? m_session.add(paths) : open(paths);
        },
        Qt::QueuedConnection);
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (!confirmAbortingExports() || !std::ranges::all_of(m_guarded, std::bind_front(&MainWindow::mayLose, this)))
        return event->ignore();
    if (!m_layoutBeforeEnlarging.isEmpty())
        toggleEnlarged();
    QSettings saved;
    saved.setValue("geometry", saveGeometry());
    saved.setValue("layout", saveState(layoutVersion));
    saved.setValue("favoured", std::to_underlying(m_favoured));
}

/// Qt makes the docks' tab bars as it needs them, and would rather cut every title short than scroll.
void MainWindow::childEvent(QChildEvent* event) {
    if (auto* tabs = event->polished() ? qobject_cast<QTabBar*>(event->child()) : nullptr)
        tabs->setElideMode(Qt::ElideNone);
    QMainWindow::childEvent(event);
}

void MainWindow::addDocks() {
    auto* welcome = new WelcomePage;
    auto* pages = new QStackedWidget;
    pages->addWidget(welcome);
    pages->addWidget(m_gantt);
    connect(welcome, &WelcomePage::openRequested, this, &MainWindow::open);
    connect(welcome, &WelcomePage::browseRequested, this, [this] { browseForFiles(*this); });
    m_state.watch(welcome, Change::Document, [this, pages, welcome] {
        if (!m_state.isOpen())
            return;
        pages->removeWidget(welcome);
        welcome->deleteLater();
    });

    addDock("timeline", tr("Timeline"), m_gantt, pages);
    addDock("graph", tr("Streams and Events"), new GraphPane(m_state));
    addDock("cost", tr("Cost"), new CostPane(m_state));
    addDock("details", tr("Details"), new DetailsPane(m_state));
    auto* findings = new FindingsPane(m_state);
    addDock("findings", tr("Findings"), findings);
    connect(findings, &FindingsPane::errorsFound, this, [this](const QString& first) {
        m_banner->showMessage(Banner::Tone::Error, first, tr("All Findings"), [this] { raiseDock("findings"); });
    });
    addDock("selection", tr("Selection"), new SelectionPane(m_state));
    addDock("matches", tr("Search"), makeSearchPane(m_state));
    addDock("markers", tr("Markers"), makeMarkerPane(m_state));
    addDock("notices", tr("Notices"), makeNoticePane(m_state));
}

void MainWindow::addDock(const char* name, const QString& title, Pane* pane, QWidget* content) {
    auto* dock = new QDockWidget(title, this);
    dock->setObjectName(name);
    dock->setWidget(content ? content : pane);
    m_docks.push_back({dock, pane});
}

void MainWindow::raiseDock(const char* name) {
    auto* dock = findChild<QDockWidget*>(name);
    dock->show();
    dock->raise();
}

void MainWindow::showDockOnlyFor(const char* name, std::function<bool(const Document&)> appliesTo) {
    std::ranges::find(m_docks, findChild<QDockWidget*>(name), &Dock::dock)->appliesTo = std::move(appliesTo);
}

void MainWindow::showDocksThatApply() {
    for (const Dock& each : m_docks)
        if (each.appliesTo && m_layoutBeforeEnlarging.isEmpty())
            each.dock->setVisible(m_state.isOpen() && each.appliesTo(*m_state.view().document));
}

/// Warnings and errors are put before the user's eyes; notices wait in their pane.
void MainWindow::followDocument() {
    m_banner->hide();
    updateTitle();
    showDocksThatApply();
    if (!m_state.isOpen())
        return;
    // Where there is only order and no time, the user came for the graph; with a kernel, for its rows.
    LayoutPreset favoured = m_state.view().document->kernel ? LayoutPreset::Cost : LayoutPreset::Timeline;
    if (m_state.view().trace().clock().kind == TimeKind::Order)
        favoured = LayoutPreset::Graph;
    if (std::exchange(m_favoured, favoured) != favoured)
        shareOutRoom();
    const auto& entries = m_state.view().document->diagnostics.entries();
    const auto worst = std::ranges::max_element(
        entries, {}, [](const Diagnostic& entry) { return std::pair(entry.severity, entry.impact); });
    if (worst == entries.end() || worst->severity == Severity::Notice)
        return;
    Diagnostic brief = *worst;
    brief.file = std::filesystem::path(brief.file).filename().string();
    m_banner->showMessage(worst->severity == Severity::Error ? Banner::Tone::Error : Banner::Tone::Attention,
                          qText(brief.text()), tr("All Notices"), [this] { raiseDock("notices"); });
}

void MainWindow::updateTitle() {
    QString name;
    if (m_state.isOpen()) {
        // Captures all have the same file names, so the folder is what tells them apart.
        const std::filesystem::path path =
            m_session.workspacePath().empty() ? m_state.view().document->paths.front() : m_session.workspacePath();
        name = qText((path.parent_path().filename() / path.filename()).string()).replace("[*]", "[*][*]") + "[*]";
    }
    setWindowTitle(name.isEmpty() ? QStringLiteral("npuscope[*]") : name + " — npuscope");
    setWindowModified(m_session.hasUnsavedMarkers() || m_session.hasUnsavedKernel());
}

} // namespace npuscope
