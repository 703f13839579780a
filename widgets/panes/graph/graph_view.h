#pragma once

#include "widgets/panes/graph/graph_scene.h"
#include "widgets/state/view_state.h"

#include <QWidget>

namespace npuscope {

/// A graph scene under the mouse: it zooms, pans, hovers and selects as the Gantt does.
class GraphView : public QWidget {
    Q_OBJECT

public:
    explicit GraphView(ViewState& state, QWidget* parent = nullptr);

    /// Null clears it. With `keepsCamera`, the view stays where the user put it.
    void setScene(std::shared_ptr<const GraphScene> scene, bool keepsCamera);
    const std::shared_ptr<const GraphScene>& scene() const { return m_scene; }

    /// Shows as much as stays readable; or everything, however small.
    void fit(bool atAnySize = false);
    std::optional<std::uint32_t> selectedNode() const;
    QRectF boxOf(std::uint32_t node) const { return m_camera.toCanvas(m_scene->boxOf(node)); }
    const GraphCamera& camera() const { return m_camera; }

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QRectF stage() const;
    std::optional<std::uint32_t> nodeAt(QPointF point) const;
    QString tooltipAt(QPointF point) const;
    void moveCamera(double zoomOut, QPointF about, QPointF pan);
    void keepInSight();
    void revealSelection();
    void toggleFold(const LaneGraph::Node& node);

    ViewState& m_state;
    std::shared_ptr<const GraphScene> m_scene;
    GraphCamera m_camera;
    bool m_userMovedCamera = false;
    QImage m_frame;
    /// While a button is down.
    std::optional<QPointF> m_lastPoint;
    bool m_isDragging = false;
};

} // namespace npuscope
