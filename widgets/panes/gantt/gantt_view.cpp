#include "widgets/panes/gantt/gantt_view.h"

#include "widgets/panes/gantt/gantt_menus.h"
#include "widgets/panes/gantt/gantt_plot.h"
#include "widgets/panes/gantt/gantt_tooltip.h"
#include "widgets/state/navigation.h"
#include "widgets/state/pane.h"
#include "widgets/state/resting_tooltip.h"

#include <QApplication>
#include <QKeyEvent>
#include <QRubberBand>

namespace npuscope {

GanttView::GanttView(ViewState& state, QWidget* parent)
    : QWidget(parent),
      m_state(state),
      m_plot(makeGanttPlot(state, this)),
      m_band(new QRubberBand(QRubberBand::Rectangle, this)) {
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setMinimumSize(200, 100);
    setAccessibleName(tr("Timeline"));
    state.watch(this, Change::Document, [this] { m_press.reset(); });
    state.watch(this, Change::Reveal, [this] {
        const GanttGeometry geometry = places();
        if (const auto row = m_state.view().selection.and_then([&](TaskId task) { return geometry.rowOf(task); }))
            m_state.setScroll(geometry.scrollShowing(*row));
    });
}

GanttGeometry GanttView::places() const {
    return geometryIn(*this, m_state.view());
}

bool GanttView::event(QEvent* event) {
    if (event->type() == QEvent::NativeGesture && m_state.isOpen()) {
        const auto* gesture = static_cast<QNativeGestureEvent*>(event);
        if (gesture->gestureType() == Qt::ZoomNativeGesture)
            zoomAt(std::exp(-gesture->value()), gesture->position().x());
        return true;
    }
    return QWidget::event(event);
}

void GanttView::resizeEvent(QResizeEvent*) {
    m_plot->setGeometry(rect());
    Q_EMIT resized();
}

void GanttView::wheelEvent(QWheelEvent* event) {
    if (!m_state.isOpen())
        return;
    const WheelIntent intent = WheelIntent::of(*event, places().headers.contains(event->position()));
    hideTooltip();
    if (intent.zoom != 1)
        zoomAt(intent.zoom, event->position().x());
    else
        panBy(intent.pan);
}

void GanttView::mousePressEvent(QMouseEvent* event) {
    if (!m_state.isOpen() || (event->button() != Qt::LeftButton && event->button() != Qt::MiddleButton))
        return;
    const GanttGeometry geometry = places();
    const QPointF point = event->position();
    Gesture gesture = Gesture::Pan;
    if (geometry.headers.contains(point))
        gesture = Gesture::MoveLane;
    else if (event->modifiers().testFlag(Qt::ControlModifier))
        gesture = Gesture::Zoom;
    else if (point.y() < geometry.bars.top())
        gesture = Gesture::SelectRange;
    else if (event->modifiers().testFlag(Qt::ShiftModifier))
        gesture = Gesture::SelectBox;
    m_press = {gesture, point, point};
}

void GanttView::mouseMoveEvent(QMouseEvent* event) {
    if (!m_state.isOpen())
        return;
    if (!m_press) {
        hoverAt(event->position());
        return;
    }
    m_press->isDrag |=
        (event->position() - m_press->start).manhattanLength() >= QApplication::startDragDistance() / 2.0;
    if (m_press->isDrag)
        continueDrag(event->position());
}

void GanttView::mouseReleaseEvent(QMouseEvent* event) {
    const auto press = std::exchange(m_press, std::nullopt);
    m_band->hide();
    unsetCursor();
    if (press && press->isDrag)
        finishDrag(*press, event->position());
    else if (press)
        click(event->position(), event->modifiers());
}

void GanttView::mouseDoubleClickEvent(QMouseEvent* event) {
    if (!m_state.isOpen() || event->button() != Qt::LeftButton)
        return;
    const GanttGeometry geometry = places();
    const QPointF point = event->position();
    if (const auto marker = markerAt(*this, m_state.view(), point))
        renameMarker(m_state, *marker, this);
    else if (const auto task = geometry.taskAt(point))
        navigation::zoomTo(m_state, m_state.view().trace().task(*task).range());
    else if ((geometry.ruler | geometry.markerStrip).contains(point))
        navigation::addMarker(m_state, {geometry.timeAt(point.x()), geometry.timeAt(point.x())});
    else
        mousePressEvent(event);
}

void GanttView::leaveEvent(QEvent*) {
    hideTooltip();
    m_state.setHover(std::nullopt);
}

void GanttView::keyPressEvent(QKeyEvent* event) {
    if (!m_state.isOpen())
        return QWidget::keyPressEvent(event);
    const GanttGeometry geometry = places();
    const qreal step = geometry.bars.width() / 8;
    const qreal page = geometry.scrollingRowsShown() * geometry.rowHeight * 0.9;
    switch (event->key()) {
    case Qt::Key_Left: return panBy({step, 0});
    case Qt::Key_Right: return panBy({-step, 0});
    case Qt::Key_Up: return panBy({0, 3 * geometry.rowHeight});
    case Qt::Key_Down: return panBy({0, -3 * geometry.rowHeight});
    case Qt::Key_PageUp: return panBy({0, page});
    case Qt::Key_PageDown: return panBy({0, -page});
    default: QWidget::keyPressEvent(event);
    }
}

void GanttView::contextMenuEvent(QContextMenuEvent* event) {
    if (!m_state.isOpen())
        return;
    const GanttGeometry geometry = places();
    const auto selection = event->reason() == QContextMenuEvent::Keyboard ? m_state.view().selection : std::nullopt;
    const QRectF box =
        selection.and_then([&](TaskId task) { return geometry.boxOf(task); }).value_or(QRectF()) & geometry.bars;
    showGanttMenu(m_state, *this, box.isEmpty() ? event->pos() : box.center().toPoint());
}

void GanttView::panBy(QPointF pixels) {
    const GanttGeometry geometry = places();
    if (pixels.y() != 0)
        m_state.setScroll(std::min(geometry.scroll() - pixels.y() / geometry.rowHeight, geometry.largestScroll()));
    if (pixels.x() != 0)
        navigation::pan(m_state, -pixels.x() / geometry.bars.width());
}

void GanttView::zoomAt(double factor, qreal x) {
    m_state.setViewport(m_state.view().viewport.zoomed(factor, std::clamp(places().shareAt(x), 0.0, 1.0)),
                        ViewState::Move::Gradual);
}

void GanttView::hoverAt(QPointF point) {
    m_state.setHover(places().taskAt(point));
    showTooltipAtRest(*this, point, [this, point] { return ganttTooltip(*this, m_state.view(), point); });
}

void GanttView::continueDrag(QPointF point) {
    const GanttGeometry geometry = places();
    hideTooltip();
    QRectF band = QRectF(m_press->start, point).normalized();
    switch (m_press->gesture) {
    case Gesture::Pan:
        setCursor(Qt::ClosedHandCursor);
        panBy(point - std::exchange(m_press->last, point));
        return;
    case Gesture::SelectBox:
    case Gesture::SelectRange: m_state.setArea(draggedArea(*m_press, point)); return;
    case Gesture::Zoom: band = QRectF(band.left(), 0, band.width(), height()) & geometry.bars; break;
    case Gesture::MoveLane:
        if (const auto hit = geometry.hitAt(point.y(), true))
            band = {0, geometry.topOf(hit->strip->top), geometry.headers.width(), geometry.rowHeight};
        break;
    }
    m_band->setGeometry(band.toRect());
    m_band->show();
}

void GanttView::finishDrag(const Press& press, QPointF point) {
    const GanttGeometry geometry = places();
    if (press.gesture == Gesture::Zoom)
        m_state.setViewport(Viewport::around(draggedArea(press, point).range), ViewState::Move::Jump);
    const auto moved = geometry.hitAt(press.start.y());
    const auto target = geometry.hitAt(point.y(), true);
    if (press.gesture == Gesture::MoveLane && moved && target)
        m_state.arrangeLanes(
            [&](LaneArrangement& lanes) { moveStrip(m_state.view().trace(), *moved->strip, *target->strip, lanes); });
}

void GanttView::click(QPointF point, Qt::KeyboardModifiers modifiers) {
    const View& view = m_state.view();
    const GanttGeometry geometry = places();
    const auto hit = geometry.hitAt(point.y());
    const auto task = geometry.taskAt(point);
    if (hit && !hit->strip->lane) {
        toggleCollapsed(m_state, hit->strip->group);
    } else if (const auto marker = markerAt(*this, view, point); marker && view.markers[*marker].range.length() > 0) {
        m_state.setArea(TimeSelection{view.markers[*marker].range, view.visibleArea().lanes});
    } else if (geometry.legend.contains(point)) {
        chooseLegendColour(m_state, *this, point);
    } else if (task && view.selection && modifiers.testAnyFlags(Qt::AltModifier | Qt::ShiftModifier)) {
        m_state.measureTo(task);
    } else if (geometry.bars.contains(point)) {
        if (!task)
            m_state.setArea(std::nullopt);
        m_state.select(task);
        Q_EMIT m_state.changed(Change::Reveal);
    }
}

TimeSelection GanttView::draggedArea(const Press& press, QPointF point) const {
    const View& view = m_state.view();
    const GanttGeometry geometry = places();
    const QRectF box = QRectF(press.start, point).normalized();
    const auto timeAt = [&](qreal x) {
        return geometry.timeAt(std::clamp(x, geometry.bars.left(), geometry.bars.right()));
    };
    TimeSelection area{{timeAt(box.left()), timeAt(box.right())}, view.visibleArea().lanes};
    const auto first = geometry.hitAt(box.top(), true);
    const auto last = geometry.hitAt(box.bottom(), true);
    if (press.gesture == Gesture::SelectBox && first && last) {
        const Strip& bottom = *last->strip;
        const std::uint32_t end =
            bottom.firstLane + (bottom.lane || bottom.isCollapsed || &bottom == first->strip ? bottom.laneCount : 0);
        area.lanes.assign_range(view.layout->shownLanes().first(end).subspan(first->strip->firstLane));
    }
    return area;
}

} // namespace npuscope
