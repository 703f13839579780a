#include "core/analysis/statistics/trace_summary.h"
#include "core/base/text.h"
#include "core/base/translation.h"
#include "widgets/panes/gantt/gantt_painter.h"

#include <format>

namespace npuscope {
namespace {

constexpr qreal indent = 10;
constexpr qreal padding = 6;

std::string briefCount(std::uint64_t count) {
    if (count < 100'000)
        return withThousands(static_cast<std::int64_t>(count));
    return count < 1'000'000 ? std::format("{}k", count / 1000)
                             : std::format("{:.1f}M", static_cast<double>(count) / 1e6);
}

std::string percentText(double share) {
    return share > 0 && share < 0.005 ? "<1%" : std::format("{:.0f}%", 100 * share);
}

class HeaderPainter {
public:
    explicit HeaderPainter(const GanttFrame& frame)
        : m_canvas(frame.canvas),
          m_theme(frame.canvas.theme()),
          m_view(frame.view),
          m_trace(frame.view.trace()),
          m_geometry(frame.geometry) {}

    void paintSection(const GanttGeometry::Section& section) {
        m_canvas.setClip(section.box & m_geometry.headers);
        for (const Strip& strip : m_view.layout->stripsIn(section.firstRow, section.lastRow)) {
            // A tall lane keeps its name in sight while it scrolls.
            const qreal top = m_geometry.topOf(strip.top);
            const qreal lastTop = top + static_cast<qreal>(strip.rows - 1) * m_geometry.rowHeight;
            QRectF line(0, std::clamp(section.box.top(), top, lastTop), m_geometry.headers.width() - padding,
                        m_geometry.rowHeight);
            if (!strip.lane)
                m_canvas.fill(line.adjusted(0, 0, padding, 0), m_theme.line);
            line.setLeft(padding + indent * strip.depth);
            strip.lane ? paintLane(strip, line) : paintHeading(strip, line);
        }
    }

private:
    void paintHeading(const Strip& strip, QRectF line) {
        const QPointF centre(line.left() + 3, line.center().y());
        const QPolygonF triangle =
            strip.isCollapsed ? QPolygonF({{-2, -4}, {3, 0}, {-2, 4}}) : QPolygonF({{-4, -2}, {4, -2}, {0, 3}});
        fillShape(triangle.translated(centre), m_theme.faintText);
        line.setLeft(line.left() + indent + 2);

        const Group& group = m_trace.group(strip.group);
        line.setRight(line.right() - padding -
                      m_canvas.text(line, Tr::translatePlural("{} lane", strip.laneCount), m_theme.faintText.rgb(),
                                    Qt::AlignRight));
        // Processes often share a long name, and differ only in their badge.
        const qreal badgeWidth =
            group.badge.empty() ? 0 : std::min(m_canvas.widthOf(group.badge) + padding + 1, line.width() / 3);
        line.setLeft(line.left() + padding +
                     m_canvas.text(line.adjusted(0, 0, -badgeWidth, 0), group.name, m_theme.text.rgb(), Qt::AlignLeft,
                                   Canvas::Weight::Bold));
        m_canvas.text(line, group.badge, m_theme.accent.rgb());
    }

    void paintLane(const Strip& strip, QRectF line) {
        const LaneId lane = *strip.lane;
        const LaneTotals& totals = m_trace.content(lane).totals;
        if (strip.isPinned) {
            fillShape(QPolygonF({{0, -4}, {3, 0}, {0, 4}, {-3, 0}}).translated(line.left() + 3, line.center().y()),
                      m_theme.accent);
            line.setLeft(line.left() + indent + 2);
        } else {
            line.setLeft(line.left() + 2);
        }
        // A lane whose bars count in no total is not idle.
        const bool hasOnlyUncountedBars = totals.tasks == 0 && !m_trace.content(lane).tasks.empty();
        if (m_trace.lane(lane).kind != LaneKind::Counter && !hasOnlyUncountedBars) {
            const qreal em = m_theme.font.pixelSize();
            QRectF meter = line.adjusted(line.width() - 3.4 * em, 2, 2, -1);
            if (const auto share = utilisationOf(m_trace, lane); share && m_trace.clock().kind != TimeKind::Order) {
                m_canvas.fill({meter.topLeft(), QSizeF(meter.width() * *share, meter.height())},
                              mixed(m_theme.panel.rgb(), m_theme.accent.rgb(), 60));
                m_canvas.text(line, percentText(*share), m_theme.text.rgb(), Qt::AlignRight);
            }
            line.setRight(meter.left() - 4);
            const std::string count =
                totals.tasks < 1000 ? Tr::translatePlural("{} task", totals.tasks) : briefCount(totals.tasks);
            line.setRight(line.right() - padding - m_canvas.text(line, count, m_theme.faintText.rgb(), Qt::AlignRight));
        }
        m_canvas.text(line, m_trace.lane(lane).name,
                      (m_trace.content(lane).tasks.empty() && m_trace.content(lane).samples.empty() ? m_theme.faintText
                                                                                                    : m_theme.text)
                          .rgb());
    }

    void fillShape(const QPolygonF& shape, const QColor& colour) {
        QPainter& painter = m_canvas.painter();
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        painter.setBrush(colour);
        painter.drawPolygon(shape);
        painter.setRenderHint(QPainter::Antialiasing, false);
    }

    Canvas& m_canvas;
    const Theme& m_theme;
    const View& m_view;
    const Trace& m_trace;
    const GanttGeometry& m_geometry;
};

} // namespace

void paintLaneHeaders(const GanttFrame& frame) {
    const QRectF& headers = frame.geometry.headers;
    frame.canvas.setClip(headers);
    frame.canvas.fill(headers, frame.canvas.theme().panel);
    frame.canvas.fill({headers.right() - 1, headers.top(), 1, headers.height()}, frame.canvas.theme().line);
    HeaderPainter painter(frame);
    for (const auto& section : frame.geometry.sections())
        painter.paintSection(section);
}

} // namespace npuscope
