#pragma once

#include "app/gui/session.h"

#include <QMainWindow>

namespace npuscope {

class Banner;
class GanttPane;
class Pane;
class SearchBox;

/// Holds the shared state, and docks the panes around it. The menus are built in files of their own.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    struct Dock {
        QDockWidget* dock;
        Pane* pane;
        /// Unset for a dock that is always there.
        std::function<bool(const Document&)> appliesTo;
    };

    /// Something that the user is asked to save before it is lost.
    struct UnsavedWork {
        QString title;
        QString question;
        std::function<bool()> exists;
        /// False if it was not saved after all.
        std::function<bool()> save;
        std::function<void()> discard = [] {};
        /// Set where the session asks before it reads anything, so that opening need not.
        bool isKeptBySession = false;
    };

    MainWindow();
    ~MainWindow() override;

    ViewState& state() { return m_state; }
    Session& session() { return m_session; }
    Banner& banner() const { return *m_banner; }
    SearchBox& searchBox() const { return *m_searchBox; }
    GanttPane& gantt() const { return *m_gantt; }
    /// The three main panes first.
    const std::vector<Dock>& docks() const { return m_docks; }

    /// Asks first if work would be lost.
    void open(const Session::Paths& paths);
    /// Asks about the work that the session does not ask about itself. False if the user cancels.
    bool mayReplaceDocument();
    /// Has opening and closing ask about it.
    void guard(UnsavedWork work);
    /// Offers to save it, if it exists. False if the user would rather stay.
    bool mayLose(const UnsavedWork& work);
    void closeToRestart();
    /// Set once the window has closed for a restart.
    const std::optional<Session::Handover>& handover() const { return m_handover; }
    void resetLayout();
    /// Gives the pane that has the focus all the room but that of the details, or takes that back.
    void toggleEnlarged();
    /// While the window is being built. Docks after the first four become tabs beside the cost pane.
    void addDock(const char* name, const QString& title, Pane* pane, QWidget* content = nullptr);
    void raiseDock(const char* name);
    /// Hides a dock while what is open gives it nothing to show.
    void showDockOnlyFor(const char* name, std::function<bool(const Document&)> appliesTo);

    /// An action that is enabled only while a trace is open. `keys` are separated by semicolons.
    QAction* addTraceAction(QMenu* menu, const QString& title, const QString& keys, const std::function<void()>& act);

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    void childEvent(QChildEvent* event) override;

private:
    /// The pane that what is open needs most.
    enum class LayoutPreset { Timeline, Graph, Cost };

    bool confirmAbortingExports();
    void addDocks();
    void shareOutRoom();
    void showDocksThatApply();
    void followDocument();
    void updateTitle();

    ViewState m_state;
    Session m_session{m_state};
    Banner* m_banner;
    SearchBox* m_searchBox;
    GanttPane* m_gantt;
    std::vector<Dock> m_docks;
    std::vector<UnsavedWork> m_guarded;
    std::optional<Session::Handover> m_handover;
    LayoutPreset m_favoured = LayoutPreset::Timeline;
    /// Empty unless a pane is enlarged.
    QByteArray m_layoutBeforeEnlarging;
};

} // namespace npuscope
