#include "widgets/tables/table_model.h"

#include "core/export/table_export.h"
#include "widgets/state/task_text.h"

namespace npuscope {
namespace {

constexpr std::size_t longestShownText = 400;

Qt::Alignment alignmentOf(const TableColumn& column) {
    return Qt::AlignVCenter | (column.quantity == ColumnType::Text ? Qt::AlignLeft : Qt::AlignRight);
}

} // namespace

void TableModel::setTable(Table table) {
    m_sortJob.cancel();
    beginResetModel();
    m_table = std::move(table);
    m_order.clear();
    endResetModel();
}

void TableModel::updateCells(Table table) {
    m_table = std::move(table);
    announceNewCells();
}

void TableModel::setFormat(const TimeFormat& format) {
    m_format = format;
    announceNewCells();
}

int TableModel::shownRowOf(std::size_t tableRow) const {
    return static_cast<int>(m_order.empty() ? tableRow : std::ranges::find(m_order, tableRow) - m_order.begin());
}

int TableModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(std::min(m_table.rowCount, mostShownRows));
}

int TableModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_table.columns.size());
}

QVariant TableModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    const TableColumn& column = m_table.columns[index.column()];
    const auto cell = [&] { return m_table.cell(tableRowOf(index.row()), index.column()); };
    const auto text = [&] { return displayText(cell(), column.quantity, m_format); };
    switch (role) {
    case Qt::DisplayRole: return qText(text().substr(0, 4 * longestShownText)).left(longestShownText);
    case Qt::EditRole: return qText(text());
    case Qt::ToolTipRole:
        return column.quantity == ColumnType::Text && text().size() > 20 ? "<qt>" + escaped(text(), 2000) + "</qt>"
                                                                         : QVariant();
    case Qt::TextAlignmentRole: return QVariant::fromValue(alignmentOf(column));
    case shareRole:
        return column.quantity == ColumnType::Share && std::holds_alternative<double>(cell()) ? std::get<double>(cell())
                                                                                              : QVariant();
    default: return {};
    }
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount())
        return {};
    if (role == Qt::TextAlignmentRole)
        return QVariant::fromValue(alignmentOf(m_table.columns[section]));
    return role == Qt::DisplayRole ? qText(m_table.columns[section].title) : QVariant();
}

Qt::ItemFlags TableModel::flags(const QModelIndex& index) const {
    return QAbstractTableModel::flags(index) |
           (std::ranges::contains(m_editor.columns, index.column()) ? Qt::ItemIsEditable : Qt::NoItemFlags);
}

bool TableModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    return role == Qt::EditRole && flags(index).testFlag(Qt::ItemIsEditable) &&
           m_editor.apply(tableRowOf(index.row()), index.column(), value.toString().trimmed());
}

void TableModel::sort(int column, Qt::SortOrder order) {
    m_sortJob.cancel();
    if (column < 0 || column >= columnCount())
        return setOrder({});
    m_sortJob.start([table = m_table, column, order](
                        const JobContext& job) { return sortedRows(table, column, order == Qt::DescendingOrder, job); },
                    [this](std::vector<std::uint32_t> rows) { setOrder(std::move(rows)); });
}

void TableModel::setOrder(std::vector<std::uint32_t> order) {
    if (order == m_order)
        return;
    Q_EMIT layoutAboutToBeChanged({}, VerticalSortHint);
    const QModelIndexList kept = persistentIndexList();
    const std::vector<std::uint32_t> before = std::exchange(m_order, std::move(order));
    for (const QModelIndex& old : kept)
        changePersistentIndex(old, index(shownRowOf(before.empty() ? old.row() : before[old.row()]), old.column()));
    Q_EMIT layoutChanged({}, VerticalSortHint);
}

void TableModel::announceNewCells() {
    if (rowCount() > 0)
        Q_EMIT dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
}

} // namespace npuscope
