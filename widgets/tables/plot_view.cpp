#include "widgets/tables/plot_view.h"

#include "core/base/shown_name.h"
#include "widgets/render/plot_style.h"
#include "widgets/state/task_text.h"

namespace npuscope {

PlotView::PlotView(QWidget* parent) : QWidget(parent) {
    setLayout(new QVBoxLayout);
    layout()->setContentsMargins({});
    setMinimumSize(170, 90);
}

void PlotView::showCurve(const Price& price) {
    reset();
    const Curve& curve = *price.curve;
    m_markedPoint = price.point;
    const double lowest = std::min(curve.knots.front().x, price.point.x) / 1.3;
    const double highest = std::max(curve.knots.back().x, price.point.x) * 1.3;

    // Rates are linear between knots, which on this axis is a bend.
    QCPGraph* line = m_plot->addGraph();
    for (const auto [before, after] : curve.knots | std::views::pairwise)
        for (int step = 0; step <= 8; ++step)
            line->addData(std::lerp(before.x, after.x, step / 8.0), std::lerp(before.rate, after.rate, step / 8.0));
    // Beyond the measurements the price is an extrapolation, and is drawn as one.
    QCPGraph* beyond = m_plot->addGraph();
    if (const CurvePoint nearest = price.point.x < curve.knots.front().x ? curve.knots.front() : curve.knots.back();
        price.point.x < curve.knots.front().x || price.point.x > nearest.x)
        beyond->setData({nearest.x, price.point.x}, {nearest.rate, price.point.rate});
    QCPGraph* mark = m_plot->addGraph();
    mark->addData(price.point.x, price.point.rate);

    m_plot->xAxis->setScaleType(QCPAxis::stLogarithmic);
    m_plot->xAxis->setRange(lowest, highest);
    m_plot->xAxis->setTicker(QSharedPointer<Ticker>::create(binaryLabel, true));
    m_plot->xAxis->setLabel(qText(curve.title()) + ", " + qText(shownName(curve.axis)));
    m_plot->yAxis->setRange(0, 1.12 * std::max(curve.peak, price.point.rate));
    m_plot->yAxis->setLabel(curve.axis == CurveAxis::Macs ? tr("ops/cycle") : tr("B/cycle"));
    applyTheme();
}

void PlotView::showHistogram(const Histogram& histogram, const TimeFormat& format) {
    reset();
    const double width = static_cast<double>(histogram.binWidth) * format.stepsPerTick();
    const double start = static_cast<double>(histogram.lengths.start) * format.stepsPerTick();
    auto* bars = new QCPBars(m_plot->xAxis, m_plot->yAxis);
    bars->setWidth(width);
    for (const auto [index, count] : std::views::enumerate(histogram.counts))
        bars->addData(start + (static_cast<double>(index) + (histogram.binWidth > 1 ? 0.5 : 0)) * width,
                      static_cast<double>(count));
    const double end = start + width * static_cast<double>(histogram.counts.size());
    const double margin = histogram.counts.size() == 1 ? 4 * width : width;

    m_plot->xAxis->setScaleType(QCPAxis::stLinear);
    m_plot->xAxis->setRange(std::max(-width, start - margin), end + margin);
    m_plot->xAxis->setTicker(QSharedPointer<Ticker>::create(
        [=](double steps) { return format.rulerLabel(std::llround(steps), std::llround(end)); }, false));
    const std::array labelsByUnit{tr("Duration"), tr("Duration in cycles"), tr("Duration in ticks")};
    m_plot->xAxis->setLabel(labelsByUnit[std::to_underlying(format.unit())]);
    m_plot->yAxis->setRange(
        0, 1.12 * static_cast<double>(histogram.counts.empty() ? 1 : std::ranges::max(histogram.counts)));
    m_plot->yAxis->setLabel(tr("Tasks"));
    applyTheme();
}

QImage PlotView::toImage(QSize size) {
    return imageOf(m_plot, size);
}

void PlotView::changeEvent(QEvent* event) {
    if (m_plot && event->type() == QEvent::PaletteChange)
        applyTheme();
    QWidget::changeEvent(event);
}

void PlotView::reset() {
    if (!m_plot) {
        m_plot = new QCustomPlot(this);
        m_plot->setFocusPolicy(Qt::NoFocus);
        m_plot->yAxis->setTicker(QSharedPointer<Ticker>::create(wholeLabel, false));
        layout()->addWidget(m_plot);
    }
    m_plot->clearPlottables();
    m_markedPoint.reset();
}

void PlotView::applyTheme() {
    const Theme theme = Theme::of(palette(), font());
    styleAxes(*m_plot, theme);
    if (m_markedPoint) {
        m_plot->graph(0)->setPen(QPen(theme.accent, 1.6));
        m_plot->graph(1)->setPen(QPen(theme.accent, 1, Qt::DashLine));
        m_plot->graph(2)->setScatterStyle({QCPScatterStyle::ssCircle, theme.text, theme.marker, 9});
    } else {
        m_plot->plottable(0)->setPen(theme.background);
        m_plot->plottable(0)->setBrush(QColor(mixed(theme.background.rgb(), theme.accent.rgb(), 170)));
    }
    m_plot->replot(QCustomPlot::rpQueuedReplot);
}

} // namespace npuscope
