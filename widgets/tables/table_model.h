#pragma once

#include "core/model/table.h"
#include "core/model/time_format.h"
#include "widgets/state/latest_job.h"

#include <QAbstractTableModel>

namespace npuscope {

/// Shows any `Table`. It sorts in the background, by the cells' values.
class TableModel : public QAbstractTableModel {
    Q_OBJECT

public:
    /// For a share, the number from 0 to 1.
    static constexpr int shareRole = Qt::UserRole;
    /// A view's header takes memory for each row. Sorting and exporting still cover them all.
    static constexpr std::size_t mostShownRows = 1'000'000;

    /// Lets the user type into some columns. Rows are the table's own.
    struct Editor {
        std::vector<int> columns;
        /// False refuses the text.
        std::function<bool(std::size_t row, int column, const QString& text)> apply;
    };

    using QAbstractTableModel::QAbstractTableModel;

    void setTable(Table table);
    /// New cells for the same rows and columns; the order and the selection stay.
    void updateCells(Table table);
    void setFormat(const TimeFormat& format);
    void setEditor(Editor editor) { m_editor = std::move(editor); }

    /// As it is sorted.
    Table shownTable() const { return m_order.empty() ? m_table : withRows(m_table, m_order); }
    const Table& table() const { return m_table; }
    std::size_t tableRowOf(int row) const { return m_order.empty() ? row : m_order[row]; }
    int shownRowOf(std::size_t tableRow) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;
    /// A negative column restores the table's own order.
    void sort(int column, Qt::SortOrder order) override;

private:
    void setOrder(std::vector<std::uint32_t> order);
    void announceNewCells();

    Table m_table;
    TimeFormat m_format;
    Editor m_editor;
    /// Empty for the table's own order.
    std::vector<std::uint32_t> m_order;
    LatestJob m_sortJob;
};

} // namespace npuscope
