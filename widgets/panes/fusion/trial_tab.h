#pragma once

#include "widgets/tables/table_pane.h"

namespace npuscope {

struct FusionPick;

/// Whether the picked nodes, or the region within a typed boundary, can be fused; and that fusion's parts as rows.
class TrialTab : public TablePane {
    Q_OBJECT

public:
    explicit TrialTab(ViewState& state);

private:
    void addSelection();
    void askForBoundary();
    void followPick();
    void showPick();

    ViewState& m_state;
    QString m_typedInputs;
    QString m_typedOutputs;
    std::shared_ptr<const FusionPick> m_pick;
    LatestJob m_job;
};

} // namespace npuscope
