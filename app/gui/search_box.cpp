#include "app/gui/search_box.h"

#include "core/base/text.h"
#include "core/base/translation.h"
#include "widgets/state/navigation.h"
#include "widgets/state/task_text.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QToolButton>

namespace npuscope {

SearchBox::SearchBox(ViewState& state, QWidget* parent)
    : QWidget(parent), m_state(state), m_text(new QLineEdit), m_count(new QLabel) {
    m_text->setObjectName("search");
    m_text->setPlaceholderText(tr("Search names and attributes"));
    m_text->setClearButtonEnabled(true);
    m_text->setFixedWidth(32 * fontMetrics().averageCharWidth());
    m_count->setObjectName("searchCount");
    m_count->setTextFormat(Qt::PlainText);
    m_count->setMinimumWidth(fontMetrics().horizontalAdvance(tr("Bad pattern")) + 16);
    setLayout(new QHBoxLayout);
    layout()->setContentsMargins({});
    layout()->setSpacing(1);
    layout()->addWidget(m_text);
    m_matchCase = addButton(QStringLiteral("Aa"), tr("Match case"));
    m_wholeWord = addButton(QStringLiteral("|a|"), tr("Whole word"));
    m_regex = addButton(QStringLiteral(".*"), tr("Regular expression"));
    for (QToolButton* mode : {m_matchCase, m_wholeWord, m_regex}) {
        mode->setCheckable(true);
        connect(mode, &QToolButton::clicked, this, &SearchBox::search);
    }
    connect(addButton(QStringLiteral("‹"), tr("Previous match (Shift+Enter)")), &QToolButton::clicked, this,
            [this] { step(true); });
    connect(addButton(QStringLiteral("›"), tr("Next match (Enter)")), &QToolButton::clicked, this,
            [this] { step(false); });
    layout()->addWidget(m_count);
    setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Preferred);

    connect(m_text, &QLineEdit::textEdited, this, &SearchBox::search);
    state.watch(this, Change::Search | Change::Selection, [this] { followState(); });
}

void SearchBox::takeFocus() {
    m_text->setFocus();
    m_text->selectAll();
}

void SearchBox::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        step(event->modifiers().testFlag(Qt::ShiftModifier));
    } else if (event->key() == Qt::Key_Escape) {
        m_text->clear();
        search();
        Q_EMIT dismissed();
    } else {
        QWidget::keyPressEvent(event);
    }
}

QToolButton* SearchBox::addButton(const QString& text, const QString& tip) {
    auto* button = new QToolButton;
    button->setText(text);
    button->setToolTip(tip);
    button->setAccessibleName(tip);
    button->setAutoRaise(true);
    layout()->addWidget(button);
    return button;
}

void SearchBox::search() {
    m_pendingStep.reset();
    m_state.search(
        {m_text->text().toStdString(), m_matchCase->isChecked(), m_wholeWord->isChecked(), m_regex->isChecked()});
}

void SearchBox::step(bool backwards) {
    if (m_state.isSearching()) {
        m_pendingStep = backwards;
    } else if (m_state.view().matches) {
        navigation::stepToMatch(m_state, backwards);
        Q_EMIT stepped();
    }
}

void SearchBox::followState() {
    const View& view = m_state.view();
    setEnabled(m_state.isOpen());
    if (m_text->text() != qText(view.query.text))
        m_text->setText(qText(view.query.text));
    m_matchCase->setChecked(view.query.matchesCase);
    m_wholeWord->setChecked(view.query.matchesWholeWord);
    m_regex->setChecked(view.query.isRegex);

    const auto number = [](std::size_t count) { return qText(withThousands(static_cast<std::int64_t>(count))); };
    m_count->setToolTip(view.searchError.empty() ? QString() : "<qt>" + escaped(view.searchError) + "</qt>");
    if (m_state.isSearching())
        m_count->setText(tr("Searching…"));
    else if (!view.matches)
        m_count->setText(view.searchError.empty() ? QString() : tr("Bad pattern"));
    else if (view.selection && view.matches->contains(*view.selection))
        m_count->setText(tr("%1 of %2")
                             .arg(number(rankInTime(view.trace(), *view.matches, *view.selection) + 1),
                                  number(view.matches->size())));
    else
        m_count->setText(qText(Tr::translatePlural("{} match", view.matches->size(), "{} matches")));

    if (m_pendingStep && !m_state.isSearching())
        QMetaObject::invokeMethod(
            this, [this, backwards = *std::exchange(m_pendingStep, std::nullopt)] { step(backwards); },
            Qt::QueuedConnection);
}

} // namespace npuscope
