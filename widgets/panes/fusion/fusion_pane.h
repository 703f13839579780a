#pragma once

#include "widgets/state/pane.h"
#include "widgets/state/view_state.h"

class QTabWidget;

namespace npuscope {

/// Tabs for trying a fusion, the fused nodes, the passes with their switches, and the changes between stages.
class FusionPane : public Pane {
    Q_OBJECT

public:
    explicit FusionPane(ViewState& state, QWidget* parent = nullptr);

    /// Whether the document has a graph, fusion results or a switch file.
    static bool appliesTo(const Document& document);

    Picture picture() override;
    std::vector<NamedTable> tables() const override;

private:
    QTabWidget* m_tabs;
};

} // namespace npuscope
