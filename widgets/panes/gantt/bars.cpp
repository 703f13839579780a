#include "core/base/parallel.h"
#include "core/base/translation.h"
#include "core/layout/task_labels.h"
#include "widgets/panes/gantt/gantt_painter.h"
#include "widgets/panes/gantt/row_raster.h"

#include <atomic>
#include <format>

namespace npuscope {
namespace {

class BarPainter {
public:
    BarPainter(const GanttFrame& frame, std::span<const qreal> gridLines)
        : m_canvas(frame.canvas),
          m_theme(frame.canvas.theme()),
          m_view(frame.view),
          m_trace(frame.view.trace()),
          m_geometry(frame.geometry),
          m_columns(std::max(1, qRound(m_geometry.bars.right() * m_canvas.scale()) -
                                    qRound(m_geometry.bars.left() * m_canvas.scale()))),
          m_ground(m_columns, m_theme.background.rgb()) {
        for (const qreal x : gridLines)
            if (const int column = qRound((x - m_geometry.bars.left()) * m_canvas.scale());
                column >= 0 && column < m_columns)
                m_ground[column] = mixed(m_theme.background.rgb(), m_theme.line.rgb(), 170);
    }

    void paint() {
        const QRectF& bars = m_geometry.bars;
        m_canvas.setClip(bars);
        const qreal rowsEnd = m_geometry.topOf(m_view.layout->rowCount());
        m_canvas.fillColumns({QPointF(bars.left(), std::min(rowsEnd, bars.bottom())), bars.bottomRight()}, m_ground);
        for (const auto& section : m_geometry.sections()) {
            m_canvas.setClip(section.box & bars);
            for (const Strip& strip : m_view.layout->stripsIn(section.firstRow, section.lastRow))
                paintStrip(strip, std::max(strip.top, section.firstRow),
                           std::min(strip.top + strip.rows, section.lastRow));
            paintQueuedRows();
        }
        if (const QRectF pinned = m_geometry.sections().front().box; !pinned.isEmpty()) {
            m_canvas.setClip(pinned);
            m_canvas.fill({0, pinned.bottom() - 1, pinned.width(), 1}, m_theme.accent);
        }
        if (m_view.layout->strips().empty())
            m_canvas.text(bars, Tr::translate("Every lane is hidden or filtered out."), m_theme.faintText.rgb(),
                          Qt::AlignHCenter);
    }

private:
    struct QueuedRow {
        LaneId lane;
        std::size_t rowInLane;
        std::int64_t row;
    };

    /// An id needs less room than a piece of a name that still says something.
    qreal narrowestLabel() const {
        return (m_view.options.labelBasis == LabelBasis::Name ? 3.0 : 1.2) * m_theme.font.pixelSize();
    }

    QRectF rowBox(std::int64_t row, std::int64_t rows = 1) const {
        return {m_geometry.bars.left(), m_geometry.topOf(row), m_geometry.bars.width(),
                static_cast<qreal>(rows) * m_geometry.rowHeight};
    }

    void paintStrip(const Strip& strip, std::int64_t firstRow, std::int64_t lastRow) {
        if (!strip.lane) {
            paintHeading(strip);
        } else if (m_trace.lane(*strip.lane).kind == LaneKind::Counter) {
            paintCounter(strip);
        } else if (m_trace.content(*strip.lane).tasks.empty()) {
            m_canvas.fillColumns(rowBox(strip.top), m_ground);
        } else {
            for (std::int64_t row = firstRow; row < lastRow; ++row)
                m_queued.push_back({*strip.lane, static_cast<std::size_t>(row - strip.top), row});
        }
    }

    void paintHeading(const Strip& strip) {
        const QRectF box = rowBox(strip.top);
        m_canvas.fill(box, m_theme.panel);
        if (!strip.isCollapsed)
            return;
        std::vector<QRgb> colours;
        for (const float busy : m_view.index->busyProfile(m_view.layout->lanesOf(strip), m_view.viewport, m_columns))
            colours.push_back(mixed(m_theme.panel.rgb(), m_theme.accent.rgb(),
                                    busy > 0 ? 60 + static_cast<unsigned>(170 * busy) : 0));
        m_canvas.fillColumns(box.adjusted(0, 2, 0, -2), colours);
    }

    /// Rows are turned into colours on all cores, and then painted in turn.
    void paintQueuedRows() {
        constexpr std::size_t rowsAtOnce = 128;
        for (const auto rows : m_queued | std::views::chunk(rowsAtOnce)) {
            std::vector<RowRaster::Row> drawn(rows.size());
            const std::size_t workers = std::min<std::size_t>(coreCount(), rows.size() / 8 + 1);
            std::atomic<std::size_t> next = 0;
            parallelFor(workers, [&](std::size_t) {
                RowRaster raster(m_view, m_columns, qRound(narrowestLabel() * m_canvas.scale()),
                                 m_theme.background.rgb());
                for (std::size_t index = next++; index < rows.size(); index = next++) {
                    const QueuedRow& row = rows[index];
                    drawn[index] = raster.draw(row.lane, row.rowInLane,
                                               m_view.options.showsGaps && row.rowInLane == 0 ? groundWithGaps(row.lane)
                                                                                              : m_ground);
                }
            });
            for (const auto& [row, raster] : std::views::zip(rows, drawn))
                paintRow(row, raster);
        }
        m_queued.clear();
    }

    void paintRow(const QueuedRow& queued, const RowRaster::Row& raster) {
        const auto [lane, rowInLane, row] = queued;
        const QRectF whole = rowBox(row);
        const QRectF box = m_geometry.barBox(row);

        m_canvas.fillColumns({whole.topLeft(), box.topRight()}, m_ground);
        m_canvas.fillColumns(box, raster.colours);
        m_canvas.fillColumns({box.bottomLeft(), whole.bottomRight()}, m_ground);

        const qreal unit = 1 / m_canvas.scale();
        // In a tight row, underscores would fall off the bar.
        const qreal lift = box.height() < m_theme.lineHeight() ? 1 : 0;
        const LaneContent& content = m_trace.content(lane);
        if (rowInLane == 0 && content.rowCount() > 1)
            m_canvas.fill({whole.topLeft(), QSizeF(whole.width(), 1)}, m_theme.line);
        const auto taskOf = [&, first = indexOf(m_trace.firstTaskOf(lane))](TaskId id) -> const Task& {
            return content.tasks[indexOf(id) - first];
        };
        for (const auto& [left, right, id, colour] : raster.bars) {
            const QRectF bar(box.left() + left * unit, box.top(), (right - left) * unit, box.height());
            const Task& task = taskOf(id);
            if (!task.counts())
                m_canvas.painter().fillRect(bar, QBrush(m_theme.background, Qt::BDiagPattern));
            const bool isDimmed = m_view.emphasis() && !m_view.emphasis()->contains(id);
            const QRgb ink = isDimmed ? mixed(colour, m_theme.text.rgb(), 90) : textColourOn(colour);
            if (m_view.options.labelBasis == LabelBasis::Name)
                m_canvas.text(bar.adjusted(2, -lift, -2, -lift), m_trace.text(task.name), ink, Qt::AlignHCenter);
            else if (const std::string label = labelOf(m_trace, id, m_view.options.labelBasis);
                     m_canvas.widthOf(label) < bar.width())
                m_canvas.text(bar, label, ink, Qt::AlignHCenter);
        }
        for (const auto& point : raster.points)
            paintPoint({box.left() + (point.left + 0.5) * unit, box.center().y()}, taskOf(point.task).kind,
                       point.colour);
    }

    /// A diamond for a task of no length; in the alarm colour where its length is not known.
    void paintPoint(QPointF centre, TaskKind kind, QRgb colour) {
        const bool isUnknown = kind == TaskKind::BadDuration || kind == TaskKind::Unpriced;
        const QColor fill =
            isUnknown ? m_theme.alarm : QColor(mixed(colour, m_theme.text.rgb(), m_view.emphasis() ? 0 : 70));
        for (int step = -4; step <= 4; ++step)
            m_canvas.fill({centre.x() - 0.5 + std::abs(step) - 4, centre.y() + step - 0.5, 9.0 - 2 * std::abs(step), 1},
                          fill);
    }

    std::vector<QRgb> groundWithGaps(LaneId lane) const {
        std::vector<QRgb> ground = m_ground;
        const auto span = m_trace.content(lane).totals.span;
        if (!span)
            return ground;
        const auto columnOf = [this](Ticks time) {
            return qRound(std::clamp(m_view.viewport.shareOf(time), 0.0, 1.0) * m_columns);
        };
        // Where the top row is free, a lower one may still be busy.
        const std::vector<float> busy = m_trace.content(lane).rowCount() > 1
                                            ? m_view.index->busyProfile({&lane, 1}, m_view.viewport, m_columns)
                                            : std::vector<float>();
        for (int column = columnOf(span->start), end = columnOf(span->end); column < end; ++column)
            if (busy.empty() || busy[column] < 0.5)
                ground[column] = m_theme.gap.rgb();
        return ground;
    }

    /// A value holds until the next, and each column shows the highest and lowest that it covers.
    void paintCounter(const Strip& strip) {
        const QRectF whole = rowBox(strip.top, strip.rows);
        const QRectF box = whole.adjusted(0, 3, 0, -1);
        m_canvas.fillColumns(whole, m_ground);
        const CounterPyramid& counter = m_view.index->counterOf(*strip.lane);
        const ValueRange extremes = *counter.over(m_trace.extent());
        const ValueRange scale = extremes.unitedWith({0, 0});
        const auto yOf = [&](double value) {
            return box.bottom() -
                   (scale.highest > scale.lowest
                        ? (value / 2 - scale.lowest / 2) / (scale.highest / 2 - scale.lowest / 2) * box.height()
                        : 0);
        };
        const QRgb colour = colourOfName(m_trace.lane(*strip.lane).name);

        const int width = qCeil(box.width());
        const auto spanAt = [&](int x) -> std::optional<std::pair<int, int>> {
            const TimeRange times{m_geometry.timeAt(box.left() + x), m_geometry.timeAt(box.left() + x + 1)};
            if (x >= width || times.start > m_trace.extent().end)
                return std::nullopt;
            return counter.over(times).transform(
                [&](ValueRange values) { return std::pair(qRound(yOf(values.highest)), qRound(yOf(values.lowest))); });
        };
        auto span = spanAt(0);
        for (int start = 0, x = 1; x <= width; ++x) {
            const auto next = spanAt(x);
            if (next == span)
                continue;
            if (span) {
                const auto [top, bottom] = *span;
                m_canvas.fill(QRectF(QPointF(box.left() + start, top), QPointF(box.left() + x, yOf(0))).normalized(),
                              mixed(m_theme.background.rgb(), colour, 120));
                m_canvas.fill({QPointF(box.left() + start, top - 1), QPointF(box.left() + x, bottom)},
                              mixed(colour, m_theme.text.rgb(), 60));
            }
            span = next;
            start = x;
        }
        const std::string label = extremes.lowest == extremes.highest
                                      ? std::format("{:g}", extremes.highest)
                                      : Tr::translate("{:g} to {:g}", extremes.lowest, extremes.highest);
        m_canvas.text({box.left() + 4, box.bottom() - m_theme.lineHeight(), box.width(), 1.0 * m_theme.lineHeight()},
                      label, m_theme.text.rgb());
    }

    Canvas& m_canvas;
    const Theme& m_theme;
    const View& m_view;
    const Trace& m_trace;
    const GanttGeometry& m_geometry;
    int m_columns;
    /// The background, with the ruler's lines.
    std::vector<QRgb> m_ground;
    std::vector<QueuedRow> m_queued;
};

} // namespace

void paintBars(const GanttFrame& frame, std::span<const qreal> gridLines) {
    BarPainter(frame, gridLines).paint();
}

} // namespace npuscope
