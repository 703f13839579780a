#include "widgets/state/resting_tooltip.h"

#include <QTimer>
#include <QToolTip>
#include <QWidget>

namespace npuscope {
namespace {

constexpr int restMilliseconds = 30;

std::uint64_t latestRequest = 0;

} // namespace

void showTooltipAtRest(QWidget& widget, QPointF point, std::function<QString()> text) {
    QTimer::singleShot(restMilliseconds, &widget, [&widget, point, text = std::move(text), request = ++latestRequest] {
        if (request == latestRequest)
            QToolTip::showText(widget.mapToGlobal(point.toPoint()), text(), &widget);
    });
}

void hideTooltip() {
    ++latestRequest;
    QToolTip::hideText();
}

} // namespace npuscope
