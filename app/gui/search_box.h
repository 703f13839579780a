#pragma once

#include "widgets/state/view_state.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QToolButton;

namespace npuscope {

/// The toolbar's search: the text, its three modes, the count, and next and previous.
class SearchBox : public QWidget {
    Q_OBJECT

public:
    explicit SearchBox(ViewState& state, QWidget* parent = nullptr);

    void takeFocus();

Q_SIGNALS:
    /// The user is done with the box, or wants to see the matches listed.
    void dismissed();
    void stepped();

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    QToolButton* addButton(const QString& text, const QString& tip);
    void search();
    void step(bool backwards);
    void followState();

    ViewState& m_state;
    QLineEdit* m_text;
    QToolButton* m_matchCase = nullptr;
    QToolButton* m_wholeWord = nullptr;
    QToolButton* m_regex = nullptr;
    QLabel* m_count;
    /// A step that was asked for before the matches were in.
    std::optional<bool> m_pendingStep;
};

} // namespace npuscope
