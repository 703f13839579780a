#include "widgets/panes/gantt/pipe_inset.h"

#include "core/analysis/costs/task_cost.h"
#include "core/analysis/statistics/trace_summary.h"
#include "core/base/shown_name.h"
#include "core/base/translation.h"
#include "widgets/state/task_text.h"

namespace npuscope {
namespace {

constexpr qreal margin = 4;

qreal lineOf(const Theme& theme) {
    return theme.lineHeight() + 2;
}

qreal gutterOf(const Theme& theme) {
    return textWidth(theme, "MTE2") + 2 * margin;
}

std::string titleOf(const TaskSchedule& schedule, TimeKind kind) {
    const QString ideal =
        (isLowerBound(*schedule.kernel) ? Tr::tr("Ideal cost: at least %1 cycles") : Tr::tr("Ideal cost: %1 cycles"))
            .arg(qText(withThousands(schedule.kernel->trace->span().end)));
    return (schedule.taskCycles > 0
                ? Tr::tr("%1, of %2 %3").arg(ideal, qText(withThousands(schedule.taskCycles)), qText(shownName(kind)))
                : ideal)
        .toStdString();
}

void paintPipe(Canvas& canvas, const Trace& trace, LaneId lane, const QRectF& box, double pixelsPerCycle) {
    canvas.fill(box, canvas.theme().background);
    qreal painted = box.left() - 1;
    for (const Task& task : trace.content(lane).tasks) {
        const std::string_view name = trace.text(task.name);
        const QRectF bar(box.left() + static_cast<double>(task.start) * pixelsPerCycle, box.top(),
                         std::max(1.0, static_cast<double>(task.duration()) * pixelsPerCycle - 1), box.height());
        const bool isUnpriced = task.kind == TaskKind::Unpriced;
        if (name.ends_with("_FLAG") || (!isUnpriced && std::abs(bar.right() - painted) < 1))
            continue;
        painted = bar.right();
        canvas.fill(isUnpriced ? bar.adjusted(0, 0, 1, 0) : bar,
                    isUnpriced ? canvas.theme().alarm : QColor(colourOfName(name)));
        if (const std::string_view label = name.substr(name.starts_with("MOV ") ? 4 : 0);
            bar.width() > canvas.widthOf(label) + margin)
            canvas.text(bar, label, textColourOn(colourOfName(name)), Qt::AlignHCenter);
    }
}

} // namespace

std::optional<QRectF> pipeInsetBox(const View& view, const GanttGeometry& geometry, const Theme& theme) {
    const auto schedule = view.annexes.find<TaskSchedule>();
    const auto bar = schedule && schedule->task == view.selection ? geometry.boxOf(schedule->task) : std::nullopt;
    const QRectF& room = geometry.bars;
    if (!bar || !bar->intersects(room))
        return std::nullopt;
    const QRectF seen = *bar & room;
    const qreal width =
        std::min(room.width(), std::max(seen.width(), 34.0 * theme.font.pixelSize()) + gutterOf(theme) + margin);
    const qreal height = static_cast<qreal>(schedule->kernel->trace->lanes().size() + 1) * lineOf(theme) + 2 * margin;
    const bool fitsBelow = seen.bottom() + 3 + height <= room.bottom() || seen.top() - 3 - height < room.top();
    return QRectF(std::max(room.left(), std::min(seen.left() - gutterOf(theme), room.right() - width)),
                  fitsBelow ? seen.bottom() + 3 : seen.top() - 3 - height, width, height);
}

void paintPipeInset(const GanttFrame& frame) {
    const auto& [canvas, view, geometry] = frame;
    const Theme& theme = canvas.theme();
    const auto box = pipeInsetBox(view, geometry, theme);
    if (!box)
        return;
    const TaskSchedule& schedule = *view.annexes.find<TaskSchedule>();
    const Trace& trace = *schedule.kernel->trace;
    canvas.setClip(geometry.bars);
    canvas.fill(*box, theme.text);
    canvas.fill(box->adjusted(1, 1, -1, -1), theme.panel);
    QRectF line(box->left() + margin, box->top() + margin, box->width() - 2 * margin, lineOf(theme));
    canvas.text(line, titleOf(schedule, view.trace().clock().kind), theme.text.rgb());
    const auto cycles = static_cast<double>(std::max({schedule.taskCycles, trace.span().end, Ticks{1}}));
    for (const LaneId lane : trace.laneIds()) {
        line.translate(0, line.height());
        const std::string_view name = trace.lane(lane).name;
        canvas.text(line, name.substr(name.rfind('-') + 1), theme.faintText.rgb());
        const QRectF bars = line.adjusted(gutterOf(theme) - margin, 1, 0, -1);
        paintPipe(canvas, trace, lane, bars, bars.width() / cycles);
    }
}

} // namespace npuscope
