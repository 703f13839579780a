#pragma once

#include "widgets/panes/gantt/gantt_geometry.h"
#include "widgets/state/view_state.h"

#include <QWidget>

class QRubberBand;

namespace npuscope {

/// The Gantt under mouse and keyboard.
class GanttView : public QWidget {
    Q_OBJECT

public:
    explicit GanttView(ViewState& state, QWidget* parent = nullptr);

    /// Only while a trace is open, and valid until the view changes.
    GanttGeometry places() const;

Q_SIGNALS:
    void resized();

protected:
    bool event(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    enum class Gesture { Pan, SelectBox, SelectRange, Zoom, MoveLane };
    struct Press {
        Gesture gesture;
        QPointF start;
        QPointF last;
        bool isDrag = false;
    };

    void panBy(QPointF pixels);
    void zoomAt(double factor, qreal x);
    void hoverAt(QPointF point);
    void continueDrag(QPointF point);
    void finishDrag(const Press& press, QPointF point);
    void click(QPointF point, Qt::KeyboardModifiers modifiers);
    TimeSelection draggedArea(const Press& press, QPointF point) const;

    ViewState& m_state;
    QWidget* m_plot;
    QRubberBand* m_band;
    std::optional<Press> m_press;
};

} // namespace npuscope
