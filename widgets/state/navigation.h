#pragma once

#include "widgets/state/view_state.h"

/// The moves that keys and menus make. Each does nothing where it has nothing to act on.
namespace npuscope::navigation {

/// About the task under the pointer, else the selection if it is on screen, else the middle.
void zoom(ViewState& state, double factor);
void pan(ViewState& state, double share);
void zoomTo(ViewState& state, TimeRange range);

/// The run without its stray timestamps; or, if that is on screen already, everything.
void fitAll(ViewState& state);
void fitSelection(ViewState& state);
/// `time` counts from the origin.
void goToTime(ViewState& state, Ticks time);

/// With nothing selected, to the first task in view.
void stepInLane(ViewState& state, bool backwards);
void followEdge(ViewState& state, Direction direction);
void stepToMatch(ViewState& state, bool backwards);

/// Marks the selected area or task, or else the middle of the view.
void markSelection(ViewState& state);
void addMarker(ViewState& state, TimeRange range);

/// Drops the area, or with none the selected task.
void clearSelection(ViewState& state);

/// The selected area's range, else that of the selected task and the one measured to.
std::optional<TimeRange> selectedRange(const View& view);

/// From the end of the earlier task to the start of the later; or, where they overlap, from start to start.
struct Distance {
    TimeRange range;
    bool isOverlap;
};
std::optional<Distance> measuredDistance(const View& view);

} // namespace npuscope::navigation
