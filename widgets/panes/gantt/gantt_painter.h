#pragma once

#include "widgets/panes/gantt/gantt_geometry.h"
#include "widgets/render/picture.h"

namespace npuscope {

/// What each part of a Gantt is painted from.
struct GanttFrame {
    Canvas& canvas;
    const View& view;
    const GanttGeometry& geometry;
};

/// Paints all but the hover outline, over every pixel.
void paintGantt(const GanttFrame& frame);

/// The view's range on all its lanes, with ruler, lane names and legend.
/// Where the rows do not fit, it collapses groups to show every rank, and else says where it stops.
Picture ganttPicture(const View& view, int maxNaturalHeight = longestNaturalSide);

// The parts, each in a file of its own.
void paintLaneHeaders(const GanttFrame& frame);
/// `gridLines` are x positions.
void paintBars(const GanttFrame& frame, std::span<const qreal> gridLines);
void paintArrows(const GanttFrame& frame);
/// Markers, the selected area and task, and the measured distance.
void paintAnnotations(const GanttFrame& frame);

/// Where a marker's label lies, for it to be clicked.
QRectF markerBox(const Marker& marker, const GanttGeometry& geometry, const Theme& theme);

} // namespace npuscope
