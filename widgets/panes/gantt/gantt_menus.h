#pragma once

#include "widgets/state/view_state.h"

#include <QWidget>

class QMenu;

namespace npuscope {

/// The context menu for a point of a Gantt.
void showGanttMenu(ViewState& state, QWidget& gantt, QPoint point);

/// What that menu offers at the selected task, and its group and colour, for those who use no pointer.
void addSelectionActions(QMenu& menu, ViewState& state, QWidget& gantt);

void toggleCollapsed(ViewState& state, GroupId group);
/// These ask in a dialog.
void renameMarker(ViewState& state, std::size_t index, QWidget* parent);
void chooseLegendColour(ViewState& state, QWidget& gantt, QPointF point);

} // namespace npuscope
