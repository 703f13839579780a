#pragma once

#include "widgets/panes/gantt/gantt_painter.h"

namespace npuscope {

/// Where the pipes of the selected task's kernel are drawn: under its bar, or above it where there is no room.
/// Empty if the view has no `TaskSchedule` for the selection, or the bar is out of sight.
std::optional<QRectF> pipeInsetBox(const View& view, const GanttGeometry& geometry, const Theme& theme);

/// The inset's width stands for the longer of the task and its schedule.
void paintPipeInset(const GanttFrame& frame);

} // namespace npuscope
