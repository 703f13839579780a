#pragma once

#include "widgets/panes/collective/heat_map.h"
#include "widgets/panes/collective/tabbed_pane.h"
#include "widgets/tables/table_pane.h"

namespace npuscope::hccl {

/// Measured communication over all ranks: the heat map, each collective's wait and transit, and the slow link and rank.
class CommunicationPane : public Pane {
    Q_OBJECT

public:
    explicit CommunicationPane(ViewState& state);

    /// The heat map, if there is one.
    Picture picture() override;
    std::vector<NamedTable> tables() const override { return m_tabs->tables(); }

private:
    struct Content {
        CommunicationPtr communication;
        std::shared_ptr<const HeatGrid> grid;
        Table ccuEvents;
    };

    TablePane* addTab(const char* name, const QString& title);
    void show(const Content& content);
    void followSelection();

    ViewState& m_state;
    QLabel* m_caption;
    QWidget* m_mapSide;
    HeatMap* m_map;
    TabbedPane* m_tabs;
    TablePane* m_operations;
    TablePane* m_links;
    TablePane* m_ranks;
    TablePane* m_ccuEvents;
    CommunicationPtr m_communication;
    LatestJob m_job;
};

} // namespace npuscope::hccl
