#pragma once

#include "widgets/state/latest_job.h"
#include "widgets/state/view.h"

#include <QElapsedTimer>
#include <QObject>

namespace npuscope {

enum class Change {
    /// A new document comes with every other change.
    Document = 1 << 0,
    Viewport = 1 << 1,
    Scroll = 1 << 2,
    Selection = 1 << 3,
    Hover = 1 << 4,
    TimeSelection = 1 << 5,
    Lanes = 1 << 6,
    Options = 1 << 7,
    Colours = 1 << 8,
    /// The query, its matches, or the spotlight.
    Search = 1 << 9,
    Markers = 1 << 10,
    Settings = 1 << 11,
    Annexes = 1 << 12,
    /// Nothing changed, but the selection is to be brought on screen.
    Reveal = 1 << 13,
    Everything = (1 << 13) - 1,
};
Q_DECLARE_FLAGS(Changes, Change)
Q_DECLARE_OPERATORS_FOR_FLAGS(Changes)

/// The one thing that panes share. They read `view()`, call the setters, and never know each other.
/// A setter that changes nothing signals nothing, which ends every loop. With nothing open, setters do nothing.
class ViewState : public QObject {
    Q_OBJECT

public:
    /// A run of small moves is one step in the zoom history; each jump is a step of its own.
    enum class Move { Gradual, Jump };

    enum class Zoom { Keep, IfTooSmall };

    const View& view() const { return m_view; }
    bool isOpen() const { return m_view.document != nullptr; }
    /// Calls `react` now, and after each change of one of these kinds for as long as `receiver` lives.
    void watch(QObject* receiver, Changes kinds, const std::function<void()>& react) const;

    void show(View view);
    /// The open document's; or, with none, those that the next will get.
    const Settings& settings() const { return isOpen() ? m_view.document->settings : m_idleSettings; }
    void setIdleSettings(Settings settings);

    void setViewport(const Viewport& viewport, Move move);
    bool canGoBack() const { return !m_earlier.empty(); }
    bool canGoForward() const { return !m_later.empty(); }
    void goBack() { travel(m_earlier, m_later); }
    void goForward() { travel(m_later, m_earlier); }
    void setScroll(double rows);

    void select(std::optional<TaskId> task);
    /// Selects the task, and brings it on screen in every pane.
    void reveal(TaskId task, Zoom zoom = Zoom::IfTooSmall);
    void setHover(std::optional<TaskId> task);
    void measureTo(std::optional<TaskId> task);
    void setArea(std::optional<TimeSelection> area);

    void arrangeLanes(const std::function<void(LaneArrangement&)>& edit);
    void editOptions(const std::function<void(ViewOptions&)>& edit);
    void editMarkers(const std::function<void(std::vector<Marker>&)>& edit);

    /// The matches follow when they are found.
    void search(const SearchQuery& query);
    bool isSearching() const { return m_searchJob.isRunning(); }
    /// Dims all tasks but those of this name, until something else is selected.
    void spotlight(StringId name);
    /// The same for any tasks; none ends it.
    void spotlight(std::span<const TaskId> tasks);

    /// Null takes it away.
    template <class T>
    void annotate(std::shared_ptr<T> value) {
        Annexes annexes = m_view.annexes;
        annexes.put(std::move(value));
        setAnnexes(std::move(annexes));
    }

Q_SIGNALS:
    void changed(npuscope::Changes kinds);

private:
    template <class T>
    void set(T& field, T value, Changes kinds);
    void setAnnexes(Annexes annexes);
    void travel(std::vector<Viewport>& from, std::vector<Viewport>& to);

    View m_view;
    Settings m_idleSettings;
    std::vector<Viewport> m_earlier;
    std::vector<Viewport> m_later;
    QElapsedTimer m_sinceGradualMove;
    LatestJob m_colourJob;
    LatestJob m_searchJob;
    LatestJob m_spotlightJob;
};

} // namespace npuscope
