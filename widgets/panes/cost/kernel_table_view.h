#pragma once

#include "widgets/panes/cost/kernel_model.h"

#include <QTableView>

namespace npuscope {

/// A spreadsheet's grid over a `KernelModel`, which completes what is typed and keeps its keys from the window's
/// one-letter shortcuts.
class KernelTableView : public QTableView {
    Q_OBJECT

public:
    explicit KernelTableView(KernelModel& model, QWidget* parent = nullptr);

    /// The model whose instructions and paths are offered.
    std::shared_ptr<const ChipModel> chip;

    /// Widens columns to their content, and lets each PARAM, block and comment run across its row.
    void layOut();
    /// Takes what is being typed as entered.
    void finishTyping();
    /// In rising order.
    std::vector<std::size_t> selectedRows() const;
    /// The rows and kernel's columns that hold the selection; empty with none.
    QRect selectedCells() const;

protected:
    bool event(QEvent* event) override;

private:
    KernelModel& m_model;
};

} // namespace npuscope
