#include "widgets/panes/collective/tabbed_pane.h"

#include <QBoxLayout>
#include <QTabWidget>

namespace npuscope::hccl {

TabbedPane::TabbedPane() : m_tabs(new QTabWidget) {
    m_tabs->setDocumentMode(true);
    setLayout(new QVBoxLayout);
    layout()->setContentsMargins({});
    layout()->addWidget(m_tabs);
}

void TabbedPane::add(Pane* pane, const QString& title) {
    m_tabs->addTab(pane, title);
}

void TabbedPane::bringToFront(Pane* pane) {
    m_tabs->setCurrentWidget(pane);
}

void TabbedPane::setShown(Pane* pane, bool isShown) {
    m_tabs->setTabVisible(m_tabs->indexOf(pane), isShown);
}

Picture TabbedPane::picture() {
    return static_cast<Pane*>(m_tabs->currentWidget())->picture();
}

std::vector<Pane::NamedTable> TabbedPane::tables() const {
    std::vector<NamedTable> all;
    for (int index = 0; index < m_tabs->count(); ++index)
        all.append_range(static_cast<const Pane*>(m_tabs->widget(index))->tables());
    return all;
}

} // namespace npuscope::hccl
