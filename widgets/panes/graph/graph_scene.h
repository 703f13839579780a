#pragma once

#include "core/layout/lane_graph.h"
#include "widgets/render/picture.h"
#include "widgets/state/view.h"

#include <QPainterPath>

namespace npuscope {

namespace analysis {
struct Path;
}

/// How a scene lies on a canvas, right of the band titles.
struct GraphCamera {
    qreal zoom = 1;
    /// Where the scene's origin is drawn.
    QPointF origin;

    QPointF toCanvas(QPointF point) const { return origin + point * zoom; }
    QRectF toCanvas(const QRectF& box) const { return {toCanvas(box.topLeft()), box.size() * zoom}; }
    QPointF toScene(QPointF point) const { return (point - origin) / zoom; }
    QRectF toScene(const QRectF& box) const { return {toScene(box.topLeft()), box.size() / zoom}; }
};

/// A lane graph with a box for each node and a path for each arrow. Immutable, and made on any thread.
class GraphScene {
public:
    struct Route {
        /// Cubic Bézier curves, each starting at the last point of the one before.
        std::vector<QPointF> points;
        QRectF bounds;
        std::string label;
        /// Empty where the label found no free place.
        QRectF labelBox;
        qreal width = 1;
        bool isOnPath = false;

        std::size_t curveCount() const { return points.size() / 3; }
        std::span<const QPointF, 4> curve(std::size_t index) const {
            return std::span(points).subspan(3 * index).first<4>();
        }
    };

    GraphScene(LaneGraph graph, const TimeFormat& format, const Theme& theme);

    /// Notes the nodes and arrows that the path goes through within `range`. It comes before the scene is shared.
    void markPath(const Trace& trace, const analysis::Path& path, TimeRange range);
    std::span<const std::uint32_t> nodesOnPath() const { return m_nodesOnPath; }

    const LaneGraph& graph() const { return m_graph; }
    QSizeF size() const { return m_size; }
    qreal titleWidth() const { return m_titleWidth; }
    qreal rowHeight() const { return m_rowHeight; }
    std::span<const QRectF> boxes() const { return m_boxes; }
    const QRectF& boxOf(std::uint32_t node) const { return m_boxes[node]; }
    std::span<const Route> routes() const { return m_routes; }
    /// With a count where the node stands for many, and less the words that all names start with.
    const std::string& labelOf(std::uint32_t node) const { return m_labels[node]; }

    std::optional<std::uint32_t> nodeAt(QPointF point) const;
    /// The arrow whose line or label is there.
    std::optional<std::uint32_t> arrowAt(QPointF point) const;
    const LaneGraph::Band* bandAt(qreal y) const;

private:
    void placeNodes(const Theme& theme);
    void routeArrows();
    void routeForward(const LaneGraph::Arrow& arrow, Route& route) const;
    bool passesBehindNodes(const LaneGraph::Arrow& arrow) const;
    void routeBetweenRows(const LaneGraph::Arrow& arrow, Route& route) const;
    void placeLabels(const Theme& theme);

    LaneGraph m_graph;
    QSizeF m_size;
    qreal m_nodeHeight;
    qreal m_rowHeight;
    qreal m_titleWidth = 0;
    std::vector<std::string> m_labels;
    std::vector<QRectF> m_boxes;
    /// The left and right of each column.
    std::vector<std::pair<qreal, qreal>> m_columns;
    std::vector<Route> m_routes;
    std::vector<std::uint32_t> m_nodesOnPath;
    /// For each column, the rows that have a node, sorted.
    std::vector<std::vector<float>> m_takenRows;
};

/// The graph that the view asks for. Incomplete if cancelled.
LaneGraph graphOf(const View& view, const JobContext& job = {});

void paintGraph(Canvas& canvas, const QRectF& box, const GraphScene& scene, const GraphCamera& camera,
                const View& view);

/// The whole graph under its caption, shrunk if it has to be.
Picture graphPicture(const View& view, const std::shared_ptr<const GraphScene>& scene);

} // namespace npuscope
