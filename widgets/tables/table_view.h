#pragma once

#include "widgets/state/view_state.h"
#include "widgets/tables/table_model.h"

#include <QTableView>

namespace npuscope {

/// A sortable table in the view's unit of time. Picking a row that stands for a task reveals that task.
class TableView : public QTableView {
    Q_OBJECT

public:
    explicit TableView(ViewState& state, QWidget* parent = nullptr);

    /// It keeps the sort order if the columns are the same.
    void setTable(Table table);
    TableModel& tableModel() const { return *m_model; }

    /// Rows are the table's own, whatever the order shown.
    std::optional<std::size_t> currentRow() const;
    /// Selects and scrolls to a row without counting as a pick.
    void showRow(std::optional<std::size_t> row);

Q_SIGNALS:
    /// By the user, and after its task was revealed.
    void rowPicked(std::size_t row);

protected:
    int sizeHintForRow(int row) const override;
    void keyPressEvent(QKeyEvent* event) override;
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void pick(const QModelIndex& index);
    void fitColumns();

    ViewState& m_state;
    TableModel* m_model;
    bool m_isQuiet = false;
    /// What each column's content would like.
    std::vector<int> m_wantedWidths;
};

} // namespace npuscope
