#pragma once

#include "app/gui/session.h"

#include <QToolBar>

class QComboBox;

namespace npuscope {

/// The unit, the colouring, the labels, the clock and the L2 hit ratio, after whatever `leading` holds.
class ViewToolbar : public QToolBar {
    Q_OBJECT

public:
    ViewToolbar(ViewState& state, Session& session, QWidget* leading, QWidget* parent = nullptr);

private:
    QComboBox* addChoice(const char* name, const QString& label);
    void addRunChoice(const char* name, const QString& label, Choice Document::* choice,
                      std::string Settings::* setting);
    void addClock();
    void addHitRatio();
    void listColourings();

    ViewState& m_state;
    Session& m_session;
    QComboBox* m_colourBy = nullptr;
    LatestJob m_keysJob;
};

} // namespace npuscope
