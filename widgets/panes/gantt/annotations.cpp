#include "core/base/translation.h"
#include "widgets/panes/gantt/gantt_painter.h"
#include "widgets/state/navigation.h"

#include <QPainterPath>

namespace npuscope {
namespace {

QColor translucent(QColor colour, int alpha) {
    colour.setAlpha(alpha);
    return colour;
}

void paintVerticals(const GanttFrame& frame, TimeRange range, const QColor& colour) {
    const GanttGeometry& geometry = frame.geometry;
    for (const Ticks time : {range.start, range.end})
        if (const qreal x = geometry.xOf(time); x >= geometry.bars.left() && x < geometry.bars.right())
            frame.canvas.fill({QPointF(x, geometry.markerStrip.top()), QPointF(x + 1, geometry.bars.bottom())}, colour);
}

/// A length between arrows, in the marker strip.
void paintSpan(const GanttFrame& frame, TimeRange range, const std::string& label) {
    const auto& [canvas, view, geometry] = frame;
    const QRectF& strip = geometry.markerStrip;
    const Theme& theme = canvas.theme();
    if (!view.viewport.range().touches(range))
        return;
    paintVerticals(frame, range, theme.accent);
    const qreal left = std::max(geometry.xOf(range.start), strip.left());
    const qreal right = std::min(geometry.xOf(range.end), strip.right());
    const qreal y = std::floor(strip.center().y()) + 0.5;
    QRectF box(0, strip.top() + 1, canvas.widthOf(label) + 10, strip.height() - 3);
    box.moveLeft(right + box.width() + 4 < strip.right() ? right + 4 : left - 4 - box.width());
    if (right - left > box.width() + 24) {
        box.moveCenter({(left + right) / 2, box.center().y()});
        for (const qreal end : {left + 1, right}) {
            QPainterPath path({box.center().x(), y});
            path.lineTo(end, y);
            drawArrow(canvas.painter(), path, QPen(theme.accent, 1));
        }
    }
    canvas.fill(box, theme.accent);
    canvas.text(box, label, textColourOn(theme.accent.rgb()), Qt::AlignHCenter);
}

void dimOutside(const GanttFrame& frame, const TimeSelection& area) {
    const auto& [canvas, view, geometry] = frame;
    const QColor veil = translucent(canvas.theme().background, 165);
    const qreal left = std::clamp(geometry.xOf(area.range.start), geometry.bars.left(), geometry.bars.right());
    const qreal right = std::clamp(geometry.xOf(area.range.end), left, geometry.bars.right());
    canvas.fill({geometry.bars.topLeft(), QPointF(left, geometry.bars.bottom())}, veil);
    canvas.fill({QPointF(right, geometry.bars.top()), geometry.bars.bottomRight()}, veil);
    if (area.lanes.size() == view.layout->shownLanes().size())
        return;
    std::vector<bool> isInside(view.trace().lanes().size());
    for (const LaneId lane : area.lanes)
        isInside[indexOf(lane)] = true;
    for (const auto& section : geometry.sections())
        for (const Strip& strip : view.layout->stripsIn(section.firstRow, section.lastRow))
            if (!isInside[indexOf(view.layout->lanesOf(strip).front())])
                canvas.fill(QRectF(left, geometry.topOf(strip.top), right - left,
                                   static_cast<qreal>(strip.rows) * geometry.rowHeight) &
                                section.box,
                            veil);
}

void paintMarker(const GanttFrame& frame, const Marker& marker) {
    const auto& [canvas, view, geometry] = frame;
    const QColor& colour = canvas.theme().marker;
    if (!view.viewport.range().touches(marker.range))
        return;
    const QRectF reach(QPointF(geometry.xOf(marker.range.start), geometry.markerStrip.top() + 1),
                       QPointF(geometry.xOf(marker.range.end), geometry.markerStrip.bottom() - 2));
    canvas.fill(reach & geometry.markerStrip, translucent(colour, 70));
    paintVerticals(frame, marker.range, translucent(colour, 190));
    const QRectF box = markerBox(marker, geometry, canvas.theme());
    canvas.fill(box, colour);
    canvas.text(box.adjusted(3, 0, -3, 0), marker.name, textColourOn(colour.rgb()));
}

void outline(const GanttFrame& frame, std::optional<TaskId> task) {
    const auto& [canvas, view, geometry] = frame;
    const auto row = task ? geometry.rowOf(*task) : std::nullopt;
    for (const auto& section : geometry.sections()) {
        if (!row || *row < section.firstRow || *row >= section.lastRow)
            continue;
        canvas.setClip(section.box & geometry.bars);
        const QRectF box = geometry.boxOf(*task)->adjusted(-1, 0, 1, 0) & geometry.bars.adjusted(-2, -2, 2, 2);
        canvas.painter().setPen(QPen(canvas.theme().text, 2, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
        canvas.painter().setBrush(Qt::NoBrush);
        if (!box.isEmpty())
            canvas.painter().drawRect(box);
    }
}

} // namespace

QRectF markerBox(const Marker& marker, const GanttGeometry& geometry, const Theme& theme) {
    const QRectF& strip = geometry.markerStrip;
    const qreal width = std::min(textWidth(theme, marker.name) + 6, 16.0 * theme.font.pixelSize());
    return {std::max(strip.left(), std::min(geometry.xOf(marker.range.start), strip.right() - width)), strip.top() + 1,
            width, strip.height() - 3};
}

void paintAnnotations(const GanttFrame& frame) {
    const auto& [canvas, view, geometry] = frame;
    canvas.setClip(geometry.bars | geometry.markerStrip);
    if (view.area)
        dimOutside(frame, *view.area);
    for (const Marker& marker : view.markers)
        paintMarker(frame, marker);
    if (view.area)
        paintSpan(frame, view.area->range, view.format().exact(view.area->range.length()));
    if (const auto distance = navigation::measuredDistance(view)) {
        const QString pattern = distance->isOverlap ? Tr::tr("%1 from start to start") : Tr::tr("%1 apart");
        paintSpan(frame, distance->range,
                  pattern.arg(QString::fromStdString(view.format().exact(distance->range.length()))).toStdString());
    }
    outline(frame, view.selection);
    outline(frame, view.measuredTo);
}

} // namespace npuscope
