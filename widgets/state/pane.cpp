#include "widgets/state/pane.h"

#include <QLabel>
#include <QWheelEvent>

namespace npuscope {

QLabel* makeCaption(QWidget* parent) {
    auto* label = new QLabel(parent);
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    label->setMargin(3);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Maximum);
    return label;
}

WheelIntent WheelIntent::of(const QWheelEvent& event, bool prefersScrolling) {
    constexpr int notch = QWheelEvent::DefaultDeltasPerStep;
    constexpr double zoomPerNotch = 1.3;
    const QPoint angle = event.angleDelta();
    // Some platforms call every pointer a touchpad, but only a real one moves by parts of a notch.
    const bool isSwipe = event.phase() != Qt::NoScrollPhase ||
                         (event.deviceType() == QInputDevice::DeviceType::TouchPad && angle.y() % notch != 0);
    const bool scrolls = isSwipe || prefersScrolling || angle.y() == 0 || event.modifiers().testFlag(Qt::ShiftModifier);
    if (!scrolls || event.modifiers().testFlag(Qt::ControlModifier))
        return {.zoom = std::pow(zoomPerNotch, -1.0 * angle.y() / notch)};
    return {.pan = isSwipe && !event.pixelDelta().isNull() ? QPointF(event.pixelDelta()) : QPointF(angle) / 2};
}

} // namespace npuscope
