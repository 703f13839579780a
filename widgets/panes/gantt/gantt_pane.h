#pragma once

#include "widgets/state/pane.h"
#include "widgets/state/view_state.h"

class QLineEdit;
class QScrollBar;

namespace npuscope {

class GanttView;

/// The Gantt with its lane filter, overview and scroll bar.
class GanttPane : public Pane {
    Q_OBJECT

public:
    explicit GanttPane(ViewState& state, QWidget* parent = nullptr);

    Picture picture() override;
    void focusLaneFilter();

private:
    void followGeometry();

    ViewState& m_state;
    QLineEdit* m_filter;
    GanttView* m_gantt;
    QScrollBar* m_scrollBar;
};

} // namespace npuscope
