#include "widgets/panes/cost/curve_tab.h"

#include "core/base/shown_name.h"
#include "widgets/panes/cost/model_tab.h"
#include "widgets/state/task_text.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QSplitter>
#include <QTabWidget>

namespace npuscope {
namespace {

QString titleOf(const ChipCurve& entry) {
    const QString title = qText(entry.chip) + ' ' + qText(entry.curve->title());
    return entry.curve->axis == CurveAxis::Repeats ? CurveTab::tr("%1, by repeats").arg(title) : title;
}

Chart chartOf(const std::vector<ChipCurve>& curves) {
    Chart chart{.x{.logBase = 2}};
    QStringList sizeUnits;
    QStringList rateUnits;
    QSet<double> peaks;
    std::vector<Chart::Series> peakLines;
    for (const auto& [colour, entry] : std::views::enumerate(curves)) {
        const Curve& curve = *entry.curve;
        Chart::Series& line = chart.series.emplace_back(titleOf(entry), Chart::Style::Line, colour);
        line.points.emplace_back(curve.knots.front().x, curve.knots.front().rate);
        // Rates are linear between knots, which on this axis is a bend.
        for (const auto [before, after] : curve.knots | std::views::pairwise)
            for (int step = 1; step <= 8; ++step)
                line.points.emplace_back(std::lerp(before.x, after.x, step / 8.0),
                                         std::lerp(before.rate, after.rate, step / 8.0));
        if (const auto peak = entry.model->theoreticalPeakOf(curve); peak && !peaks.contains(*peak)) {
            peakLines.push_back({CurveTab::tr("Theoretical peak, %1").arg(*peak),
                                 Chart::Style::Dashed,
                                 line.colour,
                                 {{curve.knots.front().x, *peak}, {curve.knots.back().x, *peak}}});
            peaks << *peak;
        }
        sizeUnits << qText(shownName(curve.axis));
        rateUnits << (curve.axis == CurveAxis::Macs ? CurveTab::tr("ops/cycle") : CurveTab::tr("B/cycle"));
    }
    chart.series.append_range(peakLines);
    sizeUnits.removeDuplicates();
    rateUnits.removeDuplicates();
    chart.x.label = CurveTab::tr("Size in %1").arg(sizeUnits.join(CurveTab::tr(" or ")));
    chart.y.label = rateUnits.join(CurveTab::tr(" or "));
    chart.legendCorner = Qt::AlignLeft | Qt::AlignTop;
    return chart;
}

} // namespace

CurveTab::CurveTab(ViewState& state, QWidget* parent)
    : CostTab(parent),
      m_state(state),
      m_filter(new QLineEdit),
      m_list(new QListWidget),
      m_chart(new ChartView),
      m_points(new TablePane(state, tr("Curve Points"))) {
    m_filter->setObjectName("curveFilter");
    m_filter->setPlaceholderText(tr("Chip, path or dtype"));
    m_filter->setAccessibleName(tr("Filter the curves"));
    m_filter->setClearButtonEnabled(true);
    m_list->setObjectName("curves");
    m_list->setAccessibleName(tr("Curves"));
    m_list->setFrameShape(QFrame::NoFrame);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_chart->setObjectName("curveChart");
    auto* left = new QWidget;
    auto* column = new QVBoxLayout(left);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_filter);
    column->addWidget(m_list);
    auto* right = new QTabWidget;
    right->setTabPosition(QTabWidget::South);
    right->setDocumentMode(true);
    right->addTab(m_chart, tr("Plot"));
    right->addTab(m_points, tr("Points"));
    auto* splitter = new QSplitter;
    splitter->addWidget(left);
    splitter->addWidget(right);
    splitter->setStretchFactor(1, 1);
    splitter->setSizes({44 * fontMetrics().averageCharWidth(), 400});
    setLayout(new QVBoxLayout);
    layout()->setContentsMargins({});
    layout()->addWidget(splitter);

    connect(m_filter, &QLineEdit::textChanged, this, &CurveTab::applyFilter);
    connect(m_list, &QListWidget::itemChanged, this, &CurveTab::draw);
    state.watch(this, Change::Settings, [this] {
        if (isVisible())
            listCurves();
    });
}

void CurveTab::showEvent(QShowEvent* event) {
    CostTab::showEvent(event);
    listCurves();
}

void CurveTab::listCurves() {
    const Document* document = m_state.view().document.get();
    std::vector<ChipCurve> curves =
        allCurves(document ? document->chip : nullptr, document && !document->settings.modelFile.empty());
    std::ranges::stable_sort(curves, {}, [](const ChipCurve& entry) {
        return std::pair(entry.curve->instruction != "MOV", entry.curve->title());
    });
    if (std::ranges::equal(curves, m_curves, {}, &ChipCurve::curve, &ChipCurve::curve))
        return;
    QStringList ticked;
    for (int row = 0; row < m_list->count(); ++row)
        if (m_list->item(row)->checkState() == Qt::Checked)
            ticked << m_list->item(row)->text();
    const QSignalBlocker quiet(m_list);
    m_list->clear();
    m_curves = std::move(curves);
    for (const ChipCurve& entry : m_curves) {
        auto* item = new QListWidgetItem(titleOf(entry), m_list);
        const bool isTicked = ticked.isEmpty() ? entry.curve->title() == "MOV GM→UB" : ticked.contains(item->text());
        item->setCheckState(isTicked ? Qt::Checked : Qt::Unchecked);
    }
    applyFilter();
    draw();
}

/// What is ticked stays in the list, to be unticked.
void CurveTab::applyFilter() {
    for (int row = 0; row < m_list->count(); ++row)
        m_list->setRowHidden(row, m_list->item(row)->checkState() != Qt::Checked &&
                                      !passesFilter(m_list->item(row)->text(), m_filter->text()));
}

void CurveTab::draw() {
    std::vector<ChipCurve> ticked;
    for (int row = 0; row < m_list->count(); ++row)
        if (m_list->item(row)->checkState() == Qt::Checked)
            ticked.push_back(m_curves[row]);
    m_chart->showChart(chartOf(ticked));
    m_points->setContent(curvePointTable(ticked),
                         ticked.empty() ? tr("Tick a curve.")
                                        : tr("The measured points that the fit kept; rates between them are linear."));
}

} // namespace npuscope
