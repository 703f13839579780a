#pragma once

#include <QPoint>
#include <QString>

#include <functional>

class QWidget;

namespace npuscope {

/// Shows HTML at a point of a widget, unless the pointer has moved on within a moment. Laying out a tooltip takes
/// milliseconds, which a moving pointer should not pay at each step. Empty text hides the tooltip.
void showTooltipAtRest(QWidget& widget, QPointF point, std::function<QString()> text);

/// Also drops one that is still to be shown.
void hideTooltip();

} // namespace npuscope
