#pragma once

#include "widgets/state/pane.h"
#include "widgets/state/view_state.h"

class QTextBrowser;

namespace npuscope {

/// All that is known of the selected task, with links to its neighbours; with none selected, of the trace.
class DetailsPane : public Pane {
    Q_OBJECT

public:
    explicit DetailsPane(ViewState& state, QWidget* parent = nullptr);

    Picture picture() override;

private:
    ViewState& m_state;
    QTextBrowser* m_text;
};

} // namespace npuscope
