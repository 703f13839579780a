#include "widgets/panes/gantt/gantt_tooltip.h"

#include "core/analysis/selection/neighbors.h"
#include "core/analysis/statistics/trace_summary.h"
#include "core/base/shown_name.h"
#include "core/base/text.h"
#include "core/base/translation.h"
#include "widgets/panes/gantt/gantt_plot.h"
#include "widgets/panes/gantt/legend.h"
#include "widgets/panes/gantt/overlay_painter.h"
#include "widgets/state/task_text.h"

namespace npuscope {
namespace {

QString laneTooltip(const View& view, LaneId lane) {
    const Trace& trace = view.trace();
    const LaneContent& content = trace.content(lane);
    QString rows = fieldRow(Tr::tr("Kind"), qText(shownName(trace.lane(lane).kind)));
    if (!content.samples.empty())
        return tooltipOf(trace.pathOf(lane),
                         rows + fieldRow(Tr::tr("Samples"), qText(withThousands(std::ssize(content.samples)))));
    rows += fieldRow(Tr::tr("Tasks"), qText(withThousands(static_cast<std::int64_t>(content.totals.tasks))));
    if (const auto share = utilisationOf(trace, lane))
        rows += fieldRow(Tr::tr("Busy"), Tr::tr("%1, or %2% of the run's %3")
                                             .arg(qText(view.format().brief(content.totals.busy)),
                                                  QString::number(100 * *share, 'f', 1),
                                                  qText(view.format().brief(trace.focus().length()))));
    return tooltipOf(trace.pathOf(lane), rows);
}

QString idleTooltip(const View& view, LaneId lane, Ticks time) {
    const Trace& trace = view.trace();
    const TimeFormat format = view.format();
    if (const auto values = view.index->counterOf(lane).over({time, time}))
        return tooltipOf(trace.lane(lane).name, fieldRow(Tr::tr("Value"), qText(toText(values->highest))) +
                                                    fieldRow(Tr::tr("At"), qText(format.timeAt(time))));
    if (const QString causes = idleCauseRows(view, lane, time); !causes.isEmpty())
        return tooltipOf(Tr::tr("Idle").toStdString(), fieldRow(Tr::tr("Lane"), escaped(trace.pathOf(lane))) + causes);
    const auto gap = gapAt(trace, lane, time);
    if (!gap || !view.options.showsGaps)
        return {};
    return tooltipOf(Tr::tr("Gap").toStdString(), fieldRow(Tr::tr("Lane"), escaped(trace.pathOf(lane))) +
                                                      fieldRow(Tr::tr("Start"), qText(format.timeAt(gap->start))) +
                                                      fieldRow(Tr::tr("Length"), qText(format.exact(gap->length()))));
}

} // namespace

QString ganttTooltip(const QWidget& gantt, const View& view, QPointF point) {
    const GanttGeometry geometry = geometryIn(gantt, view);
    if (const auto task = geometry.taskAt(point))
        return taskTooltip(view, *task);
    if (const auto hit = geometry.hitAt(point.y()); hit && hit->strip->lane)
        return geometry.headers.contains(point) ? laneTooltip(view, *hit->strip->lane)
                                                : idleTooltip(view, *hit->strip->lane, geometry.timeAt(point.x()));
    if (const auto index = markerAt(gantt, view, point)) {
        const auto& [name, range] = view.markers[*index];
        return tooltipOf(name, fieldRow(Tr::tr("At"), qText(view.format().timeAt(range.start))) +
                                   (range.length() > 0
                                        ? fieldRow(Tr::tr("Length"), qText(view.format().exact(range.length())))
                                        : QString()));
    }
    const Colouring::Entry* entry = legendEntryAt(gantt, view, point);
    return entry ? tooltipOf(entry->label, fieldRow(Tr::tr("Click to change its colour"), {})) : QString();
}

std::optional<std::size_t> markerAt(const QWidget& gantt, const View& view, QPointF point) {
    const GanttGeometry geometry = geometryIn(gantt, view);
    const Theme theme = Theme::of(gantt.palette(), gantt.font());
    for (const auto [index, marker] : view.markers | std::views::enumerate | std::views::reverse)
        if (view.viewport.range().touches(marker.range) && markerBox(marker, geometry, theme).contains(point))
            return index;
    return std::nullopt;
}

const Colouring::Entry* legendEntryAt(const QWidget& gantt, const View& view, QPointF point) {
    const QRectF box = geometryIn(gantt, view).legend;
    return box.contains(point) ? Legend(view, box, Theme::of(gantt.palette(), gantt.font())).entryAt(point) : nullptr;
}

} // namespace npuscope
