#include "widgets/panes/cost/roofline_tab.h"

#include "widgets/state/task_text.h"

#include <QBoxLayout>
#include <QLabel>

namespace npuscope {

RooflineTab::RooflineTab(ViewState& state, QWidget* parent)
    : CostTab(parent), m_state(state), m_caption(makeCaption(this)), m_chart(new ChartView) {
    m_chart->setObjectName("roofline");
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_caption);
    column->addWidget(m_chart, 1);
    m_chart->describe = [this](std::size_t id) {
        const RooflinePoint& point = m_points[id];
        return tr("%1: %2 operations a cycle, %3 a byte")
            .arg(qText(m_state.view().trace().nameOf(point.slowest)), QString::number(point.operationsPerCycle, 'g', 4),
                 QString::number(point.operationsPerByteLoaded, 'g', 4));
    };
    connect(m_chart, &ChartView::picked, this, [this](std::size_t id) { m_state.reveal(m_points[id].slowest); });
    state.watch(this, Change::Document, [this] { refresh(); });
    state.watch(this, Change::Selection, [this] { draw(); });
}

bool RooflineTab::appliesTo(const Document* document) const {
    return document && OperatorBounds::hasShapes(*document->trace);
}

void RooflineTab::showEvent(QShowEvent* event) {
    CostTab::showEvent(event);
    if (m_isStale)
        refresh();
}

void RooflineTab::refresh() {
    const DocumentPtr document = m_state.view().document;
    m_job.cancel();
    m_points.clear();
    draw();
    m_isStale = !isVisible();
    if (m_isStale || !appliesTo(document.get()))
        return;
    m_caption->setText(tr("Adding up…"));
    m_job.start(
        [document](const JobContext& job) { return rooflineOf(*rankOperators(document, job)); },
        [this](std::vector<RooflinePoint> points) {
            m_points = std::move(points);
            m_caption->setText(
                m_points.empty()
                    ? tr("No operator here is a matmul, Add, Sub, Mul, RealDiv or Cast, whose arithmetic is known.")
                    : tr("A point for each operator and shape whose arithmetic is known, on one core. Click one to "
                         "select it."));
            draw();
        });
}

void RooflineTab::draw() {
    using enum Chart::Style;
    if (m_points.empty())
        return m_chart->showChart({});
    Chart chart{{tr("Operations per byte loaded"), 10},
                {tr("Operations per cycle"), 10},
                {{tr("Matmuls"), Dots, 0}, {tr("Vector operators"), Dots, 1}, {{}, Ring, 0}}};
    for (const auto [id, point] : std::views::enumerate(m_points)) {
        Chart::Series& series = chart.series[point.usesCube ? 0 : 1];
        series.points.emplace_back(point.operationsPerByteLoaded, point.operationsPerCycle);
        series.ids.push_back(id);
        if (point.slowest == m_state.view().selection)
            chart.series[2].points.push_back(series.points.back());
    }
    const auto [least, most] =
        std::ranges::minmax(m_points | std::views::transform(&RooflinePoint::operationsPerByteLoaded));
    const auto addRoof = [&, left = std::min(least, 0.1), right = std::max(most, 100.0)](
                             const QString& name, std::size_t colour, double operations, double bytes) {
        chart.series.push_back(
            {name, Dashed, colour, {{left, left * bytes}, {operations / bytes, operations}, {right, operations}}});
    };
    addRoof(tr("Cube roof, 16-bit"), 0, peak::cubeOperations, peak::cubeLoadBytes);
    addRoof(tr("Vector roof, 16-bit"), 1, peak::vectorBytes / 2, peak::vectorLoadBytes);
    m_chart->showChart(std::move(chart));
}

} // namespace npuscope
