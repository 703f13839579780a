#pragma once

#include "widgets/state/view_state.h"

#include <QWidget>

namespace npuscope {

/// The whole run, as how busy it is over time, with the visible range as a handle.
/// Dragging the handle pans, dragging its edge or anywhere else picks a range, and a click centres the view.
class OverviewStrip : public QWidget {
    Q_OBJECT

public:
    explicit OverviewStrip(ViewState& state, QWidget* parent = nullptr);

    /// At least a few pixels wide.
    QRectF handle() const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    struct Drag {
        qreal startX;
        qreal lastX;
        /// The end of the range that stays put; empty when the handle is dragged whole.
        std::optional<Ticks> fixedEnd;
    };

    Viewport whole() const { return Viewport::around(m_state.view().trace().focus()); }
    Drag dragFrom(qreal x) const;
    void drawProfile();

    ViewState& m_state;
    QImage m_profile;
    std::optional<Drag> m_drag;
};

} // namespace npuscope
