#include "widgets/panes/collective/ccu_tab.h"

#include "core/collective/log_tables.h"
#include "core/collective/node_text.h"
#include "widgets/state/task_text.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QScopedValueRollback>
#include <QTreeWidget>

namespace npuscope::hccl {

CcuTab::CcuTab(ViewState& state) : m_state(state), m_caption(makeCaption(this)), m_tree(new QTreeWidget) {
    m_tree->setObjectName("ccuTree");
    m_tree->setAccessibleName(tr("Inside the CCU task"));
    m_tree->setColumnCount(2);
    m_tree->setHeaderHidden(true);
    m_tree->setUniformRowHeights(true);
    m_tree->setFrameShape(QFrame::NoFrame);
    m_tree->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    m_tree->header()->setStretchLastSection(false);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_caption);
    column->addWidget(m_tree, 1);

    const auto pick = [this](const QTreeWidgetItem* item) {
        const QScopedValueRollback picking(m_isPicking, true);
        if (const auto task = taskOfNode(m_state.view().trace(), item->data(0, Qt::UserRole).toUInt()))
            m_state.reveal(*task);
    };
    connect(m_tree, &QTreeWidget::itemClicked, this, pick);
    connect(m_tree, &QTreeWidget::itemActivated, this, pick);
    state.watch(this, Change::Document, [this] {
        m_job.cancel();
        m_ccuTask = none;
        fill({});
    });
    state.watch(this, Change::Selection, [this] { followSelection(); });
}

std::vector<Pane::NamedTable> CcuTab::tables() const {
    const auto log = m_ccuTask == none ? nullptr : m_state.view().document->annexes.find<CheckedLog>();
    if (!log || log->output.microcode.empty())
        return {};
    return {{tr("Microcode"), microcodeTable(m_state.view().document)}};
}

void CcuTab::followSelection() {
    const View& view = m_state.view();
    const auto log = view.document ? view.document->annexes.find<CheckedLog>() : nullptr;
    if (!log || m_isPicking)
        return;
    const std::vector<Node>& nodes = log->shownGraph().nodes;
    NodeId wanted = none;
    if (view.selection) {
        const NodeId node = nodeOfTask(view.trace(), *view.selection);
        wanted = nodes[node].role == Role::CcuTask ? node : nodes[node].ccuTask;
    }
    if (wanted == none && m_ccuTask == none)
        if (const auto first = std::ranges::find(nodes, Role::CcuTask, &Node::role); first != nodes.end())
            wanted = static_cast<NodeId>(first - nodes.begin());
    if (wanted == none || std::exchange(m_ccuTask, wanted) == wanted)
        return markSelection();
    m_job.start([log, wanted](const JobContext&) { return outlineOf(*log, wanted); },
                [this, title = qText(nodeTitle(log->shownGraph(), wanted))](const std::vector<OutlineRow>& rows) {
                    m_caption->setText(rows.empty()
                                           ? tr("The log has neither the queues nor the microcode of %1.").arg(title)
                                           : tr("Inside %1. Select another CCU task to open it.").arg(title));
                    fill(rows);
                    markSelection();
                });
}

void CcuTab::fill(const std::vector<OutlineRow>& rows) {
    constexpr std::size_t mostRows = 20'000;
    constexpr int mostChildrenShownAtOnce = 40;
    m_items.clear();
    m_tree->clear();
    QTreeWidgetItem root;
    std::vector<QTreeWidgetItem*> path{&root};
    for (const OutlineRow& row : rows | std::views::take(mostRows)) {
        path.resize(std::min<std::size_t>(path.size(), row.depth + 1));
        auto* item = new QTreeWidgetItem(path.back(), {qText(row.title), qText(row.detail)});
        item->setData(0, Qt::UserRole, row.node);
        if (!row.isReference)
            m_items.try_emplace(row.node, item);
        path.push_back(item);
    }
    if (rows.size() > mostRows)
        root.addChild(
            new QTreeWidgetItem({tr("And %1 more rows").arg(rows.size() - mostRows), tr("The timeline has all.")}));
    const QList<QTreeWidgetItem*> tops = root.takeChildren();
    m_tree->addTopLevelItems(tops);
    for (QTreeWidgetItem* top : tops)
        top->setExpanded(top->childCount() <= mostChildrenShownAtOnce || top == tops.back());
}

void CcuTab::markSelection() {
    const View& view = m_state.view();
    const auto item = view.selection ? m_items.find(nodeOfTask(view.trace(), *view.selection)) : m_items.end();
    m_tree->setCurrentItem(item == m_items.end() ? nullptr : item->second);
}

} // namespace npuscope::hccl
