#pragma once

#include "widgets/state/view.h"

#include <QWidget>

namespace npuscope {

/// What lies under a point of a Gantt, as HTML: a task, a gap, a counter, a lane, a marker or a legend entry.
QString ganttTooltip(const QWidget& gantt, const View& view, QPointF point);

/// The index of the marker whose label is there.
std::optional<std::size_t> markerAt(const QWidget& gantt, const View& view, QPointF point);

const Colouring::Entry* legendEntryAt(const QWidget& gantt, const View& view, QPointF point);

} // namespace npuscope
