#include "widgets/panes/cost/sweep_tab.h"

#include "core/kernel/formula.h"
#include "widgets/state/task_text.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSplitter>

#include <numeric>

namespace npuscope {

Chart sweepChart(const Sweep& sweep) {
    using enum Chart::Style;
    const std::vector<double>& values = sweep.axes.front().values;
    const bool spansOctaves = values.front() >= 1 && values.back() >= 16 * values.front();
    Chart chart{{qText(sweep.axes.front().parameter), spansOctaves ? 2 : 0},
                {SweepTab::tr("Ideal cycles")},
                {},
                Qt::AlignRight | Qt::AlignTop};
    for (std::size_t first = 0; first < sweep.points.size(); first += values.size()) {
        const std::size_t colour = first / values.size();
        const QString name = sweep.axes.size() == 1
                                 ? QString()
                                 : qText(sweep.axes[1].parameter + " = " + formatValue(sweep.axes[1].values[colour]));
        std::array<Chart::Series, 2> soundAndFaulty{{{name, Line, colour}, {{}, Crosses, colour}}};
        for (std::size_t id = first; id < first + values.size(); ++id) {
            if (const Sweep::Point& point = sweep.points[id]; point.cycles) {
                Chart::Series& series = soundAndFaulty[point.fault.empty() ? 0 : 1];
                series.points.emplace_back(point.values.front(), static_cast<double>(*point.cycles));
                series.ids.push_back(id);
            }
        }
        chart.series.append_range(soundAndFaulty);
    }
    if (sweep.best)
        chart.series.push_back(
            {SweepTab::tr("Best"),
             Ring,
             0,
             {{sweep.points[*sweep.best].values.front(), static_cast<double>(*sweep.points[*sweep.best].cycles)}}});
    return chart;
}

SweepTab::SweepTab(ViewState& state, QWidget* parent)
    : CostTab(parent),
      m_state(state),
      m_use(new QPushButton(tr("Use"))),
      m_caption(makeCaption(this)),
      m_chart(new ChartView),
      m_table(new TableView(state)) {
    auto* inputs = new QHBoxLayout;
    inputs->setContentsMargins(3, 3, 3, 0);
    inputs->setSpacing(3);
    for (int number = 1; AxisInput& input : m_inputs) {
        input = {new QComboBox, new QLineEdit};
        input.parameter->setObjectName(QStringLiteral("sweepParameter%1").arg(number));
        input.parameter->setAccessibleName(tr("Parameter %1").arg(number));
        input.parameter->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        input.values->setObjectName(QStringLiteral("sweepValues%1").arg(number));
        input.values->setAccessibleName(tr("Values of parameter %1").arg(number++));
        input.values->setToolTip(tr("1024, 4096  or  1..4  or  256..2048+256  or  1024..16384*2"));
        inputs->addWidget(input.parameter);
        inputs->addWidget(input.values);
        connect(input.parameter, &QComboBox::activated, this, [this, &input] {
            suggestValues(input);
            run();
        });
        connect(input.values, &QLineEdit::editingFinished, this, [this, &input] {
            if (input.values->isModified())
                run();
        });
    }
    m_use->setObjectName("useSweepPoint");
    m_use->setToolTip(tr("Write the selected row's values into the kernel"));
    inputs->addWidget(m_use);
    m_chart->setObjectName("sweepChart");
    m_table->setObjectName("sweepPoints");
    m_table->setAccessibleName(tr("Sweep"));
    auto* splitter = new QSplitter;
    splitter->addWidget(m_chart);
    splitter->addWidget(m_table);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(inputs);
    column->addWidget(m_caption);
    column->addWidget(splitter, 1);

    m_chart->describe = [this](std::size_t id) {
        const Sweep::Point& point = m_sweep->points[id];
        return tr("%1 cycles. %2").arg(qText(withThousands(*point.cycles)), qText(point.fault));
    };
    connect(m_chart, &ChartView::picked, m_table, &TableView::showRow);
    connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this] { m_use->setEnabled(m_table->currentRow().has_value()); });
    connect(m_use, &QPushButton::clicked, this,
            [this] { Q_EMIT valuesChosen(m_sweep->valuesAt(*m_table->currentRow())); });
    state.watch(this, Change::Document, [this] { listParameters(); });
}

std::vector<Pane::NamedTable> SweepTab::tables() const {
    if (!m_sweep)
        return {};
    return {{tr("Sweep"), m_table->tableModel().shownTable()}};
}

void SweepTab::showEvent(QShowEvent* event) {
    CostTab::showEvent(event);
    if (m_isStale)
        run();
}

/// At first it offers the last two, since a problem's size is mostly written before the ways to cut it.
void SweepTab::listParameters() {
    QStringList names;
    if (const Document* document = m_state.view().document.get(); appliesTo(document))
        for (const KernelParameter& parameter : document->kernel->unrolled.parameters)
            names << qText(parameter.name);
    if (std::exchange(m_parameters, names) != names) {
        for (const AxisInput& input : m_inputs) {
            const bool isSecond = &input == &m_inputs.back();
            input.parameter->clear();
            input.parameter->addItems(names);
            if (isSecond)
                input.parameter->addItem(tr("(none)"));
            input.parameter->setCurrentIndex(std::max(0, static_cast<int>(names.size()) - 2) +
                                             (isSecond && !names.isEmpty() ? 1 : 0));
            suggestValues(input);
        }
    }
    run();
}

void SweepTab::suggestValues(const AxisInput& input) {
    const int index = input.parameter->currentIndex();
    const bool isChosen = index >= 0 && index < m_parameters.size();
    input.values->setEnabled(isChosen);
    input.values->clear();
    if (!isChosen)
        return;
    const double value = m_state.view().document->kernel->unrolled.parameters[index].value;
    const auto text = [](double number) { return qText(formatValue(number)); };
    input.values->setText(
        value > 8 ? QStringLiteral("%1..%2*2").arg(text(value / std::gcd(std::llround(value), 8LL)), text(4 * value))
                  : QStringLiteral("1..%1").arg(text(std::max(3.0, std::ceil(value)))));
}

void SweepTab::run() {
    const DocumentPtr document = m_state.view().document;
    m_job.cancel();
    m_isStale = !isVisible();
    if (m_isStale || !appliesTo(document.get()))
        return showSweep(nullptr, {});
    std::vector<SweepAxis> axes;
    for (const AxisInput& input : m_inputs) {
        input.values->setModified(false);
        if (!input.values->isEnabled())
            continue;
        auto values = parseSweepValues(input.values->text().toStdString());
        if (!values)
            return showSweep(nullptr, tr("Nothing to sweep: %1.").arg(qText(values.error().message)));
        axes.push_back({input.parameter->currentText().toStdString(), std::move(*values)});
    }
    m_caption->setText(tr("Sweeping…"));
    m_job.start(
        [document, axes](const JobContext& job) {
            return sweepKernel(*document->kernel, document->settings.l2HitRatio, axes, job);
        },
        [this](Result<Sweep> sweep) {
            if (!sweep)
                return showSweep(nullptr, tr("Nothing to sweep: %1.").arg(qText(sweep.error().message)));
            const bool hasCrosses = std::ranges::any_of(
                sweep->points, [](const Sweep::Point& point) { return point.cycles && !point.fault.empty(); });
            const QString verdict = qText(sweep->verdict());
            showSweep(std::make_shared<const Sweep>(std::move(*sweep)),
                      hasCrosses ? tr("%1 A cross is a point with a fault.").arg(verdict) : verdict);
        },
        [this](double share) { m_caption->setText(tr("Sweeping… %1%").arg(qRound(100 * share))); });
}

void SweepTab::showSweep(std::shared_ptr<const Sweep> sweep, const QString& caption) {
    m_sweep = std::move(sweep);
    m_caption->setText(caption);
    m_use->setEnabled(false);
    m_chart->showChart(m_sweep ? sweepChart(*m_sweep) : Chart());
    m_table->setTable(m_sweep ? sweepTable(m_sweep) : Table());
    // Time says what cycles say, and is there for the export.
    for (const auto& [index, column] : std::views::enumerate(m_table->tableModel().table().columns))
        m_table->setColumnHidden(static_cast<int>(index), column.quantity == ColumnType::Duration);
    if (m_sweep)
        m_table->showRow(m_sweep->best);
}

} // namespace npuscope
