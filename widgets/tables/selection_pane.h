#pragma once

#include "widgets/tables/table_pane.h"

namespace npuscope {

class PlotView;

/// The selected area's tasks by name, with the instances of one name, or of all, and a histogram of their lengths.
class SelectionPane : public Pane {
    Q_OBJECT

public:
    explicit SelectionPane(ViewState& state, QWidget* parent = nullptr);

    Picture picture() override { return m_byName->picture(); }
    std::vector<NamedTable> tables() const override;

private:
    void summarise();
    void listInstances(std::optional<NameStatistics> only);

    ViewState& m_state;
    TablePane* m_byName;
    QWidget* m_lower;
    TablePane* m_instances;
    PlotView* m_histogram;
    std::vector<NameStatistics> m_names;
    LatestJob m_statisticsJob;
    LatestJob m_instancesJob;
};

} // namespace npuscope
