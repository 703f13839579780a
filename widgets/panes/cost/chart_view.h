#pragma once

#include <QWidget>

#include <vector>

class QCustomPlot;

namespace npuscope {

struct Chart {
    struct Axis {
        QString label;
        /// 2 or 10; 0 for a linear axis, which as y starts at zero.
        int logBase = 0;
    };
    enum class Style { Line, Dashed, Dots, Crosses, Ring };
    struct Series {
        /// Empty to leave it out of the legend.
        QString name;
        Style style;
        /// Series with the same number have the same colour.
        std::size_t colour;
        std::vector<QPointF> points;
        /// Empty, or for each point the number that a click on it reports.
        std::vector<std::size_t> ids;
    };

    Axis x;
    Axis y;
    std::vector<Series> series;
    Qt::Alignment legendCorner = Qt::AlignRight | Qt::AlignBottom;
};

/// Lines and points with a legend.
class ChartView : public QWidget {
    Q_OBJECT

public:
    explicit ChartView(QWidget* parent = nullptr);

    void showChart(Chart chart);
    const Chart& chart() const { return m_chart; }
    /// Gives the plain text of a point's tooltip.
    std::function<QString(std::size_t id)> describe;

    /// Where a point of the chart is drawn.
    QPointF placeOf(QPointF point) const;
    QImage toImage(QSize size);
    QSize sizeHint() const override { return {360, 200}; }

Q_SIGNALS:
    void picked(std::size_t id);

protected:
    bool event(QEvent* event) override;

private:
    std::optional<std::size_t> idAt(QPointF place) const;
    void draw();

    Chart m_chart;
    /// Made when first needed, which keeps it out of the start-up.
    QCustomPlot* m_plot = nullptr;
};

} // namespace npuscope
