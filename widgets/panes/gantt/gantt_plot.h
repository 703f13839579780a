#pragma once

#include "widgets/panes/gantt/gantt_geometry.h"
#include "widgets/state/view_state.h"

class QWidget;

namespace npuscope {

/// A QCustomPlot that shows the Gantt and keeps it up to date. It takes no input: its parent does.
QWidget* makeGanttPlot(ViewState& state, QWidget* parent);

/// The geometry of the Gantt in a widget.
GanttGeometry geometryIn(const QWidget& widget, const View& view);

} // namespace npuscope
