#pragma once

#include "core/collective/communication_tables.h"
#include "widgets/render/picture.h"

#include <QWidget>

namespace npuscope::hccl {

/// Ranks by ranks, with each pair's bytes or bandwidth as a shade. A row is the rank that measured.
class HeatGrid {
public:
    enum class Measure { Bytes, Bandwidth };

    /// All the transports between two ranks.
    struct Square {
        std::size_t row = 0;
        std::size_t column = 0;
        double bytes = 0;
        double transitNs = 0;
        bool isSlow = false;
        /// The one among the communication's links that moved most.
        std::size_t link = 0;

        std::optional<double> valueOf(Measure measure) const;
    };

    explicit HeatGrid(const Communication& communication);

    std::span<const std::int64_t> ranks() const { return m_ranks; }
    QRectF boxOf(const Square& square, QSize size, const Theme& theme) const;
    const Square* squareAt(QPointF point, QSize size, const Theme& theme) const;
    /// Null if nothing was measured between these places of `ranks`.
    const Square* find(std::size_t row, std::size_t column) const;
    void paint(Canvas& canvas, QSize size, Measure measure) const;

private:
    QRectF gridBox(QSize size, const Theme& theme) const;
    void paintAxes(Canvas& canvas, const QRectF& grid) const;

    std::vector<std::int64_t> m_ranks;
    std::map<std::pair<std::size_t, std::size_t>, Square> m_squares;
};

class HeatMap : public QWidget {
    Q_OBJECT

public:
    HeatMap();

    void setGrid(std::shared_ptr<const HeatGrid> grid);
    void setMeasure(HeatGrid::Measure measure);
    const HeatGrid* grid() const { return m_grid.get(); }
    Picture picture() const;

Q_SIGNALS:
    void linkPicked(std::size_t link);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    const HeatGrid::Square* squareAt(QPointF point) const;

    std::shared_ptr<const HeatGrid> m_grid;
    HeatGrid::Measure m_measure = HeatGrid::Measure::Bandwidth;
};

} // namespace npuscope::hccl
