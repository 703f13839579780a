#include "widgets/panes/gantt/overlay_painter.h"

#include "core/analysis/run/run_analysis.h"
#include "core/analysis/selection/neighbors.h"
#include "core/base/translation.h"
#include "widgets/render/idle_colours.h"
#include "widgets/state/analysis_overlay.h"
#include "widgets/state/task_text.h"

namespace npuscope {
namespace {

constexpr std::size_t mostStepsDrawn = 600;

struct LaneGap {
    TimeRange range;
    std::optional<Ticks> ready;
};

/// The gap that holds `time` before `next`, which is the first task of the lane's top row to start after then.
std::optional<LaneGap> gapBefore(const analysis::RunAnalysis& run, LaneId lane, const Task* next, Ticks time) {
    const Trace& trace = run.trace();
    const LaneContent& content = trace.content(lane);
    const auto row = content.row(0);
    const bool isFirst = next == row.data();
    // A stream that has had no work yet is not waiting for any.
    if (next == row.data() + row.size() || (isFirst ? run.scope.kindOf(lane) > LaneKind::Pipe : next[-1].end > time))
        return std::nullopt;
    const TaskId task = trace.idOf(lane, *next);
    if (run.slack[indexOf(task)] == analysis::noSlack || time < run.scope.span().start ||
        (!isFirst && content.rowCount() > 1 && !gapAt(trace, lane, time)))
        return std::nullopt;
    return LaneGap{TimeRange{isFirst ? INT64_MIN : next[-1].end, next->start}.clippedTo(run.scope.span()),
                   run.readiness.of(task)};
}

bool hasGaps(const analysis::RunAnalysis& run, LaneId lane) {
    return isOnDevice(run.scope.kindOf(lane)) && !run.slack.empty() && !run.trace().content(lane).tasks.empty();
}

/// A band thinner than the bars, so that it cannot be taken for a task. Each column shows the moment at its middle.
void shadeLane(const GanttFrame& frame, const analysis::RunAnalysis& run, LaneId lane, std::int64_t rowOnScreen) {
    const auto& [canvas, view, geometry] = frame;
    const std::array colours{dataWaitColour(canvas.theme()), scheduleWaitColour(canvas.theme()), canvas.theme().gap};
    const QRectF box = geometry.barBox(rowOnScreen);
    const qreal inset = std::floor(box.height() / 3);
    const auto row = run.trace().content(lane).row(0);
    const Task* next = row.data();
    const Task* const end = row.data() + row.size();
    const QColor* shown = nullptr;
    qreal shownFrom = 0;
    for (int column = 0, columns = qCeil(box.width()); column <= columns; ++column) {
        const qreal x = box.left() + column;
        const Ticks time = geometry.timeAt(x + 0.5 - 0.5 / geometry.ticksPerPixel());
        // The next column's task is usually near.
        std::ptrdiff_t reach = 1;
        while (reach < end - next && next[reach - 1].start <= time)
            reach *= 2;
        next = std::ranges::upper_bound(next, next + std::min(reach, end - next), time, {}, &Task::start);
        const QColor* colour = nullptr;
        if (const auto gap = column < columns ? gapBefore(run, lane, next, time) : std::nullopt)
            colour = gap->ready ? &colours[time < *gap->ready ? 0 : 1] : &colours[2];
        if (colour == shown)
            continue;
        if (shown)
            canvas.fill({QPointF(shownFrom, box.top() + inset), QPointF(x, box.bottom() - inset)}, *shown);
        shown = colour;
        shownFrom = x;
    }
}

void shadeIdle(const GanttFrame& frame, const analysis::RunAnalysis& run) {
    for (const auto& section : frame.geometry.sections()) {
        frame.canvas.setClip(section.box & frame.geometry.bars);
        for (const Strip& strip : frame.view.layout->stripsIn(section.firstRow, section.lastRow))
            if (strip.lane && strip.top >= section.firstRow && hasGaps(run, *strip.lane))
                shadeLane(frame, run, *strip.lane, strip.top);
    }
}

/// A line along the foot of each step, and from there to the next: dashed where that edge is inferred.
void paintPath(const GanttFrame& frame, std::span<const analysis::PathStep> steps) {
    const auto& [canvas, view, geometry] = frame;
    const TimeRange range = view.viewport.range();
    const auto startOf = [](const analysis::PathStep& step) { return step.range.start; };
    const std::ptrdiff_t first =
        std::max<std::ptrdiff_t>(0, std::ranges::upper_bound(steps, range.start, {}, startOf) - steps.begin() - 1);
    const std::ptrdiff_t last =
        std::min(std::ssize(steps), std::ranges::upper_bound(steps, range.end, {}, startOf) - steps.begin() + 1);
    const std::ptrdiff_t stride = (last - first) / std::ptrdiff_t{mostStepsDrawn} + 1;

    canvas.setClip(geometry.bars);
    const QRectF reach = geometry.bars.adjusted(-20, -20, 20, 20);
    const auto pointAt = [&](Ticks time, qreal y) {
        return QPointF(std::clamp(geometry.xOf(time), reach.left(), reach.right()),
                       std::clamp(y, reach.top(), reach.bottom()));
    };
    const QColor& colour = canvas.theme().alarm;
    std::optional<QPointF> previous;
    for (std::ptrdiff_t index = first; index < last; index += stride) {
        const analysis::PathStep& step = steps[index];
        const auto row = geometry.rowOf(step.task);
        if (!row) {
            previous.reset();
            continue;
        }
        const qreal y = geometry.barBox(*row).bottom() - 1;
        const QPointF start = pointAt(step.range.start, y);
        const QPointF end = pointAt(step.range.end, y);
        canvas.fill(QRectF(start.x(), start.y() - 1, std::max(1.0, end.x() - start.x()), 3) & geometry.bars, colour);
        if (previous && stride == 1) {
            canvas.painter().setPen(QPen(colour, 1, step.isInferred ? Qt::DashLine : Qt::SolidLine));
            canvas.painter().drawLine(*previous, start);
        }
        previous = end;
    }
}

void paintKey(const GanttFrame& frame, const AnalysisOverlay& overlay) {
    const auto& [canvas, view, geometry] = frame;
    const Theme& theme = canvas.theme();
    std::vector<std::pair<QColor, QString>> entries;
    if (overlay.pathShown != AnalysisOverlay::PathShown::None)
        entries.emplace_back(theme.alarm, overlay.pathShown == AnalysisOverlay::PathShown::Observed
                                              ? Tr::tr("critical path")
                                              : Tr::tr("static path"));
    if (overlay.shadesIdle && overlay.run->readiness.isKnownAnywhere()) {
        entries.emplace_back(dataWaitColour(theme), Tr::tr("waits for a predecessor"));
        entries.emplace_back(scheduleWaitColour(theme), Tr::tr("waits for the scheduler"));
    }
    if (overlay.shadesIdle && (overlay.run->idle.sum.unknown > 0 || !overlay.run->overlap.empty()))
        entries.emplace_back(theme.gap, Tr::tr("cause unknown"));
    canvas.setClip(geometry.markerStrip);
    qreal right = geometry.markerStrip.right();
    for (const auto& [colour, text] : entries | std::views::reverse) {
        const std::string label = text.toStdString();
        QRectF box = geometry.markerStrip;
        box.setRight(right);
        box.setLeft(right -= canvas.widthOf(label) + 30);
        if (right < geometry.markerStrip.left())
            break;
        canvas.fill(box.adjusted(-4, 0, 0, -1), theme.panel);
        canvas.fill({box.left(), box.center().y() - 2, 14, 4}, colour);
        canvas.text(box.adjusted(18, 0, 0, 0), label, theme.faintText.rgb());
    }
}

} // namespace

void paintAnalysisOverlay(const GanttFrame& frame) {
    const auto overlay = frame.view.annexes.find<AnalysisOverlay>();
    if (!overlay)
        return;
    if (overlay->shadesIdle)
        shadeIdle(frame, *overlay->run);
    if (const analysis::Path* path = overlay->path())
        paintPath(frame, path->steps);
}

void paintOverlayKey(const GanttFrame& frame) {
    if (const auto overlay = frame.view.annexes.find<AnalysisOverlay>())
        paintKey(frame, *overlay);
}

QString idleCauseRows(const View& view, LaneId lane, Ticks time) {
    const auto overlay = view.annexes.find<AnalysisOverlay>();
    if (!overlay || !overlay->shadesIdle || !hasGaps(*overlay->run, lane))
        return {};
    const auto row = view.trace().content(lane).row(0);
    const auto gap =
        gapBefore(*overlay->run, lane, std::to_address(std::ranges::upper_bound(row, time, {}, &Task::start)), time);
    if (!gap)
        return {};
    const auto split = analysis::IdleSplit::of(gap->range, gap->ready);
    const auto rowOf = [&](const QString& label, Ticks length) {
        return fieldRow(label, qText(view.format().exact(length)));
    };
    return rowOf(Tr::tr("Length"), split.total) +
           (gap->ready ? rowOf(Tr::tr("For a predecessor"), split.predecessor) +
                             rowOf(Tr::tr("For the scheduler"), split.schedule)
                       : fieldRow(Tr::tr("Cause"), Tr::tr("unknown: no edge leads to the next task")));
}

} // namespace npuscope
