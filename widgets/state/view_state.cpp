#include "widgets/state/view_state.h"

#include "widgets/state/discard.h"
#include "widgets/state/viewport_bounds.h"

namespace npuscope {

template <class T>
void ViewState::set(T& field, T value, Changes kinds) {
    if (!isOpen() || field == value)
        return;
    field = std::move(value);
    Q_EMIT changed(kinds);
}

void ViewState::watch(QObject* receiver, Changes kinds, const std::function<void()>& react) const {
    connect(this, &ViewState::changed, receiver, [kinds, react](Changes changes) {
        if (changes & kinds)
            react();
    });
    if (kinds != Change::Reveal)
        react();
}

void ViewState::show(View view) {
    for (LatestJob* job : {&m_colourJob, &m_searchJob, &m_spotlightJob})
        job->cancel();
    m_earlier.clear();
    m_later.clear();
    m_sinceGradualMove.invalidate();
    View before = std::exchange(m_view, std::move(view));
    Q_EMIT changed(Change::Everything);
    discard(std::move(before));
}

void ViewState::setIdleSettings(Settings settings) {
    m_idleSettings = std::move(settings);
    Q_EMIT changed(Change::Settings);
}

void ViewState::setViewport(const Viewport& viewport, Move move) {
    constexpr int pauseBetweenSteps = 600;
    if (!isOpen())
        return;
    const auto bounds = m_view.annexes.find<ViewportBounds>();
    const Viewport kept = viewport.keptWithin(bounds ? bounds->range : m_view.trace().extent());
    if (kept == m_view.viewport)
        return;
    if (move == Move::Jump || !m_sinceGradualMove.isValid() || m_sinceGradualMove.hasExpired(pauseBetweenSteps))
        m_earlier.push_back(m_view.viewport);
    move == Move::Gradual ? m_sinceGradualMove.start() : m_sinceGradualMove.invalidate();
    m_later.clear();
    set(m_view.viewport, kept, Change::Viewport);
}

void ViewState::travel(std::vector<Viewport>& from, std::vector<Viewport>& to) {
    if (from.empty())
        return;
    to.push_back(std::exchange(m_view.viewport, from.back()));
    from.pop_back();
    m_sinceGradualMove.invalidate();
    Q_EMIT changed(Change::Viewport);
}

void ViewState::setScroll(double rows) {
    set(m_view.scroll, std::max(0.0, rows), Change::Scroll);
}

void ViewState::select(std::optional<TaskId> task) {
    m_spotlightJob.cancel();
    set(m_view.spotlight, {}, Change::Search);
    measureTo(std::nullopt);
    set(m_view.selection, task, Change::Selection);
}

void ViewState::reveal(TaskId task, Zoom zoom) {
    select(task);
    if (const auto lane = m_view.trace().laneOf(task)) {
        arrangeLanes([&](LaneArrangement& lanes) { exposeLane(m_view.trace(), *lane, lanes); });
        // A task that would be under a pixel or so is made a fiftieth of the view.
        const TimeRange range = m_view.trace().task(task).range();
        const auto length = static_cast<double>(range.length());
        const Viewport& viewport = m_view.viewport;
        if (zoom == Zoom::IfTooSmall && length > 0 && length < viewport.length() / 1000)
            setViewport(Viewport::around(range, 25), Move::Jump);
        else if (viewport.shareOf(range.end) < 0.01 || viewport.shareOf(range.start) > 0.99)
            setViewport(
                viewport.centredOn(range.start + static_cast<Ticks>(std::min(length / 2, viewport.length() / 4))),
                Move::Jump);
    }
    Q_EMIT changed(Change::Reveal);
}

void ViewState::setHover(std::optional<TaskId> task) {
    set(m_view.hover, task, Change::Hover);
}

void ViewState::measureTo(std::optional<TaskId> task) {
    set(m_view.measuredTo, task, Change::Selection);
}

void ViewState::setArea(std::optional<TimeSelection> area) {
    set(m_view.area, std::move(area), Change::TimeSelection);
}

void ViewState::arrangeLanes(const std::function<void(LaneArrangement&)>& edit) {
    if (!isOpen())
        return;
    LaneArrangement lanes = m_view.lanes;
    edit(lanes);
    if (lanes != m_view.lanes)
        m_view.layout = std::make_shared<LaneLayout>(m_view.trace(), lanes);
    set(m_view.lanes, std::move(lanes), Change::Lanes);
}

void ViewState::editOptions(const std::function<void(ViewOptions&)>& edit) {
    const ViewOptions before = m_view.options;
    ViewOptions options = before;
    edit(options);
    set(m_view.options, options, Change::Options);
    const bool legendHasTimes = options.colourBasis.kind == ColourBasis::Kind::Duration;
    if (isOpen() && (options.colourBasis != before.colourBasis || options.colours != before.colours ||
                     (legendHasTimes && options.unit != before.unit)))
        m_colourJob.start(
            [view = m_view](const JobContext& job) {
                return std::make_shared<const Colouring>(view.trace(), view.options, view.format(), job);
            },
            [this](std::shared_ptr<const Colouring> colouring) {
                set(m_view.colouring, std::move(colouring), Change::Colours);
            });
}

void ViewState::editMarkers(const std::function<void(std::vector<Marker>&)>& edit) {
    std::vector<Marker> markers = m_view.markers;
    edit(markers);
    std::ranges::stable_sort(markers, {}, [](const Marker& marker) { return marker.range.start; });
    set(m_view.markers, std::move(markers), Change::Markers);
}

void ViewState::search(const SearchQuery& query) {
    if (!isOpen() || query == m_view.query)
        return;
    m_view.query = query;
    m_view.spotlight.reset();
    m_view.searchError.clear();
    if (query.text.empty()) {
        m_searchJob.cancel();
        m_view.matches.reset();
    } else {
        m_searchJob.start(
            [trace = m_view.document->trace, query](const JobContext& job) { return searchTasks(*trace, query, job); },
            [this](Result<TaskSet> matches) {
                m_view.searchError = matches ? "" : matches.error().message;
                m_view.matches = matches ? std::make_shared<TaskSet>(std::move(*matches)) : nullptr;
                Q_EMIT changed(Change::Search);
            });
    }
    Q_EMIT changed(Change::Search);
}

void ViewState::spotlight(StringId name) {
    m_spotlightJob.start(
        [trace = m_view.document->trace, name](const JobContext&) {
            return std::make_shared<const TaskSet>(tasksNamed(*trace, name));
        },
        [this](std::shared_ptr<const TaskSet> tasks) { set(m_view.spotlight, std::move(tasks), Change::Search); });
}

void ViewState::spotlight(std::span<const TaskId> tasks) {
    if (!isOpen())
        return;
    m_spotlightJob.cancel();
    std::vector<std::uint8_t> isMember(tasks.empty() ? 0 : m_view.trace().taskCount());
    for (const TaskId task : tasks)
        isMember[indexOf(task)] = 1;
    set(m_view.spotlight, tasks.empty() ? nullptr : std::make_shared<const TaskSet>(isMember), Change::Search);
}

void ViewState::setAnnexes(Annexes annexes) {
    set(m_view.annexes, std::move(annexes), Change::Annexes);
}

} // namespace npuscope
