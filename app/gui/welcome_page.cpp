#include "app/gui/welcome_page.h"

#include "app/gui/recent_files.h"
#include "widgets/render/theme.h"

#include <QCommandLinkButton>
#include <QGridLayout>
#include <QLabel>
#include <QPainter>

#include <ranges>

namespace npuscope {

WelcomePage::WelcomePage(QWidget* parent) : QWidget(parent) {
    auto* title = new QLabel(tr("Drop a trace, a capture folder or a kernel here"));
    QFont large = font();
    large.setPointSizeF(1.7 * large.pointSizeF());
    title->setFont(large);
    auto* browse = new QPushButton(tr("Open…"));
    connect(browse, &QPushButton::clicked, this, &WelcomePage::browseRequested);

    auto* lists = new QGridLayout;
    lists->setVerticalSpacing(5);
    lists->setHorizontalSpacing(16);
    addList(*lists, 0, tr("Samples"), samples());
    addList(*lists, 1, tr("Recent"), recentInputs());

    auto* column = new QVBoxLayout(this);
    column->addStretch();
    column->addWidget(title, 0, Qt::AlignHCenter);
    column->addWidget(
        new QLabel(tr("PyPTO swimlanes, msprof and torch_npu captures, Chrome JSON, kernel CSVs and their archives")),
        0, Qt::AlignHCenter);
    column->addWidget(browse, 0, Qt::AlignHCenter);
    column->addSpacing(8);
    column->addLayout(lists);
    column->setAlignment(lists, Qt::AlignHCenter);
    column->addStretch();
}

void WelcomePage::paintEvent(QPaintEvent*) {
    const Theme theme = Theme::of(palette(), font());
    QPainter painter(this);
    painter.fillRect(rect(), theme.background);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(theme.gap, 2, Qt::DashLine));
    painter.drawRoundedRect(rect().adjusted(8, 8, -8, -8), 10, 10);
}

void WelcomePage::addList(QGridLayout& grid, int column, const QString& heading, const std::vector<Openable>& entries) {
    const int widest = (column == 0 ? 64 : 26) * fontMetrics().averageCharWidth();
    const auto fitted = [&](const QString& text) { return fontMetrics().elidedText(text, Qt::ElideMiddle, widest); };
    if (!entries.empty())
        grid.addWidget(new QLabel("<b>" + heading + "</b>"), 0, 2 * column);
    for (const auto& [index, entry] : std::views::enumerate(entries)) {
        auto* link =
            new QLabel("<a href='open' style='text-decoration:none'>" + fitted(entry.title).toHtmlEscaped() + "</a>");
        link->setTextInteractionFlags(Qt::LinksAccessibleByMouse | Qt::LinksAccessibleByKeyboard);
        link->setToolTip("<nobr>" + entry.title.toHtmlEscaped() + "<br>" + entry.detail.toHtmlEscaped() + "</nobr>");
        connect(link, &QLabel::linkActivated, this, [this, paths = entry.paths] { Q_EMIT openRequested(paths); });
        auto* detail = new QLabel(fitted(entry.detail));
        detail->setTextFormat(Qt::PlainText);
        detail->setMinimumWidth(1);
        detail->setForegroundRole(QPalette::PlaceholderText);
        grid.addWidget(link, static_cast<int>(index) + 1, 2 * column);
        grid.addWidget(detail, static_cast<int>(index) + 1, 2 * column + 1);
    }
}

} // namespace npuscope
