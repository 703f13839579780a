#include "widgets/panes/gantt/gantt_geometry.h"

#include "core/analysis/selection/neighbors.h"
#include "widgets/panes/gantt/pipe_inset.h"

namespace npuscope {
namespace {

qreal bandHeight(const Theme& theme) {
    return theme.lineHeight() + 4;
}

qreal legendHeight(const Theme& theme, int lines) {
    return lines == 0 ? 0 : lines * bandHeight(theme) + 4;
}

} // namespace

GanttGeometry::GanttGeometry(const View& view, QSizeF size, const Theme& theme, int legendLines) : m_view(view) {
    const qreal em = theme.font.pixelSize();
    const qreal wantedHeaderWidth = std::clamp(0.62 * static_cast<qreal>(view.longestLaneName) + 12.5, 18.0, 32.0) * em;
    const qreal left = std::floor(std::min(wantedHeaderWidth, 0.4 * size.width()));
    const qreal band = bandHeight(theme);
    const qreal bottom = std::max(2 * band + 1, size.height() - legendHeight(theme, legendLines));
    const qreal width = std::max(1.0, size.width() - left);
    corner = {0, 0, left, 2 * band};
    ruler = {left, 0, width, band};
    markerStrip = {left, band, width, band};
    headers = {0, 2 * band, left, bottom - 2 * band};
    bars = {left, 2 * band, width, headers.height()};
    legend = {0, bottom, size.width(), size.height() - bottom};

    const auto rows = static_cast<double>(view.layout->rowCount());
    rowHeight = std::clamp<qreal>(std::floor(bars.height() / std::max(rows, 1.0)), theme.lineHeight() - 1,
                                  2 * theme.lineHeight());
    // Pinned lanes that would crowd out the others scroll with them.
    if (static_cast<qreal>(view.layout->pinnedRowCount()) * rowHeight <= 0.7 * bars.height())
        m_pinnedRows = view.layout->pinnedRowCount();
    m_largestScroll = std::max(0.0, rows - bars.height() / rowHeight);
    m_scroll = std::clamp(view.scroll, 0.0, m_largestScroll);
}

qreal GanttGeometry::heightForAllRows(const View& view, const Theme& theme, int legendLines) {
    return 2 * bandHeight(theme) +
           static_cast<qreal>(std::max<std::int64_t>(view.layout->rowCount(), 3)) * (theme.lineHeight() + 6) +
           legendHeight(theme, legendLines);
}

std::array<GanttGeometry::Section, 2> GanttGeometry::sections() const {
    const qreal divide = bars.top() + static_cast<qreal>(m_pinnedRows) * rowHeight;
    const auto first = m_pinnedRows + static_cast<std::int64_t>(m_scroll);
    const auto last = std::min(m_view.layout->rowCount(), first + static_cast<std::int64_t>(scrollingRowsShown()) + 2);
    return {Section{QRectF(headers.topLeft(), QPointF(bars.right(), divide)), 0, m_pinnedRows},
            Section{QRectF(QPointF(0, divide), bars.bottomRight()), first, last}};
}

qreal GanttGeometry::topOf(std::int64_t row) const {
    return bars.top() + static_cast<qreal>(row) * rowHeight -
           (row < m_pinnedRows ? 0 : std::round(m_scroll * rowHeight));
}

double GanttGeometry::scrollShowing(std::int64_t row) const {
    const auto place = static_cast<double>(row - m_pinnedRows);
    if (row < m_pinnedRows || (place >= m_scroll && place + 1 <= m_scroll + scrollingRowsShown()))
        return m_scroll;
    return std::clamp(place - scrollingRowsShown() / 2, 0.0, m_largestScroll);
}

std::optional<GanttGeometry::Hit> GanttGeometry::hitAt(qreal y, bool orNearest) const {
    if (!orNearest && (y < bars.top() || y >= bars.bottom()))
        return std::nullopt;
    const qreal depth = std::clamp(y, bars.top(), bars.bottom() - 1) - bars.top();
    const bool isPinned = depth < static_cast<qreal>(m_pinnedRows) * rowHeight;
    auto row = static_cast<std::int64_t>((depth + (isPinned ? 0 : std::round(m_scroll * rowHeight))) / rowHeight);
    if (orNearest)
        row = std::min(row, m_view.layout->rowCount() - 1);
    const auto strips = m_view.layout->stripsIn(row, row + 1);
    return strips.empty() ? std::nullopt
                          : std::optional(Hit{&strips.front(), static_cast<std::size_t>(row - strips.front().top)});
}

std::optional<TaskId> GanttGeometry::taskAt(QPointF point) const {
    constexpr double slackPixels = 3;
    // The pipes under a bar are part of it, and hide what lies beneath.
    if (const auto inset = m_view.selection ? pipeInsetBox(m_view, *this, Theme::current()) : std::nullopt;
        inset && inset->contains(point))
        return m_view.selection;
    const auto hit = hitAt(point.y());
    if (!hit || !hit->strip->lane || !bars.contains(point))
        return std::nullopt;
    // Rounding down keeps the pointer in the right one of two tasks where a tick is many pixels wide.
    const Ticks time = timeAt(point.x() - 0.5 / ticksPerPixel());
    return npuscope::taskAt(m_view.trace(), *hit->strip->lane, hit->rowInStrip, time,
                            static_cast<Ticks>(slackPixels * ticksPerPixel()));
}

std::optional<std::int64_t> GanttGeometry::rowOf(TaskId task) const {
    const auto lane = m_view.trace().laneOf(task);
    const Strip* strip = lane ? m_view.layout->stripOf(*lane) : nullptr;
    if (!strip)
        return std::nullopt;
    return strip->top + (strip->lane ? static_cast<std::int64_t>(m_view.trace().rowOf(task)) : 0);
}

std::optional<QRectF> GanttGeometry::boxOf(TaskId id) const {
    return rowOf(id).transform([&](std::int64_t row) {
        const Task& task = m_view.trace().task(id);
        QRectF box = barBox(row);
        box.setLeft(xOf(task.start));
        box.setWidth(std::max(1.0, xOf(task.end) - box.left()));
        return box;
    });
}

} // namespace npuscope
