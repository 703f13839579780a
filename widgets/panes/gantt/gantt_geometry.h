#pragma once

#include "widgets/render/theme.h"
#include "widgets/state/view.h"

#include <QRectF>

namespace npuscope {

/// Where everything in a Gantt of one size lies. Painting, hit tests and tests share this one mapping.
/// It refers to the view, and lasts only while that stays as it is.
class GanttGeometry {
public:
    /// Rows that scroll together: the pinned ones, or the rest.
    struct Section {
        /// Across headers and bars.
        QRectF box;
        std::int64_t firstRow;
        std::int64_t lastRow;
    };
    struct Hit {
        const Strip* strip;
        std::size_t rowInStrip;
    };

    GanttGeometry(const View& view, QSizeF size, const Theme& theme, int legendLines);

    /// The height that shows every row, and a ruler and a legend.
    static qreal heightForAllRows(const View& view, const Theme& theme, int legendLines);

    /// Above the headers.
    QRectF corner;
    QRectF ruler;
    /// Below the ruler's labels: markers, and the lengths of selections.
    QRectF markerStrip;
    QRectF headers;
    QRectF bars;
    QRectF legend;
    qreal rowHeight = 0;

    /// Kept within a few widths of the picture, where Qt can still draw.
    qreal xOf(Ticks time) const {
        return bars.left() + std::clamp(m_view.viewport.shareOf(time), -4.0, 5.0) * bars.width();
    }
    double shareAt(qreal x) const { return (x - bars.left()) / bars.width(); }
    Ticks timeAt(qreal x) const { return m_view.viewport.timeAt(shareAt(x)); }
    double ticksPerPixel() const { return m_view.viewport.length() / bars.width(); }

    std::array<Section, 2> sections() const;
    qreal topOf(std::int64_t row) const;
    /// The rows that are not pinned and fit on screen.
    double scrollingRowsShown() const { return bars.height() / rowHeight - static_cast<double>(m_pinnedRows); }
    double scroll() const { return m_scroll; }
    double largestScroll() const { return m_largestScroll; }
    /// The nearest scroll position that shows the row.
    double scrollShowing(std::int64_t row) const;

    /// Empty below the last row, unless `orNearest`.
    std::optional<Hit> hitAt(qreal y, bool orNearest = false) const;
    std::optional<TaskId> taskAt(QPointF point) const;
    /// The row in which a task is drawn, or that of its collapsed group. Empty if it is hidden or untimed.
    std::optional<std::int64_t> rowOf(TaskId task) const;
    /// At least a pixel wide.
    std::optional<QRectF> boxOf(TaskId id) const;
    QRectF barBox(std::int64_t row) const {
        return {bars.left(), topOf(row) + 1, bars.width(), rowHeight - (rowHeight > 16 ? 3 : 1)};
    }

private:
    const View& m_view;
    std::int64_t m_pinnedRows = 0;
    double m_scroll = 0;
    double m_largestScroll = 0;
};

} // namespace npuscope
