#include "widgets/panes/cost/kernel_model.h"

#include "core/analysis/costs/cost_view.h"
#include "core/kernel/formula.h"
#include "widgets/render/theme.h"
#include "widgets/state/task_text.h"

namespace npuscope {

bool KernelModel::setKernel(std::shared_ptr<const Kernel> kernel) {
    const bool isReshaped = !kernel || !m_kernel || kernel->rowCount() != m_kernel->rowCount() ||
                            kernel->header.names() != m_kernel->header.names();
    if (isReshaped)
        beginResetModel();
    m_kernel = std::move(kernel);
    m_nameColumn = m_kernel ? m_kernel->find(KernelColumn::Name) : std::nullopt;
    m_depths = m_kernel ? blockDepthsOf(*m_kernel) : std::vector<std::uint8_t>();
    if (isReshaped)
        endResetModel();
    else if (rowCount() > 0)
        Q_EMIT dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
    return isReshaped;
}

void KernelModel::setDocument(DocumentPtr document) {
    m_document = std::move(document);
    m_costs.clear();
    if (!isPriced() || rowCount() == 0)
        return;
    const KernelEstimate& priced = *m_document->kernel;
    m_costs.resize(m_kernel->rowCount());
    for (std::uint32_t row = 0; row < priced.rows.size(); ++row) {
        RowCost& cost = m_costs[priced.unrolled.originOf(row)];
        if (cost.count++ == 0)
            cost.first = cost.telling = row;
        cost.varies |= priced.prices[row].cycles != priced.prices[cost.first].cycles;
        if (!priced.prices[row].cycles)
            cost.telling = row;
    }
    // A wider range would reset a cell that is being typed in.
    for (const int column : {0, columnCount() - 1})
        Q_EMIT dataChanged(index(0, column), index(rowCount() - 1, column));
}

std::optional<std::size_t> KernelModel::kernelColumnOf(const QModelIndex& index) const {
    return index.column() >= firstColumn && index.column() < columnCount() - 1
               ? std::optional(index.column() - firstColumn)
               : std::nullopt;
}

std::optional<std::size_t> KernelModel::firstInstructionOf(int row) const {
    return isPriced() && row >= 0 && row < std::ssize(m_costs) && m_costs[row].count > 0
               ? std::optional(m_costs[row].first)
               : std::nullopt;
}

int KernelModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() || !m_kernel ? 0 : static_cast<int>(m_kernel->rowCount());
}

int KernelModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() || !m_kernel ? 0 : static_cast<int>(m_kernel->columnCount()) + 2;
}

QVariant KernelModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    const int row = index.row();
    const auto column = kernelColumnOf(index);
    switch (role) {
    case Qt::DisplayRole:
    case Qt::EditRole:
        if (!column)
            return index.column() == 0 ? cyclesOf(row) : statusOf(row).first;
        return QString(role == Qt::DisplayRole && column == m_nameColumn ? 3 * m_depths[row] : 0, ' ') +
               qText(m_kernel->cell(row, column));
    case Qt::ToolTipRole:
        if (const QString status = statusOf(row).first; !status.isEmpty() && status != "ok")
            return QString("<qt>" + escaped(status.toStdString(), 1000) + "</qt>");
        return {};
    case Qt::TextAlignmentRole:
        return QVariant::fromValue(Qt::AlignVCenter | (index.column() == 0 ? Qt::AlignRight : Qt::AlignLeft));
    case Qt::ForegroundRole:
        if ((!column || column == m_nameColumn) && statusOf(row).second)
            return Theme::current().alarm;
        if (column && isDirectiveRow(row))
            return m_kernel->cell(row, m_nameColumn).starts_with('#') ? Theme::current().faintText
                                                                      : Theme::current().accent;
        return column ? QVariant() : Theme::current().faintText;
    default: return {};
    }
}

QVariant KernelModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (role != Qt::DisplayRole || section < 0 || section >= (orientation == Qt::Vertical ? rowCount() : columnCount()))
        return {};
    if (orientation == Qt::Vertical)
        return m_kernel->lines[section];
    if (section == 0 || section == columnCount() - 1)
        return section == 0 ? tr("Cycles") : tr("Status");
    return qText(m_kernel->header.names()[section - firstColumn]);
}

Qt::ItemFlags KernelModel::flags(const QModelIndex& index) const {
    return QAbstractTableModel::flags(index) | (kernelColumnOf(index) ? Qt::ItemIsEditable : Qt::NoItemFlags);
}

bool KernelModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    const auto column = kernelColumnOf(index);
    if (role != Qt::EditRole || !column)
        return false;
    if (const QString text = value.toString().trimmed(); text != data(index, Qt::EditRole))
        Q_EMIT cellTyped(index.row(), *column, text);
    return true;
}

QString KernelModel::cyclesOf(int row) const {
    if (!firstInstructionOf(row))
        return statusOf(row).second ? tr("error") : QString();
    const RowCost& cost = m_costs[row];
    const Price& price = m_document->kernel->prices[cost.telling];
    if (!price.cycles)
        return tr("no price");
    QString text = qText(withThousands(*price.cycles)) + (cost.varies ? "…" : "");
    if (price.isGiven)
        text = tr("%1 given").arg(text);
    return cost.count > 1 ? tr("%1 × %2").arg(qText(withThousands(cost.count)), text) : text;
}

std::pair<QString, bool> KernelModel::statusOf(int row) const {
    if (!isPriced())
        return {};
    for (const Diagnostic& diagnostic : m_document->diagnostics.entries())
        if (diagnostic.severity == Severity::Error && diagnostic.position.line == m_kernel->lines[row])
            return {qText(diagnostic.message), true};
    const KernelEstimate& priced = *m_document->kernel;
    if (firstInstructionOf(row)) {
        const Price& price = priced.prices[m_costs[row].telling];
        return {qText(statusText(price)), !price.cycles};
    }
    for (const KernelParameter& parameter : priced.unrolled.parameters)
        if (std::cmp_equal(parameter.row, row))
            return {(parameter.isOverridden ? tr("set to %1 from outside the file") : QStringLiteral("%1"))
                        .arg(qText(formatValue(parameter.value))),
                    false};
    return {};
}

} // namespace npuscope
