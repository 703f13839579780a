#pragma once

#include "widgets/panes/gantt/gantt_painter.h"

namespace npuscope {

/// The shading and the path of the view's `AnalysisOverlay`.
void paintAnalysisOverlay(const GanttFrame& frame);
/// What their colours mean, below the ruler.
void paintOverlayKey(const GanttFrame& frame);

/// Tooltip rows that say why a lane is idle at `time`; empty where it is not shaded.
QString idleCauseRows(const View& view, LaneId lane, Ticks time);

} // namespace npuscope
