#include "widgets/panes/cost/chart_view.h"

#include "widgets/render/plot_style.h"
#include "widgets/state/task_text.h"

namespace npuscope {
namespace {

/// Okabe and Ito's, which colour-blind readers tell apart, less the black and the yellow.
constexpr std::array<QRgb, 6> seriesColours{0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9};

std::string shortLabel(double value) {
    return std::abs(value) >= 10 ? wholeLabel(value) : QString::number(value, 'g', 3).toStdString();
}

void fitAxis(QCPAxis& axis, const Chart::Axis& wanted, bool startsAtZero) {
    axis.setLabel(wanted.label);
    axis.setSubTicks(false);
    axis.setScaleType(wanted.logBase == 0 ? QCPAxis::stLinear : QCPAxis::stLogarithmic);
    axis.setRange(1, 10);
    axis.rescale();
    const QCPRange range = axis.range();
    if (wanted.logBase == 0) {
        axis.setRange(startsAtZero ? 0 : range.lower - range.size() / 20,
                      range.upper + (startsAtZero ? range.upper / 8 : range.size() / 20));
        axis.setTicker(QSharedPointer<Ticker>::create(shortLabel, false));
        axis.ticker()->setTickCount(4);
    } else if (wanted.logBase == 2) {
        axis.setRange(range.lower / 1.3, range.upper * 1.3);
        axis.setTicker(QSharedPointer<Ticker>::create(binaryLabel, true));
    } else {
        axis.setRange(range.lower / 2, range.upper * 2);
        axis.setTicker(QSharedPointer<QCPAxisTickerLog>::create());
    }
}

/// Dots within a few percent of each other lie on top of each other, and a long run has a hundred thousand.
QVector<QCPGraphData> distinctPoints(const Chart::Series& series) {
    constexpr qsizetype fewPoints = 1000;
    constexpr double cellsForEachDoubling = 16;
    const auto cellOf = [](double value) { return std::round(cellsForEachDoubling * std::log2(std::abs(value))); };
    const bool isThinned = series.style == Chart::Style::Dots && std::ssize(series.points) > fewPoints;
    QSet<std::pair<double, double>> taken;
    QVector<QCPGraphData> points;
    for (const QPointF point : series.points) {
        if (isThinned)
            taken.insert({cellOf(point.x()), cellOf(point.y())});
        if (!isThinned || taken.size() > points.size())
            points.emplace_back(point.x(), point.y());
    }
    return points;
}

void addSeries(QCustomPlot& plot, const Chart::Series& series, const Theme& theme) {
    using enum Chart::Style;
    const QColor colour(seriesColours[series.colour % seriesColours.size()]);
    QCPGraph* graph = plot.addGraph();
    graph->data()->set(distinctPoints(series));
    const Qt::PenStyle solid = series.colour < seriesColours.size() ? Qt::SolidLine : Qt::DashDotLine;
    graph->setPen(series.style == Dashed ? QPen(colour, 1, Qt::DashLine) : QPen(colour, 1.6, solid));
    graph->setLineStyle(series.style == Line || series.style == Dashed ? QCPGraph::lsLine : QCPGraph::lsNone);
    if (series.style == Ring)
        graph->setScatterStyle({QCPScatterStyle::ssCircle, QPen(theme.text, 2), Qt::NoBrush, 12});
    else if (series.style == Crosses)
        graph->setScatterStyle({QCPScatterStyle::ssCross, QPen(colour, 1.6), Qt::NoBrush, 8});
    else if (!series.ids.empty())
        graph->setScatterStyle({QCPScatterStyle::ssDisc, colour, 6});
    graph->setName(series.name);
    if (series.name.isEmpty())
        graph->removeFromLegend();
}

} // namespace

ChartView::ChartView(QWidget* parent) : QWidget(parent) {
    setLayout(new QVBoxLayout);
    layout()->setContentsMargins({});
    setMinimumSize(170, 90);
}

void ChartView::showChart(Chart chart) {
    m_chart = std::move(chart);
    if (!m_plot && m_chart.series.empty())
        return;
    if (!m_plot) {
        m_plot = new QCustomPlot(this);
        m_plot->setFocusPolicy(Qt::NoFocus);
        m_plot->setAttribute(Qt::WA_TransparentForMouseEvents);
        layout()->addWidget(m_plot);
    }
    m_plot->setVisible(!m_chart.series.empty());
    draw();
}

QPointF ChartView::placeOf(QPointF point) const {
    return {m_plot->xAxis->coordToPixel(point.x()), m_plot->yAxis->coordToPixel(point.y())};
}

QImage ChartView::toImage(QSize size) {
    return imageOf(m_plot, size);
}

bool ChartView::event(QEvent* event) {
    if (event->type() == QEvent::PaletteChange && m_plot) {
        draw();
    } else if (event->type() == QEvent::MouseButtonPress) {
        if (const auto id = idAt(static_cast<QMouseEvent*>(event)->position()))
            Q_EMIT picked(*id);
    } else if (event->type() == QEvent::ToolTip && describe) {
        const auto* help = static_cast<QHelpEvent*>(event);
        const auto id = idAt(help->pos());
        QToolTip::showText(help->globalPos(), id ? "<qt>" + escaped(describe(*id).toStdString()) + "</qt>" : QString(),
                           this);
        return true;
    }
    return QWidget::event(event);
}

std::optional<std::size_t> ChartView::idAt(QPointF place) const {
    std::optional<std::size_t> nearest;
    qreal reach = 12;
    for (const Chart::Series& series : m_chart.series) {
        for (const auto [point, id] : std::views::zip(series.points, series.ids)) {
            if (const qreal distance = QLineF(placeOf(point), place).length(); distance < reach) {
                reach = distance;
                nearest = id;
            }
        }
    }
    return nearest;
}

void ChartView::draw() {
    constexpr int mostInLegend = 8;
    const Theme theme = Theme::of(palette(), font());
    m_plot->clearPlottables();
    for (const Chart::Series& series : m_chart.series)
        addSeries(*m_plot, series, theme);
    fitAxis(*m_plot->xAxis, m_chart.x, false);
    fitAxis(*m_plot->yAxis, m_chart.y, true);
    styleAxes(*m_plot, theme);

    QCPLegend& legend = *m_plot->legend;
    while (legend.itemCount() > mostInLegend)
        legend.removeItem(legend.itemCount() - 1);
    QColor veil = theme.background;
    veil.setAlpha(190);
    legend.setVisible(legend.itemCount() > 0);
    legend.setBrush(veil);
    legend.setBorderPen(Qt::NoPen);
    legend.setFont(theme.font);
    legend.setTextColor(theme.text);
    legend.setIconSize(18, 15);
    legend.setRowSpacing(0);
    m_plot->axisRect()->insetLayout()->setInsetAlignment(0, m_chart.legendCorner);
    m_plot->axisRect()->insetLayout()->setMargins({4, 4, 4, 4});
    m_plot->replot(QCustomPlot::rpQueuedReplot);
}

} // namespace npuscope
