#pragma once

#include "widgets/tables/table_pane.h"

class QComboBox;

namespace npuscope {

/// What was fused, added and removed between the stage that is shown and another of its dump.
class StagesTab : public TablePane {
    Q_OBJECT

public:
    explicit StagesTab(ViewState& state);

private:
    void compare();

    ViewState& m_state;
    QComboBox* m_other;
    LatestJob m_job;
};

} // namespace npuscope
