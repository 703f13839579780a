#pragma once

#include "widgets/state/view_state.h"

#include <QWidget>

class QComboBox;
class QMenu;

namespace npuscope {

/// The row above the graph. It offers the options that the open document's graph has.
class GraphControls : public QWidget {
    Q_OBJECT

public:
    explicit GraphControls(ViewState& state, QWidget* parent = nullptr);

Q_SIGNALS:
    void fitRequested();

private:
    template <class Enum>
    QComboBox* addChoice(const char* name, const QStringList& titles, Enum ViewOptions::* option);
    QAction* addSwitch(QMenu& menu, const QString& title, bool ViewOptions::* option);

    ViewState& m_state;
};

} // namespace npuscope
