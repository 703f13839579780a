#pragma once

#include "widgets/panes/collective/tabbed_pane.h"
#include "widgets/state/view_state.h"

namespace npuscope::hccl {

/// The cases of a checker's log, the shown case's result with the way of its bytes, and the inside of its CCU tasks.
class CollectivePane : public TabbedPane {
    Q_OBJECT

public:
    explicit CollectivePane(ViewState& state);

Q_SIGNALS:
    void caseChosen(const QString& name);
    /// Empty to have it inferred.
    void collectiveChosen(const QString& text);
    /// The user selected a CCU task, whose inside is now in front.
    void ccuTaskOpened();

private:
    Pane* makeCaseTab(ViewState& state);
};

} // namespace npuscope::hccl
