#include "widgets/state/navigation.h"

#include "core/analysis/selection/neighbors.h"

namespace npuscope::navigation {
namespace {

using Move = ViewState::Move;

std::optional<TimeRange> rangeOf(const View& view, std::optional<TaskId> task) {
    return task && view.trace().laneOf(*task) ? std::optional(view.trace().task(*task).range()) : std::nullopt;
}

/// Of the topmost lane that has one there.
std::optional<TaskId> firstInView(const View& view) {
    const TimeRange range = view.viewport.range();
    for (const LaneId lane : view.layout->shownLanes()) {
        const LaneContent& content = view.trace().content(lane);
        const auto row = content.tasks.empty() ? std::span<const Task>() : content.row(0);
        if (const auto task = std::ranges::lower_bound(row, range.start, {}, &Task::end);
            task != row.end() && task->start <= range.end)
            return view.trace().idOf(lane, *task);
    }
    return std::nullopt;
}

void revealIfAny(ViewState& state, std::optional<TaskId> task) {
    if (task)
        state.reveal(*task);
}

} // namespace

void zoom(ViewState& state, double factor) {
    const View& view = state.view();
    double share = 0.5;
    for (const auto task : {view.selection, view.hover})
        if (const auto range = rangeOf(view, task); range && view.viewport.range().touches(*range))
            share = (std::max(0.0, view.viewport.shareOf(range->start)) +
                     std::min(1.0, view.viewport.shareOf(range->end))) /
                    2;
    state.setViewport(view.viewport.zoomed(factor, share), Move::Gradual);
}

void pan(ViewState& state, double share) {
    state.setViewport(state.view().viewport.panned(share), Move::Gradual);
}

void zoomTo(ViewState& state, TimeRange range) {
    constexpr double margin = 0.05;
    state.setViewport(range.length() > 0 ? Viewport::around(range, margin)
                                         : state.view().viewport.centredOn(range.start),
                      Move::Jump);
}

void fitAll(ViewState& state) {
    if (!state.isOpen())
        return;
    const Trace& trace = state.view().trace();
    const Viewport first = PersistentViewState::initialFor(trace).viewport;
    const bool wantsStraysToo = state.view().viewport == first && trace.extent() != trace.focus();
    state.setViewport(wantsStraysToo ? Viewport::around(trace.extent(), 0.01) : first, Move::Jump);
}

void fitSelection(ViewState& state) {
    if (const auto range = selectedRange(state.view()))
        zoomTo(state, *range);
    if (!state.view().area && state.view().selection)
        Q_EMIT state.changed(Change::Reveal);
}

void goToTime(ViewState& state, Ticks time) {
    const View& view = state.view();
    const Trace& trace = view.trace();
    // With the whole run on screen, centring alone could not move the view.
    const double length = std::min(view.viewport.length(), static_cast<double>(trace.focus().length()) / 20);
    const Ticks target =
        trace.origin() + std::clamp(time, trace.extent().start - trace.origin(), trace.extent().end - trace.origin());
    state.setViewport(Viewport(0, 0, length).centredOn(target), Move::Jump);
}

void stepInLane(ViewState& state, bool backwards) {
    if (const View& view = state.view(); view.selection)
        revealIfAny(state, besideInRow(view.trace(), *view.selection, backwards));
    else
        revealIfAny(state, firstInView(view));
}

void followEdge(ViewState& state, Direction direction) {
    if (const View& view = state.view(); view.selection)
        revealIfAny(state, npuscope::followEdge(view.trace(), *view.selection, direction));
}

void stepToMatch(ViewState& state, bool backwards) {
    const View& view = state.view();
    const auto from = rangeOf(view, view.selection) ? view.selection : std::nullopt;
    if (view.matches)
        revealIfAny(state,
                    nextMember(view.trace(), *view.matches, from, view.viewport.timeAt(backwards ? 1 : 0), backwards));
}

void markSelection(ViewState& state) {
    const Ticks middle = state.view().viewport.timeAt(0.5);
    addMarker(state, selectedRange(state.view()).value_or(TimeRange{middle, middle}));
}

void addMarker(ViewState& state, TimeRange range) {
    state.editMarkers([range](std::vector<Marker>& markers) {
        const QString pattern = range.length() > 0 ? ViewState::tr("Range %1") : ViewState::tr("Marker %1");
        std::string name;
        for (int number = 1; name.empty() || std::ranges::contains(markers, name, &Marker::name); ++number)
            name = pattern.arg(number).toStdString();
        markers.push_back({name, range});
    });
}

void clearSelection(ViewState& state) {
    if (state.view().area)
        state.setArea(std::nullopt);
    else
        state.select(std::nullopt);
}

std::optional<TimeRange> selectedRange(const View& view) {
    if (view.area)
        return view.area->range;
    return rangeOf(view, view.selection).transform([&](TimeRange range) {
        return range.unitedWith(rangeOf(view, view.measuredTo).value_or(range));
    });
}

std::optional<Distance> measuredDistance(const View& view) {
    const auto one = rangeOf(view, view.selection);
    const auto other = rangeOf(view, view.measuredTo);
    if (!one || !other)
        return std::nullopt;
    const auto [earlier, later] = std::ranges::minmax({*one, *other}, {}, &TimeRange::start);
    const bool overlaps = later.start < earlier.end;
    return Distance{{overlaps ? earlier.start : earlier.end, later.start}, overlaps};
}

} // namespace npuscope::navigation
