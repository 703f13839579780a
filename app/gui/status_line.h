#pragma once

#include "app/gui/session.h"

#include <QStatusBar>

namespace npuscope {

/// What is open, what is running with a button to cancel it, and how many notices there are.
class StatusLine : public QStatusBar {
    Q_OBJECT

public:
    StatusLine(ViewState& state, Session& session, QWidget* parent = nullptr);

Q_SIGNALS:
    void noticesRequested();
};

} // namespace npuscope
