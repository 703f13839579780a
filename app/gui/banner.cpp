#include "app/gui/banner.h"

#include "widgets/render/theme.h"
#include "widgets/state/pane.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace npuscope {

Banner::Banner(QWidget* parent)
    : QToolBar(parent), m_body(new QWidget), m_text(makeCaption(m_body)), m_offer(new QPushButton) {
    setObjectName("banner");
    setMovable(false);
    toggleViewAction()->setVisible(false);
    auto* close = new QPushButton(tr("Close"));
    m_offer->setObjectName("bannerOffer");
    m_text->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    auto* row = new QHBoxLayout(m_body);
    row->setContentsMargins(8, 3, 6, 3);
    row->addWidget(m_text, 1);
    row->addWidget(m_offer);
    row->addWidget(close);
    m_body->setBackgroundRole(QPalette::Window);
    m_body->setAutoFillBackground(true);
    m_body->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    addWidget(m_body);
    hide();

    connect(close, &QPushButton::clicked, this, &QWidget::hide);
    connect(m_offer, &QPushButton::clicked, this, [this] {
        hide();
        std::exchange(m_onOffer, {})();
    });
}

void Banner::showMessage(Tone tone, const QString& message, const QString& offer, std::function<void()> onOffer) {
    const Theme theme = Theme::current();
    QPalette tinted = palette();
    tinted.setColor(QPalette::Window,
                    mixed(theme.background.rgb(), (tone == Tone::Error ? theme.alarm : theme.marker).rgb(), 45));
    m_body->setPalette(tinted);
    m_text->setText(message);
    m_offer->setText(offer);
    m_offer->setVisible(!offer.isEmpty());
    m_onOffer = std::move(onOffer);
    // A toolbar does not ask its widgets how tall their wrapped text is.
    m_text->setFixedHeight(m_text->heightForWidth(std::max(300, parentWidget()->width() - 260)));
    show();
}

QString Banner::message() const {
    return isHidden() ? QString() : m_text->text();
}

} // namespace npuscope
