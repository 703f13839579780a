#pragma once

#include "widgets/panes/cost/kernel_table_view.h"
#include "widgets/panes/cost/report_tab.h"

#include <deque>

namespace npuscope {

/// The open kernel's rows, to be edited. Each edit is a new kernel, which someone else has to show.
class KernelEditor : public CostTab {
    Q_OBJECT

public:
    explicit KernelEditor(ViewState& state, QWidget* parent = nullptr);

    bool appliesTo(const Document* document) const override;
    std::optional<Price> currentPrice() const override;

    /// For a menu, with separators.
    QList<QAction*> editActions() const { return m_view->actions(); }
    void finishTyping() { m_view->finishTyping(); }
    void setParameters(const ParameterValues& values);

Q_SIGNALS:
    void edited(const std::shared_ptr<const npuscope::Kernel>& kernel);
    void refused(const QString& reason);

private:
    struct Version {
        std::shared_ptr<const Kernel> kernel;
        /// The cells that the edit which made it left selected.
        QRect cells;
    };

    QWidget* makeActions();
    const Kernel& kernel() const { return *m_model->kernel(); }
    void followDocument();
    void followSelection();
    void revealCurrentRow();

    void apply(Result<Kernel> edit, const QRect& cells);
    void goTo(std::size_t version, const QRect& cells);
    void select(const QRect& cells);
    void updateActions();

    /// The kernel's row numbers, in order.
    std::vector<std::size_t> allRows() const;
    QRect wholeRows(std::size_t first, std::size_t count) const;
    void insertRows(bool copiesSelection);
    void removeRows();
    void moveRows(bool isUp);
    void copy();
    void paste();
    void clearCells();

    ViewState& m_state;
    KernelModel* m_model;
    KernelTableView* m_view;
    QLabel* m_caption;
    QAction* m_undo = nullptr;
    QAction* m_redo = nullptr;
    std::deque<Version> m_history;
    std::size_t m_version = 0;
    bool m_isFollowing = false;
    LatestJob m_captionJob;
};

} // namespace npuscope
