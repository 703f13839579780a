#include "widgets/tables/table_view.h"

#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>
#include <QScopedValueRollback>
#include <QStyledItemDelegate>

namespace npuscope {
namespace {

/// Sentences lose their end where they do not fit, and names their middle.
bool isProse(const TableColumn& column) {
    return std::ranges::contains(std::array<std::string_view, 3>{"message", "status", "checker_reason"}, column.key);
}

/// Messages are wrapped where they are few enough to measure.
bool wrapsRows(const Table& table) {
    constexpr std::size_t mostWrapped = 300;
    return table.rowCount <= mostWrapped && std::ranges::contains(table.columns, "message", &TableColumn::key);
}

const Table& tableOf(const QAbstractItemModel* model) {
    return static_cast<const TableModel*>(model)->table();
}

/// A number ends where the next column's text begins, and the two would read as one.
QString indentOf(const Table& table, int column) {
    const bool followsNumber = column > 0 && table.columns[column].quantity == ColumnType::Text &&
                               table.columns[column - 1].quantity != ColumnType::Text;
    return followsNumber && !isProse(table.columns[column]) ? "  " : "";
}

class Header final : public QHeaderView {
public:
    explicit Header(QWidget* parent) : QHeaderView(Qt::Horizontal, parent) { setSectionsClickable(true); }

protected:
    void initStyleOptionForIndex(QStyleOptionHeader* option, int column) const override {
        QHeaderView::initStyleOptionForIndex(option, column);
        option->text.prepend(indentOf(tableOf(model()), column));
    }
};

class CellDelegate final : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        QStyledItemDelegate::paint(painter, option, index);
        if (const QVariant share = index.data(TableModel::shareRole); share.isValid()) {
            QRectF bar = option.rect.adjusted(2, 3, -2, -3);
            bar.setWidth(bar.width() * std::clamp(share.toDouble(), 0.0, 1.0));
            QColor colour = option.palette.color(
                option.state.testFlag(QStyle::State_Selected) ? QPalette::HighlightedText : QPalette::Highlight);
            colour.setAlpha(70);
            painter->fillRect(bar, colour);
        }
    }

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
        QStyledItemDelegate::initStyleOption(option, index);
        const Table& table = tableOf(index.model());
        option->text.prepend(indentOf(table, index.column()));
        if (isProse(table.columns[index.column()]))
            option->textElideMode = Qt::ElideRight;
    }
};

} // namespace

TableView::TableView(ViewState& state, QWidget* parent)
    : QTableView(parent), m_state(state), m_model(new TableModel(this)) {
    setHorizontalHeader(new Header(this));
    setModel(m_model);
    setItemDelegate(new CellDelegate(this));
    setSelectionBehavior(SelectRows);
    setSelectionMode(SingleSelection);
    setHorizontalScrollMode(ScrollPerPixel);
    setTextElideMode(Qt::ElideMiddle);
    setWordWrap(false);
    setShowGrid(false);
    setAlternatingRowColors(true);
    setTabKeyNavigation(false);
    setFrameShape(NoFrame);
    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(1);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 5);
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setSortIndicatorClearable(true);
    horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    setSortingEnabled(true);

    connect(this, &QTableView::clicked, this, &TableView::pick);
    connect(this, &QTableView::activated, this, [this](const QModelIndex& index) {
        // A table that has just gained the focus has a current row and no selected one.
        showRow(m_model->tableRowOf(index.row()));
        pick(index);
    });
    state.watch(this, Change::Options, [this] { m_model->setFormat(m_state.view().format()); });
}

void TableView::setTable(Table table) {
    constexpr int sampledRows = 200;
    constexpr int cellPadding = 16;
    const bool hasSameColumns =
        std::ranges::equal(table.columns, m_model->table().columns, {}, &TableColumn::key, &TableColumn::key);
    setWordWrap(wrapsRows(table));
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    m_model->setTable(std::move(table));
    if (wordWrap())
        verticalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    if (hasSameColumns)
        m_model->sort(horizontalHeader()->sortIndicatorSection(), horizontalHeader()->sortIndicatorOrder());
    else
        sortByColumn(-1, Qt::AscendingOrder);

    m_wantedWidths.clear();
    for (int column = 0; column < m_model->columnCount(); ++column) {
        int width =
            fontMetrics().horizontalAdvance(m_model->headerData(column, Qt::Horizontal, Qt::DisplayRole).toString()) +
            cellPadding / 2;
        for (int row = 0; row < m_model->rowCount(); row += m_model->rowCount() / sampledRows + 1)
            width = std::max(width, fontMetrics().horizontalAdvance(m_model->index(row, column).data().toString()));
        m_wantedWidths.push_back(width + cellPadding +
                                 fontMetrics().horizontalAdvance(indentOf(m_model->table(), column)));
    }
    fitColumns();
}

std::optional<std::size_t> TableView::currentRow() const {
    const QModelIndexList rows = selectionModel()->selectedRows();
    return rows.isEmpty() ? std::nullopt : std::optional(m_model->tableRowOf(rows.front().row()));
}

void TableView::showRow(std::optional<std::size_t> row) {
    const QScopedValueRollback quiet(m_isQuiet, true);
    if (row == currentRow())
        return;
    if (const QModelIndex index = row ? m_model->index(m_model->shownRowOf(*row), 0) : QModelIndex(); index.isValid()) {
        selectionModel()->setCurrentIndex(index, QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
        scrollTo(index);
    } else {
        clearSelection();
    }
}

int TableView::sizeHintForRow(int row) const {
    constexpr int mostLines = 4;
    const int oneLine = verticalHeader()->defaultSectionSize();
    const int padding = oneLine - fontMetrics().height();
    return std::clamp(QTableView::sizeHintForRow(row) + padding, oneLine,
                      oneLine + (mostLines - 1) * fontMetrics().lineSpacing());
}

void TableView::keyPressEvent(QKeyEvent* event) {
    if (!event->matches(QKeySequence::Copy) || !currentIndex().isValid())
        return QTableView::keyPressEvent(event);
    QStringList cells;
    for (int column = 0; column < m_model->columnCount(); ++column)
        cells << currentIndex().siblingAtColumn(column).data(Qt::EditRole).toString();
    QApplication::clipboard()->setText(cells.join('\t'));
}

/// The keyboard picks as it moves. A click picks when it ends, and gaining the focus does not.
void TableView::currentChanged(const QModelIndex& current, const QModelIndex& previous) {
    QTableView::currentChanged(current, previous);
    if (previous.isValid() && current.row() != previous.row() && QApplication::mouseButtons() == Qt::NoButton)
        pick(current);
}

void TableView::resizeEvent(QResizeEvent* event) {
    QTableView::resizeEvent(event);
    if (event->size().width() != event->oldSize().width())
        fitColumns();
}

void TableView::pick(const QModelIndex& index) {
    if (m_isQuiet || !index.isValid())
        return;
    const std::size_t row = m_model->tableRowOf(index.row());
    const auto& taskOfRow = m_model->table().taskOfRow;
    if (const auto task = taskOfRow ? taskOfRow(row) : std::nullopt)
        m_state.reveal(*task);
    Q_EMIT rowPicked(row);
}

/// The widest column of text gives or takes the room that the others leave.
void TableView::fitColumns() {
    const auto& columns = m_model->table().columns;
    if (m_wantedWidths.empty() || m_wantedWidths.size() != columns.size())
        return;
    std::vector<int> widths = m_wantedWidths;
    const std::size_t flexible =
        std::ranges::max(std::views::iota(std::size_t{0}, widths.size()), {}, [&](std::size_t column) {
            return std::pair(columns[column].quantity == ColumnType::Text, widths[column]);
        });
    const int others = std::ranges::fold_left(widths, -widths[flexible], std::plus{});
    widths[flexible] =
        std::max(viewport()->width() - others, std::min(widths[flexible], 26 * fontMetrics().averageCharWidth()));
    for (const auto [column, width] : std::views::enumerate(widths))
        setColumnWidth(static_cast<int>(column), width);
    if (wordWrap())
        resizeRowsToContents();
}

} // namespace npuscope
