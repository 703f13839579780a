#include "widgets/panes/graph/graph_scene.h"
#include "widgets/render/edge_style.h"
#include "widgets/state/fusion_pick.h"

namespace npuscope {
namespace {

using Node = LaneGraph::Node;
using Route = GraphScene::Route;

/// Below this zoom, labels would not fit their nodes.
constexpr qreal leastZoomForText = 0.45;

/// `QRectF::intersects` first normalises both, which shows with a hundred thousand boxes.
bool overlaps(const QRectF& left, const QRectF& right) {
    return left.top() < right.bottom() && right.top() < left.bottom() && left.left() < right.right() &&
           right.left() < left.right();
}

class GraphPainter {
public:
    GraphPainter(Canvas& canvas, const QRectF& box, const GraphScene& scene, const GraphCamera& camera,
                 const View& view)
        : m_canvas(canvas),
          m_theme(canvas.theme()),
          m_box(box),
          m_sight(camera.toScene(box)),
          m_scene(scene),
          m_graph(scene.graph()),
          m_camera(camera),
          m_view(view) {}

    void paint() {
        const auto selected = nodeOf(m_view.selection);
        const auto hovered = nodeOf(m_view.hover);
        m_canvas.setClip(m_box);
        m_canvas.fill(m_box, m_theme.background);
        paintBands(false);
        paintArrows(hovered ? hovered : selected);
        paintNodes();
        for (const std::uint32_t node : m_scene.nodesOnPath())
            underline(m_scene.boxOf(node));
        if (const auto pick = m_view.annexes.find<FusionPick>())
            for (const TaskId task : pick->tasks)
                outline(nodeOf(task), {m_theme.accent, 3.5});
        outline(hovered, {m_theme.text, 1.5});
        outline(selected, {m_theme.text, 2.5});
        paintBands(true);
    }

private:
    std::optional<std::uint32_t> nodeOf(std::optional<TaskId> task) const {
        return task ? m_graph.nodeOf(m_view.trace(), *task) : std::nullopt;
    }

    /// Titles come last, to cover what is panned beneath them.
    void paintBands(bool titlesOnly) {
        if (titlesOnly)
            m_canvas.fill({m_box.topLeft(), QSizeF(m_scene.titleWidth(), m_box.height())}, m_theme.panel);
        const qreal rowHeight = m_scene.rowHeight() * m_camera.zoom;
        for (const LaneGraph::Band& band : m_graph.bands) {
            const QRectF whole(m_box.left(), m_camera.origin.y() + band.firstRow * rowHeight,
                               titlesOnly ? m_scene.titleWidth() : m_box.width(), band.rows * rowHeight);
            if (!overlaps(whole, m_box) || whole.height() < 4)
                continue;
            if (titlesOnly && band.isBranch)
                m_canvas.fill(whole, mixed(m_theme.panel.rgb(), m_theme.accent.rgb(), 50));
            m_canvas.fill({whole.left(), whole.bottom() - 1, whole.width(), 1}, m_theme.line);
            if (titlesOnly && whole.height() >= m_theme.font.pixelSize())
                paintLines((whole & m_box).adjusted(6, 0, -4, 0), band.title, m_theme.text.rgb(), band.subtitle,
                           m_theme.faintText.rgb(), Qt::AlignLeft);
            // A lane's own order is the thread that its tasks hang on.
            if (!titlesOnly && m_graph.grouping == GraphGrouping::Tasks)
                m_canvas.fill({whole.left(), whole.center().y(), whole.width(), 1}, m_theme.panel);
        }
    }

    /// The further lines are left out where they do not fit.
    void paintLines(const QRectF& box, std::string_view first, QRgb firstColour, std::string_view more, QRgb moreColour,
                    Qt::Alignment alignment) {
        const qreal height = m_theme.lineHeight();
        auto lines =
            more | std::views::split('\n') | std::views::take(std::max(0, qFloor((box.height() - 1) / height) - 1));
        QRectF place = box.translated(0, -height * static_cast<qreal>(std::ranges::distance(lines)) / 2);
        m_canvas.text(place, first, firstColour, alignment);
        for (const auto line : lines)
            m_canvas.text(place = place.translated(0, height), std::string_view(line), moreColour, alignment);
    }

    /// Arrows that only cross the view tell little, so they are thinned first. Thinning keeps the same ones while
    /// the view pans.
    std::vector<std::uint32_t> chooseArrows(const auto& isFocused) const {
        constexpr std::size_t mostEnding = 600;
        constexpr std::size_t mostCrossing = 40;
        std::vector<std::uint32_t> ending;
        std::vector<std::uint32_t> crossing;
        for (const auto& [index, route] : std::views::enumerate(m_scene.routes()))
            if (overlaps(route.bounds, m_sight))
                (m_sight.contains(route.points.front()) || m_sight.contains(route.points.back()) ||
                         !m_graph.arrows[index].bends.empty()
                     ? ending
                     : crossing)
                    .push_back(index);
        for (const auto& [arrows, most] : {std::pair(&ending, mostEnding), {&crossing, mostCrossing}}) {
            const std::size_t stride = std::bit_ceil(arrows->size() / most + 1);
            std::erase_if(*arrows, [&](std::uint32_t index) { return index % stride != 0 && !isFocused(index); });
        }
        ending.append_range(crossing);
        return ending;
    }

    QPainterPath pathOf(const Route& route) const {
        QPainterPath path;
        for (std::size_t index = 0; index < route.curveCount(); ++index) {
            const auto curve = route.curve(index);
            if (index + 1 < route.curveCount() && (curve[3].x() < m_sight.left() || curve[0].x() > m_sight.right()))
                continue;
            if (const QPointF start = m_camera.toCanvas(curve[0]); path.isEmpty() || path.currentPosition() != start)
                path.moveTo(start);
            path.cubicTo(m_camera.toCanvas(curve[1]), m_camera.toCanvas(curve[2]), m_camera.toCanvas(curve[3]));
        }
        return path;
    }

    void paintArrows(std::optional<std::uint32_t> focus) {
        constexpr std::size_t mostWide = 150;
        const auto isFocused = [&](std::uint32_t index) {
            const LaneGraph::Arrow& arrow = m_graph.arrows[index];
            return arrow.from == focus || arrow.to == focus || arrow.isFault || m_scene.routes()[index].isOnPath;
        };
        std::vector chosen = chooseArrows(isFocused);
        const bool fadesOthers = !std::ranges::stable_partition(chosen, std::not_fn(isFocused)).empty();
        for (const std::uint32_t index : chosen) {
            const Route& route = m_scene.routes()[index];
            const LaneGraph::Arrow& arrow = m_graph.arrows[index];
            QPen pen = penForEdge(arrow.kind, arrow.certainty, m_theme, chosen.size() <= mostWide ? route.width : 1);
            if (m_graph.style == LaneGraph::Style::Dataflow && arrow.kind == EdgeKind::Dependency)
                pen.setStyle(Qt::DashLine);
            if (arrow.isFault || route.isOnPath)
                pen.setColor(m_theme.alarm);
            else if (m_graph.style == LaneGraph::Style::Dataflow && arrow.kind == EdgeKind::Data)
                pen.setColor(m_theme.text);
            if (!isFocused(index))
                pen.setColor(mixed(m_theme.background.rgb(), pen.color().rgb(), fadesOthers ? 80 : 190));
            drawArrow(m_canvas.painter(), pathOf(route), pen);
        }
        for (const std::uint32_t index : m_camera.zoom < 1.5 * leastZoomForText ? std::span<std::uint32_t>() : chosen) {
            const Route& route = m_scene.routes()[index];
            if (route.labelBox.isEmpty())
                continue;
            QRectF place({}, route.labelBox.size());
            place.moveCenter(m_camera.toCanvas(route.labelBox.center()));
            m_canvas.fill(place, m_theme.background);
            m_canvas.text(place, route.label, (isFocused(index) ? m_theme.text : m_theme.faintText).rgb(),
                          Qt::AlignHCenter);
        }
    }

    /// Where several rows share a line of pixels, the first stands for them all.
    void paintNodes() {
        const bool sharesLines = m_scene.rowHeight() * m_camera.zoom < 1 && !m_graph.bands.empty();
        const qreal rowsPerLine = 1 / (m_scene.rowHeight() * m_camera.zoom);
        for (const auto& [index, box] : std::views::enumerate(m_scene.boxes())) {
            if (!overlaps(box, m_sight) ||
                (sharesLines && static_cast<int>(m_graph.nodes[index].row) % qCeil(rowsPerLine) != 0))
                continue;
            const QRectF place = m_camera.toCanvas(box);
            paintNode(index, {place.topLeft(), place.size().expandedTo({1, 1})});
        }
    }

    void paintNode(std::uint32_t index, const QRectF& box) {
        const Trace& trace = m_view.trace();
        const Node& node = m_graph.nodes[index];
        const bool isColoured = node.kind == Node::Kind::Task || node.kind == Node::Kind::Name;
        const bool isTimed = indexOf(node.task) < trace.timedTaskCount();
        const bool isNameOnPath =
            node.kind == Node::Kind::Name && std::ranges::binary_search(m_scene.nodesOnPath(), index);
        const bool isDimmed =
            isColoured && m_view.emphasis() && !m_view.emphasis()->contains(node.task) && !isNameOnPath;
        const bool isHollow = node.kind == Node::Kind::CollapsedTasks || (!isTimed && node.kind < Node::Kind::Subgraph);
        const bool isSmall = m_camera.zoom < leastZoomForText;
        QRgb fill = mixed(m_theme.background.rgb(), m_theme.accent.rgb(), isColoured ? 110 : 60);
        if (isColoured && isTimed)
            fill = mixed(m_theme.background.rgb(), m_view.colouring->of(trace, node.task), isDimmed ? 50 : 256);
        else if (isHollow && (!isColoured || isDimmed || !m_view.emphasis()))
            fill = (isSmall ? m_theme.line : m_theme.panel).rgb();
        if (isSmall)
            return m_canvas.fill(box, fill);
        if (isHollow)
            drawBox(box, QColor(fill), {m_theme.faintText, 1, Qt::DotLine});
        else
            paintRounded(box, fill);
        const QRgb ink = isDimmed ? m_theme.faintText.rgb() : textColourOn(fill);
        paintLines(box.adjusted(2, 0, -2, 0), m_scene.labelOf(index), ink, node.detail, mixed(fill, ink, 185),
                   Qt::AlignHCenter);
    }

    /// Two fills that leave out the corners cost a twentieth of a rounded rectangle.
    void paintRounded(const QRectF& box, QRgb fill) {
        m_canvas.fill(box.adjusted(1, 0, -1, 0), fill);
        m_canvas.fill(box.adjusted(0, 1, 0, -1), fill);
    }

    void drawBox(const QRectF& box, const QBrush& brush, const QPen& pen) {
        QPainter& painter = m_canvas.painter();
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setBrush(brush);
        painter.setPen(pen);
        painter.drawRoundedRect(box, 2, 2);
        painter.setRenderHint(QPainter::Antialiasing, false);
    }

    /// As the timeline marks the critical path.
    void underline(const QRectF& box) {
        if (const QRectF place = m_camera.toCanvas(box); overlaps(box, m_sight))
            m_canvas.fill({place.left(), place.bottom() - 2, std::max(1.0, place.width()), 3}, m_theme.alarm);
    }

    void outline(std::optional<std::uint32_t> node, const QPen& pen) {
        if (node && overlaps(m_scene.boxOf(*node), m_sight))
            drawBox(m_camera.toCanvas(m_scene.boxOf(*node)), Qt::NoBrush, pen);
    }

    Canvas& m_canvas;
    const Theme& m_theme;
    QRectF m_box;
    /// The same in the scene.
    QRectF m_sight;
    const GraphScene& m_scene;
    const LaneGraph& m_graph;
    const GraphCamera& m_camera;
    const View& m_view;
};

} // namespace

void paintGraph(Canvas& canvas, const QRectF& box, const GraphScene& scene, const GraphCamera& camera,
                const View& view) {
    GraphPainter(canvas, box, scene, camera, view).paint();
}

Picture graphPicture(const View& view, const std::shared_ptr<const GraphScene>& scene) {
    View shown = view;
    shown.hover.reset();
    const auto captionHeight = [](const Theme& theme) { return theme.lineHeight() + 10; };
    const auto zoomFor = [scene](qreal width) {
        return std::clamp((width - scene->titleWidth()) / scene->size().width(), 0.01, 1.0);
    };
    return {
        [=](const Theme& theme, std::optional<int> wanted) {
            const qreal natural = std::max(
                {scene->titleWidth() + scene->size().width(), textWidth(theme, scene->graph().caption) + 16, 600.0});
            const int width = wanted.value_or(qCeil(std::min<qreal>(natural, longestNaturalSide)));
            return QSize(width, captionHeight(theme) + qCeil(std::clamp<qreal>(scene->size().height() * zoomFor(width),
                                                                               100, longestNaturalSide)));
        },
        [=](Canvas& canvas, QSize size) {
            const QRectF caption(0, 0, size.width(), captionHeight(canvas.theme()));
            const QRectF box(caption.bottomLeft(), QPointF(size.width(), size.height()));
            const qreal zoom = std::min(zoomFor(size.width()), box.height() / std::max(1.0, scene->size().height()));
            canvas.fill(caption, canvas.theme().panel);
            canvas.text(caption.adjusted(6, 0, -6, 0), scene->graph().caption, canvas.theme().text.rgb());
            paintGraph(canvas, box, *scene, {zoom, box.topLeft() + QPointF(scene->titleWidth(), 0)}, shown);
        }};
}

} // namespace npuscope
