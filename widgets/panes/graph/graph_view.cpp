#include "widgets/panes/graph/graph_view.h"

#include "core/base/shown_name.h"
#include "core/base/text.h"
#include "core/compute_graph/open_graph.h"
#include "widgets/state/discard.h"
#include "widgets/state/fusion_pick.h"
#include "widgets/state/navigation.h"
#include "widgets/state/pane.h"
#include "widgets/state/resting_tooltip.h"
#include "widgets/state/task_text.h"

#include <QApplication>
#include <QKeyEvent>
#include <QMenu>

namespace npuscope {
namespace {

using Node = LaneGraph::Node;

constexpr qreal leastReadableZoom = 0.95;

QString countText(std::uint64_t count) {
    return qText(withThousands(static_cast<std::int64_t>(count)));
}

} // namespace

GraphView::GraphView(ViewState& state, QWidget* parent) : QWidget(parent), m_state(state) {
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMinimumSize(160, 60);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setAccessibleName(tr("Streams and events"));
    state.watch(this, Change::Selection | Change::Hover | Change::Colours | Change::Search | Change::Annexes,
                [this] { update(); });
    state.watch(this, Change::Reveal, [this] { revealSelection(); });
}

void GraphView::setScene(std::shared_ptr<const GraphScene> scene, bool keepsCamera) {
    discard(std::exchange(m_scene, std::move(scene)));
    if (m_scene && keepsCamera)
        keepInSight();
    else
        fit();
    revealSelection();
    update();
}

void GraphView::fit(bool atAnySize) {
    m_userMovedCamera = atAnySize;
    if (!m_scene)
        return;
    const QSizeF size = m_scene->size().expandedTo({1, 1});
    const qreal zoom = std::min({1.0, stage().width() / size.width(), stage().height() / size.height()});
    m_camera = {std::max(zoom, atAnySize ? 0.001 : leastReadableZoom), stage().topLeft()};
    // A dataflow starts wherever its first layers lie.
    if (const auto& nodes = m_scene->graph().nodes;
        m_scene->graph().style == LaneGraph::Style::Dataflow && !nodes.empty()) {
        const auto first =
            std::ranges::min_element(nodes, {}, [](const Node& node) { return std::abs(node.column - 1); }) -
            nodes.begin();
        m_camera.origin.ry() += stage().center().y() - boxOf(first).center().y();
        keepInSight();
    }
    update();
}

std::optional<std::uint32_t> GraphView::selectedNode() const {
    const View& view = m_state.view();
    return m_scene && view.selection ? m_scene->graph().nodeOf(view.trace(), *view.selection) : std::nullopt;
}

bool GraphView::event(QEvent* event) {
    if (event->type() != QEvent::NativeGesture)
        return QWidget::event(event);
    if (const auto* gesture = static_cast<QNativeGestureEvent*>(event); gesture->gestureType() == Qt::ZoomNativeGesture)
        moveCamera(std::exp(-gesture->value()), gesture->position(), {});
    return true;
}

void GraphView::paintEvent(QPaintEvent*) {
    if (const QSize pixels = size() * devicePixelRatioF(); m_frame.size() != pixels)
        m_frame = QImage(pixels, QImage::Format_RGB32);
    m_frame.setDevicePixelRatio(devicePixelRatioF());
    {
        Canvas canvas(m_frame, Theme::of(palette(), font()));
        if (m_scene)
            paintGraph(canvas, rect(), *m_scene, m_camera, m_state.view());
        else
            canvas.fill(rect(), canvas.theme().background);
    }
    QPainter(this).drawImage(0, 0, m_frame);
}

void GraphView::resizeEvent(QResizeEvent*) {
    if (m_scene && m_userMovedCamera)
        keepInSight();
    else
        fit();
}

void GraphView::wheelEvent(QWheelEvent* event) {
    const WheelIntent intent = WheelIntent::of(*event, m_scene && !stage().contains(event->position()));
    moveCamera(intent.zoom, event->position(), intent.pan);
}

void GraphView::mousePressEvent(QMouseEvent* event) {
    if (event->button() == Qt::RightButton)
        return;
    m_lastPoint = event->position();
    m_isDragging = false;
}

void GraphView::mouseMoveEvent(QMouseEvent* event) {
    const QPointF point = event->position();
    if (!m_lastPoint) {
        const auto node = nodeAt(point);
        m_state.setHover(node ? std::optional(m_scene->graph().nodes[*node].task) : std::nullopt);
        showTooltipAtRest(*this, point, [this, point] { return tooltipAt(point); });
        return;
    }
    m_isDragging |= (point - *m_lastPoint).manhattanLength() >= QApplication::startDragDistance() / 2.0;
    if (m_isDragging) {
        setCursor(Qt::ClosedHandCursor);
        moveCamera(1, point, point - *std::exchange(m_lastPoint, point));
    }
}

void GraphView::mouseReleaseEvent(QMouseEvent* event) {
    unsetCursor();
    if (!std::exchange(m_lastPoint, std::nullopt) || m_isDragging)
        return;
    const auto index = nodeAt(event->position());
    if (!index) {
        m_state.select(std::nullopt);
        return;
    }
    // Picking must not zoom the timeline, which would lay this graph out anew under the pointer.
    const Node node = m_scene->graph().nodes[*index];
    if (event->modifiers().testFlag(Qt::ControlModifier) && node.kind != Node::Kind::CollapsedTasks) {
        const View& view = m_state.view();
        const bool startsPick = view.selection && !view.annexes.find<FusionPick>();
        return togglePicked(m_state, startsPick ? std::vector{*view.selection, node.task} : std::vector{node.task});
    }
    m_state.reveal(node.task, ViewState::Zoom::Keep);
    if (node.kind == Node::Kind::Name)
        m_state.spotlight(m_state.view().trace().task(node.task).name);
}

void GraphView::mouseDoubleClickEvent(QMouseEvent* event) {
    if (const auto index = nodeAt(event->position()); !index)
        fit(true);
    else if (const Node& node = m_scene->graph().nodes[*index]; node.kind == Node::Kind::Subgraph)
        toggleFold(node);
    else if (node.kind == Node::Kind::CollapsedTasks && m_scene->graph().style == LaneGraph::Style::Streams)
        m_state.editOptions([](ViewOptions& options) { options.foldsQuietRuns = false; });
    else if (m_state.view().trace().laneOf(node.task))
        navigation::zoomTo(m_state, m_scene->graph().style == LaneGraph::Style::Timeline
                                        ? node.range
                                        : m_state.view().trace().task(node.task).range());
}

void GraphView::contextMenuEvent(QContextMenuEvent* event) {
    if (!m_scene || m_scene->graph().style == LaneGraph::Style::Timeline)
        return;
    QMenu menu(this);
    const auto index = event->reason() == QContextMenuEvent::Mouse ? nodeAt(event->pos()) : selectedNode();
    if (index) {
        const Node node = m_scene->graph().nodes[*index];
        const bool isDataflow = m_scene->graph().style == LaneGraph::Style::Dataflow;
        menu.addAction(
            isDataflow ? tr("Keep Only Its Neighbours") : tr("Keep Only What It Waits For and Releases"), [this, node] {
                m_state.reveal(node.task, ViewState::Zoom::Keep);
                m_state.editOptions([](ViewOptions& options) { options.graphScope = GraphScope::Neighbours; });
            });
        if (const auto open = m_state.view().document->annexes.find<OpenGraph>(); open && !open->graph.isCapture)
            menu.addAction(tr("Add to or Take from the Fusion"),
                           [this, node] { togglePicked(m_state, {&node.task, 1}); });
        if (node.kind == Node::Kind::Subgraph)
            menu.addAction(tr("Fold or Unfold"), [this, node] { toggleFold(node); });
    }
    const auto* band =
        m_scene->bandAt(index ? m_scene->boxOf(*index).center().y() : m_camera.toScene(event->pos()).y());
    const auto addLaneAction = [&](const QString& title, const std::function<void(std::set<LaneId>&)>& edit) {
        menu.addAction(title,
                       [this, edit] { m_state.arrangeLanes([&](LaneArrangement& lanes) { edit(lanes.hidden); }); });
    };
    if (band && !band->lanes.empty()) {
        addLaneAction(tr("Keep Only This Stream"), [this, own = band->lanes](std::set<LaneId>& hidden) {
            hidden.insert_range(m_state.view().trace().laneIds());
            std::erase_if(hidden, [&](LaneId lane) { return std::ranges::contains(own, lane); });
        });
        addLaneAction(tr("Hide This Stream"),
                      [own = band->lanes](std::set<LaneId>& hidden) { hidden.insert_range(own); });
    }
    menu.addAction(tr("Show Everything"), [this] {
        m_state.arrangeLanes([](LaneArrangement& lanes) { lanes.hidden.clear(); });
        m_state.editOptions([](ViewOptions& options) { options.graphScope = GraphScope::VisibleRange; });
    });
    menu.exec(event->globalPos());
}

void GraphView::toggleFold(const Node& node) {
    m_state.editOptions([name = node.label](ViewOptions& options) {
        if (options.openNodes.erase(name) == 0)
            options.openNodes.insert(name);
    });
}

void GraphView::leaveEvent(QEvent*) {
    hideTooltip();
    m_state.setHover(std::nullopt);
}

void GraphView::keyPressEvent(QKeyEvent* event) {
    constexpr qreal step = 80;
    switch (event->key()) {
    case Qt::Key_Left: return moveCamera(1, {}, {step, 0});
    case Qt::Key_Right: return moveCamera(1, {}, {-step, 0});
    case Qt::Key_Up: return moveCamera(1, {}, {0, step});
    case Qt::Key_Down: return moveCamera(1, {}, {0, -step});
    default: QWidget::keyPressEvent(event);
    }
}

QRectF GraphView::stage() const {
    return QRectF(rect()).adjusted(std::min(m_scene->titleWidth(), width() - 1.0), 0, 0, 0);
}

std::optional<std::uint32_t> GraphView::nodeAt(QPointF point) const {
    return m_scene && stage().contains(point) ? m_scene->nodeAt(m_camera.toScene(point)) : std::nullopt;
}

QString GraphView::tooltipAt(QPointF point) const {
    const View& view = m_state.view();
    if (const auto index = nodeAt(point)) {
        const Node& node = m_scene->graph().nodes[*index];
        const auto lane = view.trace().laneOf(node.task);
        if (node.kind == Node::Kind::Fused ||
            (node.kind == Node::Kind::CollapsedTasks && m_scene->graph().style == LaneGraph::Style::Streams))
            return tooltipOf(node.label,
                             fieldRow({}, node.kind == Node::Kind::Fused
                                              ? qText(node.detail)
                                              : tr("No arrow touches these. Double-click to unfold them.")));
        if (node.kind == Node::Kind::Task || node.kind == Node::Kind::Subgraph || !lane)
            return taskTooltip(view, node.task);
        return tooltipOf(node.kind == Node::Kind::Name ? std::string(view.trace().nameOf(node.task))
                                                       : view.trace().pathOf(*lane),
                         fieldRow(tr("Tasks"), countText(node.count)) +
                             fieldRow(tr("First start"), qText(view.format().timeAt(node.range.start))) +
                             fieldRow(tr("Last end"), qText(view.format().timeAt(node.range.end))) +
                             fieldRow({}, tr("Double-click to zoom the timeline to them")));
    }
    if (const auto* band = m_scene && !stage().contains(point) ? m_scene->bandAt(m_camera.toScene(point).y()) : nullptr)
        return tooltipOf(band->title, band->subtitle.empty()
                                          ? QString()
                                          : fieldRow({}, escaped(band->subtitle).replace('\n', "<br>")));
    const auto index = m_scene && stage().contains(point) ? m_scene->arrowAt(m_camera.toScene(point)) : std::nullopt;
    if (!index)
        return {};
    const LaneGraph& graph = m_scene->graph();
    const LaneGraph::Arrow& arrow = graph.arrows[*index];
    QString rows = fieldRow(tr("Kind"), qText(shownName(arrow.kind)) + ", " + qText(nameOf(arrow.certainty)));
    if (!arrow.label.empty())
        rows += fieldRow(graph.grouping == GraphGrouping::Tasks ? tr("Label") : tr("Edges"), escaped(arrow.label));
    if (arrow.blocked > 0)
        rows += fieldRow(tr("Blocked for"), qText(view.format().exact(arrow.blocked)));
    return tooltipOf(graph.nodes[arrow.from].label + " → " + graph.nodes[arrow.to].label, rows);
}

void GraphView::moveCamera(double zoomOut, QPointF about, QPointF pan) {
    if (!m_scene)
        return;
    hideTooltip();
    const QSizeF size = m_scene->size().expandedTo({1, 1});
    const qreal least = std::min({0.5, stage().width() / size.width(), stage().height() / size.height()});
    const QPointF fixed = m_camera.toScene(about);
    m_camera.zoom = std::clamp(m_camera.zoom / zoomOut, least, 3.0);
    m_camera.origin = about - fixed * m_camera.zoom + pan;
    m_userMovedCamera = true;
    keepInSight();
    update();
}

void GraphView::keepInSight() {
    const QSizeF spare = (stage().size() - m_scene->size() * m_camera.zoom).boundedTo({0, 0});
    m_camera.origin = {std::clamp(m_camera.origin.x(), stage().left() + spare.width(), stage().left()),
                       std::clamp(m_camera.origin.y(), spare.height(), 0.0)};
}

void GraphView::revealSelection() {
    const auto node = selectedNode();
    if (!node || stage().contains(boxOf(*node)))
        return;
    m_camera.origin += stage().center() - boxOf(*node).center();
    keepInSight();
    update();
}

} // namespace npuscope
