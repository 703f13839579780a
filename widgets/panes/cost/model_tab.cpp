#include "widgets/panes/cost/model_tab.h"

#include "core/analysis/costs/cost_tables.h"
#include "core/cost_model/chip_model_file.h"
#include "core/io/csv_numbers.h"
#include "widgets/state/task_text.h"
#include "widgets/tables/table_picture.h"

#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QRegularExpression>

namespace npuscope {
namespace {

constexpr int dtypeColumn = 1;
constexpr int sizeColumn = 2;

/// "FP16", or "FP16→FP32" with any kind of arrow.
bool setDtypes(Instruction& instruction, const QString& text) {
    static const QRegularExpression arrow(QStringLiteral(R"(\s*(?:→|-?>|\bto\b)\s*)"));
    const QStringList names = text.split(arrow, Qt::SkipEmptyParts);
    if (names.isEmpty() || names.size() > 2)
        return false;
    instruction.dtype = canonicalDtype(names.front().toStdString());
    instruction.outDtype = names.size() == 2 ? canonicalDtype(names.back().toStdString()) : "";
    return true;
}

/// A number of elements, or a shape: "64x128x64".
bool setSize(Instruction& instruction, const QString& text) {
    static const QRegularExpression times(QStringLiteral(R"(\s*[xX×*·]\s*)"));
    std::vector<std::int64_t> sides;
    std::int64_t product = 1;
    for (const QString& side : text.split(times)) {
        const auto number = parseWholeCell(side.toStdString(), ',');
        if (!number || __builtin_mul_overflow(product, *number, &product))
            return false;
        sides.push_back(*number);
    }
    if (!instruction.isMatmul())
        instruction.elements = product;
    else if (sides.size() == 3)
        std::tie(instruction.m, instruction.k, instruction.n) = std::tuple(sides[0], sides[1], sides[2]);
    return !instruction.isMatmul() || sides.size() == 3;
}

} // namespace

bool passesFilter(const QString& text, QString filter) {
    return std::ranges::all_of(filter.replace("->", "→").split(' ', Qt::SkipEmptyParts),
                               [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
}

ModelTab::ModelTab(ViewState& state, QWidget* parent)
    : CostTab(parent),
      m_state(state),
      m_filter(new QLineEdit(this)),
      m_caption(makeCaption(this)),
      m_table(new TableView(state, this)) {
    m_filter->setPlaceholderText(tr("Filter"));
    m_filter->setAccessibleName(tr("Filter the model's instructions"));
    m_filter->setClearButtonEnabled(true);
    m_filter->setMaximumWidth(18 * fontMetrics().averageCharWidth());
    m_table->setObjectName("modelCosts");
    m_table->setAccessibleName(tr("Chip Model"));
    m_table->tableModel().setEditor({{dtypeColumn, sizeColumn}, std::bind_front(&ModelTab::edit, this)});
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setSpacing(0);
    grid->addWidget(m_filter, 0, 0);
    grid->addWidget(m_caption, 0, 1);
    grid->addWidget(m_table, 1, 0, 1, 2);
    grid->setColumnStretch(1, 1);

    connect(m_filter, &QLineEdit::textChanged, this, &ModelTab::applyFilter);
    connect(&m_table->tableModel(), &TableModel::layoutChanged, this, &ModelTab::applyFilter, Qt::QueuedConnection);
    connect(m_table, &TableView::rowPicked, this, &ModelTab::priceChanged);
    state.watch(this, Change::Settings | Change::Options, [this] { followSettings(); });
}

QString ModelTab::caption() const {
    return tr("Ideal costs on one %1 core at %2, with an L2 hit ratio of %3.")
        .arg(qText(m_chip->title()), qText(formatFrequency(m_chip->hertz)),
             QString::number(m_state.settings().l2HitRatio));
}

std::optional<Price> ModelTab::currentPrice() const {
    return m_table->currentRow().transform(
        [this](std::size_t row) { return estimateCost(m_instructions[row], *m_chip, m_state.settings().l2HitRatio); });
}

Picture ModelTab::pictureWith(const QImage& plot) {
    return tablePicture(m_table->tableModel().shownTable(), format(), caption().toStdString(), plot);
}

void ModelTab::followSettings() {
    Diagnostics shownOnceOpen;
    const auto chip = m_state.isOpen() ? m_state.view().document->chip
                                       : chooseChip({}, m_state.settings().chip, shownOnceOpen).value_or(builtInChip());
    const bool isNewChip = std::exchange(m_chip, chip) != chip;
    if (isNewChip)
        m_instructions = catalogueOf(*chip);
    // Its cycles are the model's, whatever the open trace counts in.
    m_table->tableModel().setFormat(format());
    Table table = priceTable(m_instructions, chip, m_state.settings().l2HitRatio);
    isNewChip ? m_table->setTable(std::move(table)) : m_table->tableModel().updateCells(std::move(table));
    m_caption->setText(tr("%1 Double-click a dtype or size to change it.").arg(caption()));
    m_caption->setToolTip(chip->credit.empty() ? QString() : "<qt>" + escaped(chip->credit, 1000) + "</qt>");
    applyFilter();
    Q_EMIT priceChanged();
}

bool ModelTab::edit(std::size_t row, int column, const QString& text) {
    if (!(column == dtypeColumn ? setDtypes : setSize)(m_instructions[row], text))
        return false;
    followSettings();
    return true;
}

void ModelTab::applyFilter() {
    const TableModel& model = m_table->tableModel();
    for (int row = 0; row < model.rowCount(); ++row) {
        const QString text =
            model.index(row, 0).data().toString() + ' ' + model.index(row, dtypeColumn).data().toString();
        m_table->setRowHidden(row, !passesFilter(text, m_filter->text()));
    }
}

} // namespace npuscope
