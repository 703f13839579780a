#pragma once

#include "core/collective/ccu_outline.h"
#include "widgets/state/pane.h"
#include "widgets/state/view_state.h"

class QTreeWidget;
class QTreeWidgetItem;

namespace npuscope::hccl {

/// The inside of the selected CCU task, or of the one that the selection is part of, as a tree.
class CcuTab : public Pane {
    Q_OBJECT

public:
    explicit CcuTab(ViewState& state);

    std::vector<NamedTable> tables() const override;

private:
    void followSelection();
    void fill(const std::vector<OutlineRow>& rows);
    void markSelection();

    ViewState& m_state;
    QLabel* m_caption;
    QTreeWidget* m_tree;
    NodeId m_ccuTask = none;
    /// The first row of each node.
    std::map<NodeId, QTreeWidgetItem*> m_items;
    bool m_isPicking = false;
    LatestJob m_job;
};

} // namespace npuscope::hccl
