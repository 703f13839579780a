#pragma once

#include "widgets/state/pane.h"

class QTabWidget;

namespace npuscope::hccl {

/// Panes as tabs. It exports the picture of the one in front, and the tables of all.
class TabbedPane : public Pane {
public:
    TabbedPane();

    void add(Pane* pane, const QString& title);
    void bringToFront(Pane* pane);
    /// A hidden tab has nothing to say of this document.
    void setShown(Pane* pane, bool isShown);

    Picture picture() override;
    std::vector<NamedTable> tables() const override;

private:
    QTabWidget* m_tabs;
};

} // namespace npuscope::hccl
