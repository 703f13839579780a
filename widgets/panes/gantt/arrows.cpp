#include "core/analysis/selection/neighbors.h"
#include "core/base/text.h"
#include "core/base/translation.h"
#include "widgets/panes/gantt/gantt_painter.h"
#include "widgets/render/edge_style.h"

#include <QPainterPath>

#include <set>

namespace npuscope {
namespace {

constexpr std::size_t mostSelectionArrows = 150;
constexpr std::size_t mostThinnedArrows = 120;
constexpr std::size_t edgesSampledPerRow = 64;
/// Thinning keeps one arrow for each cell of this size that arrows leave from or arrive in.
constexpr QSizeF thinningCell(70, 60);

std::optional<QLineF> endsOf(const GanttFrame& frame, TaskId from, TaskId to, EdgeKind kind) {
    const auto source = frame.geometry.boxOf(from);
    const auto target = frame.geometry.boxOf(to);
    if (!source || !target)
        return std::nullopt;
    // A call launches work before it returns, and a wait is released as it ends.
    const bool leavesFromStart =
        kind == EdgeKind::Launch || (kind == EdgeKind::Flow && source->right() > target->left() + 1);
    const bool arrivesAtEnd = kind == EdgeKind::Sync && target->left() < source->right() - 1;
    const QRectF reach = frame.geometry.bars.adjusted(0, -3000, 0, 3000);
    const auto point = [&](qreal x, const QRectF& box) {
        return QPointF(x, std::clamp(box.center().y(), reach.top(), reach.bottom()));
    };
    return QLineF(point(leavesFromStart ? source->left() : source->right(), *source),
                  point(arrivesAtEnd ? target->right() : target->left(), *target));
}

void drawBetween(QPainter& painter, const QLineF& ends, const QPen& pen) {
    const qreal bend = std::clamp(std::abs(ends.dx()) / 2, 10.0, 60.0);
    QPainterPath path(ends.p1());
    path.cubicTo(ends.p1() + QPointF(bend, 0), ends.p2() - QPointF(bend, 0), ends.p2());
    drawArrow(painter, path, pen);
}

/// An even sample of the edges of one kind that leave the tasks on screen.
std::vector<const Edge*> sampleVisibleEdges(const GanttFrame& frame, EdgeKind kind, bool& leftSomeOut) {
    const Trace& trace = frame.view.trace();
    std::vector<const Edge*> sample;
    for (const auto& section : frame.geometry.sections()) {
        for (const Strip& strip : frame.view.layout->stripsIn(section.firstRow, section.lastRow)) {
            const auto rowCount = static_cast<std::int64_t>(strip.lane ? trace.content(*strip.lane).rowCount() : 0);
            for (auto row = std::max<std::int64_t>(0, section.firstRow - strip.top);
                 row < std::min(rowCount, section.lastRow - strip.top); ++row) {
                const auto tasks = tasksNear(trace.content(*strip.lane).row(row), frame.view.viewport.range());
                if (tasks.empty())
                    continue;
                const TaskId first = trace.idOf(*strip.lane, tasks.front());
                const auto edges = trace.edges().from(first, idAt<TaskId>(indexOf(first) + tasks.size()));
                leftSomeOut |= edges.size() > edgesSampledPerRow;
                for (const auto run : edges | std::views::chunk(edges.size() / (edgesSampledPerRow + 1) + 1)) {
                    const auto candidates = run | std::views::take(8);
                    if (const auto edge = std::ranges::find(candidates, kind, &Edge::kind); edge != candidates.end())
                        sample.push_back(&*edge);
                }
            }
        }
    }
    return sample;
}

void paintAllOfKind(const GanttFrame& frame, EdgeKind kind) {
    const auto& [canvas, view, geometry] = frame;
    bool isThinned = false;
    const std::vector<const Edge*> sample = sampleVisibleEdges(frame, kind, isThinned);
    std::vector<std::pair<QLineF, const Edge*>> arrows;
    std::set<std::tuple<bool, int, int>> takenCells;
    const auto cellOf = [](bool isHead, QPointF point) {
        return std::tuple(isHead, qFloor(point.x() / thinningCell.width()), qFloor(point.y() / thinningCell.height()));
    };
    for (const Edge* edge : sample) {
        const auto ends = endsOf(frame, edge->from, edge->to, kind);
        if (!ends)
            continue;
        const std::array cells{cellOf(false, ends->p1()), cellOf(true, ends->p2())};
        if (sample.size() > mostThinnedArrows / 2 && (takenCells.contains(cells[0]) || takenCells.contains(cells[1]))) {
            isThinned = true;
            continue;
        }
        takenCells.insert_range(cells);
        arrows.emplace_back(*ends, edge);
    }
    isThinned |= arrows.size() > mostThinnedArrows;
    canvas.painter().setOpacity(0.55);
    for (const auto& [ends, edge] : arrows | std::views::stride(arrows.size() / (mostThinnedArrows + 1) + 1))
        drawBetween(canvas.painter(), ends, penForEdge(kind, edge->certainty, canvas.theme()));
    canvas.painter().setOpacity(1);
    if (!isThinned)
        return;
    const std::string note = Tr::translate("Arrows are thinned; zoom in for all");
    const QSizeF size(canvas.widthOf(note) + 12, canvas.theme().lineHeight() + 4);
    const QRectF box(geometry.bars.bottomRight() - QPointF(size.width(), size.height()), size);
    canvas.fill(box, canvas.theme().panel);
    canvas.text(box, note, canvas.theme().faintText.rgb(), Qt::AlignHCenter);
}

} // namespace

void paintArrows(const GanttFrame& frame) {
    const auto& [canvas, view, geometry] = frame;
    canvas.setClip(geometry.bars);
    if (view.options.allArrows)
        paintAllOfKind(frame, *view.options.allArrows);
    if (!view.selection)
        return;
    const std::vector<Link> links =
        linksAround(view.trace(), *view.selection, view.options.arrowDepth, mostSelectionArrows);
    // Qt draws lines of one pixel many times faster than wider ones.
    const qreal width = links.size() <= 12 ? 1.4 : 1;
    for (const auto& [from, to, edge] : links)
        if (const auto ends = endsOf(frame, from, to, edge->kind))
            drawBetween(canvas.painter(), *ends, penForEdge(edge->kind, edge->certainty, canvas.theme(), width));
}

} // namespace npuscope
