#include "widgets/panes/graph/graph_scene.h"

#include "core/analysis/critical_path/critical_path.h"
#include "core/base/text.h"
#include "core/base/translation.h"
#include "core/layout/document_graph.h"
#include "core/layout/task_labels.h"
#include "widgets/state/fusion_pick.h"

#include <format>
#include <unordered_map>

namespace npuscope {
namespace {

using Node = LaneGraph::Node;

constexpr qreal margin = 10;
constexpr qreal nodePadding = 6;

QPointF pointOn(std::span<const QPointF, 4> curve, qreal t) {
    const qreal s = 1 - t;
    return s * s * s * curve[0] + 3 * s * s * t * curve[1] + 3 * s * t * t * curve[2] + t * t * t * curve[3];
}

/// Boxes that are taken, in a grid, so that finding a free place does not slow down as they grow in number.
class Occupancy {
public:
    bool isFree(const QRectF& box) const {
        bool isFree = true;
        forEachCell(box, [&](std::int64_t cell) {
            for (auto [taken, last] = m_boxes.equal_range(cell); isFree && taken != last; ++taken)
                isFree = !taken->second.intersects(box);
        });
        return isFree;
    }
    void take(const QRectF& box) {
        forEachCell(box, [&](std::int64_t cell) { m_boxes.emplace(cell, box); });
    }

private:
    static void forEachCell(const QRectF& box, auto visit) {
        constexpr QSizeF cell(400, 100);
        for (std::int64_t x = qFloor(box.left() / cell.width()); x <= qFloor(box.right() / cell.width()); ++x)
            for (int y = qFloor(box.top() / cell.height()); y <= qFloor(box.bottom() / cell.height()); ++y)
                visit((x << 32) + y);
    }

    std::unordered_multimap<std::int64_t, QRectF> m_boxes;
};

std::vector<std::string> labelsOf(const LaneGraph& graph) {
    const auto isNamed = [](const Node& node) {
        return node.kind == Node::Kind::Task || node.kind == Node::Kind::Name || node.kind == Node::Kind::Subgraph;
    };
    const std::size_t shared =
        commonPrefixOf(graph.nodes | std::views::filter(isNamed) | std::views::transform(&Node::label) |
                       std::ranges::to<std::vector<std::string_view>>())
            .size();
    std::vector<std::string> labels;
    labels.reserve(graph.nodes.size());
    for (const Node& node : graph.nodes) {
        std::string& label =
            labels.emplace_back(shared > 0 && isNamed(node) ? "…" + node.label.substr(shared) : node.label);
        if ((node.kind == Node::Kind::Name || node.kind == Node::Kind::Lane) && node.count > 1)
            label += " ×" + withThousands(static_cast<std::int64_t>(node.count));
    }
    return labels;
}

} // namespace

GraphScene::GraphScene(LaneGraph graph, const TimeFormat& format, const Theme& theme)
    : m_graph(std::move(graph)), m_labels(labelsOf(m_graph)) {
    const bool hasDetails = std::ranges::any_of(m_graph.nodes, [](const Node& node) { return !node.detail.empty(); });
    m_nodeHeight = (hasDetails ? 2 : 1) * theme.lineHeight() + 4;
    m_rowHeight = m_nodeHeight + (m_graph.style == LaneGraph::Style::Dataflow ? margin : theme.lineHeight());
    if (m_graph.style == LaneGraph::Style::Streams)
        m_rowHeight += 4;
    for (const LaneGraph::Band& band : m_graph.bands) {
        qreal width = textWidth(theme, band.title);
        for (const auto line : band.subtitle | std::views::split('\n'))
            width = std::max(width, textWidth(theme, std::string_view(line)));
        m_titleWidth = std::max(m_titleWidth, std::min(width, 17.0 * theme.font.pixelSize()) + 2 * nodePadding);
    }
    m_routes.resize(m_graph.arrows.size());
    // A tensor's shape is on its node.
    if (m_graph.style != LaneGraph::Style::Dataflow)
        for (auto&& [arrow, route] : std::views::zip(m_graph.arrows, m_routes))
            route.label = arrow.blocked > 0 ? std::format("{}{}{}", arrow.label, arrow.label.empty() ? "" : ", ",
                                                          format.brief(arrow.blocked))
                                            : arrow.label;
    placeNodes(theme);
    routeArrows();
    placeLabels(theme);
}

void GraphScene::markPath(const Trace& trace, const analysis::Path& path, TimeRange range) {
    const bool isTimeline = m_graph.style == LaneGraph::Style::Timeline;
    const auto keyOf = [&](TaskId task) -> std::uint32_t {
        if (m_graph.grouping == GraphGrouping::Lanes)
            return trace.laneOf(task).transform([](LaneId lane) { return indexOf(lane); }).value_or(UINT32_MAX);
        return m_graph.grouping == GraphGrouping::Names ? indexOf(trace.task(task).name) : indexOf(task);
    };
    // A timeline's graph would search all its nodes for each step.
    std::unordered_map<std::uint32_t, std::uint32_t> nodeByKey;
    for (const auto& [index, node] : std::views::enumerate(m_graph.nodes))
        if (isTimeline && node.kind != Node::Kind::CollapsedTasks)
            nodeByKey.emplace(keyOf(node.task), index);
    const auto nodeOf = [&](const analysis::PathStep& step) -> std::optional<std::uint32_t> {
        if (!isTimeline)
            return m_graph.nodeOf(trace, step.task);
        const auto found = nodeByKey.find(keyOf(step.task));
        const bool isShown = m_graph.grouping == GraphGrouping::Tasks || range.touches(step.range);
        return found != nodeByKey.end() && isShown ? std::optional(found->second) : std::nullopt;
    };

    std::set<std::uint32_t> nodes;
    std::set<std::pair<std::uint32_t, std::uint32_t>> hops;
    std::optional<std::uint32_t> previous;
    for (const analysis::PathStep& step : path.steps) {
        const auto node = nodeOf(step);
        if (!node)
            continue;
        nodes.insert(*node);
        if (const auto before = std::exchange(previous, node))
            hops.emplace(*before, *node);
    }
    m_nodesOnPath.assign_range(nodes);
    for (auto&& [arrow, route] : std::views::zip(m_graph.arrows, m_routes))
        route.isOnPath = hops.contains({arrow.from, arrow.to});
    if (!nodes.empty())
        m_graph.caption += Tr::translate(" The critical path is red.");
}

std::optional<std::uint32_t> GraphScene::nodeAt(QPointF point) const {
    const auto box = std::ranges::find_if(m_boxes, [point](const QRectF& candidate) {
        return point.y() >= candidate.top() && point.y() <= candidate.bottom() && candidate.contains(point);
    });
    return box == m_boxes.end() ? std::nullopt : std::optional(static_cast<std::uint32_t>(box - m_boxes.begin()));
}

std::optional<std::uint32_t> GraphScene::arrowAt(QPointF point) const {
    static constexpr int samples = 48;
    static constexpr qreal reach = 5;
    const auto isOn = [point](const Route& route) {
        for (std::size_t index = 0; index < route.curveCount() && route.bounds.contains(point); ++index)
            for (int sample = 0; sample < samples; ++sample)
                if (QLineF(pointOn(route.curve(index), 1.0 * sample / samples), point).length() < reach)
                    return true;
        return route.labelBox.contains(point);
    };
    const auto route = std::ranges::find_if(m_routes, isOn);
    return route == m_routes.end() ? std::nullopt : std::optional(static_cast<std::uint32_t>(route - m_routes.begin()));
}

const LaneGraph::Band* GraphScene::bandAt(qreal y) const {
    const auto band = std::ranges::upper_bound(m_graph.bands, y / m_rowHeight, {}, [](const LaneGraph::Band& each) {
        return static_cast<qreal>(each.firstRow + each.rows);
    });
    return y < 0 || band == m_graph.bands.end() ? nullptr : &*band;
}

/// A column is as wide as its widest node, and the gap after it has room for the labels of arrows that only span it.
void GraphScene::placeNodes(const Theme& theme) {
    const qreal em = theme.font.pixelSize();
    const bool isDataflow = m_graph.style == LaneGraph::Style::Dataflow;
    const qreal widest = (isDataflow ? 21 : 16) * em + 2 * nodePadding;
    const int columns =
        m_graph.nodes.empty() ? 0 : std::ranges::max(m_graph.nodes | std::views::transform(&Node::column)) + 1;
    std::vector<qreal> widths(columns, 3 * em);
    std::vector<qreal> gaps(columns, isDataflow ? 40 : 26);
    for (const auto& [node, label] : std::views::zip(m_graph.nodes, m_labels))
        if (qreal& width = widths[node.column]; width < widest)
            width = std::clamp(std::max(textWidth(theme, label), textWidth(theme, node.detail)) + 2 * nodePadding,
                               width, widest);
    for (const auto& [arrow, route] : std::views::zip(m_graph.arrows, m_routes))
        if (const int column = m_graph.nodes[arrow.from].column; m_graph.nodes[arrow.to].column == column + 1)
            gaps[column] = std::max(gaps[column], std::min(textWidth(theme, route.label) + 24, 12 * em));

    m_size = {margin,
              m_graph.bands.empty() ? 0 : (m_graph.bands.back().firstRow + m_graph.bands.back().rows) * m_rowHeight};
    for (const auto [width, gap] : std::views::zip(widths, gaps)) {
        m_columns.emplace_back(m_size.width(), m_size.width() + width);
        m_size.rwidth() += width + gap;
    }
    m_boxes.reserve(m_graph.nodes.size());
    m_takenRows.resize(columns);
    for (const Node& node : m_graph.nodes) {
        m_takenRows[node.column].push_back(node.row);
        m_boxes.emplace_back(m_columns[node.column].first,
                             std::round(node.row * m_rowHeight + (m_rowHeight - m_nodeHeight) / 2), widths[node.column],
                             m_nodeHeight);
        m_size.setHeight(std::max(m_size.height(), (node.row + 1) * m_rowHeight));
    }
    std::ranges::for_each(m_takenRows, std::ranges::sort);
}

/// Whether a node lies within the box that the arrow's ends span. A long arrow is taken to meet one.
bool GraphScene::passesBehindNodes(const LaneGraph::Arrow& arrow) const {
    constexpr int mostSearched = 16;
    const Node& source = m_graph.nodes[arrow.from];
    const Node& target = m_graph.nodes[arrow.to];
    if (target.column - source.column > mostSearched)
        return true;
    const auto [top, bottom] = std::minmax(source.row, target.row);
    return std::ranges::any_of(std::span(m_takenRows).first(target.column).subspan(source.column + 1),
                               [&](const std::vector<float>& rows) {
                                   const auto row = std::ranges::lower_bound(rows, top);
                                   return row != rows.end() && *row <= bottom;
                               });
}

/// It changes rows only in the gaps next to its ends, and otherwise runs along the edge of the target's row.
void GraphScene::routeBetweenRows(const LaneGraph::Arrow& arrow, Route& route) const {
    constexpr std::array tracks{-2.0, 4.0, -5.0, 1.0};
    const QRectF& source = m_boxes[arrow.from];
    const QRectF& target = m_boxes[arrow.to];
    const int first = m_graph.nodes[arrow.from].column + 1;
    const qreal edge = (m_graph.nodes[arrow.to].row + (source.top() > target.top() ? 1.0 : 0.0)) * m_rowHeight;
    const qreal y = std::abs(edge + tracks[first % tracks.size()]);
    route.points = {{source.right(), source.center().y()}};
    for (const QPointF to :
         {QPointF(m_columns[first].first, y), QPointF(m_columns[m_graph.nodes[arrow.to].column - 1].second, y),
          QPointF(target.left(), target.center().y())}) {
        const QPointF from = route.points.back();
        const QPointF bend((to.x() - from.x()) / 2, 0);
        route.points.append_range(std::array{from + bend, to - bend, to});
    }
}

void GraphScene::routeForward(const LaneGraph::Arrow& arrow, Route& route) const {
    const QRectF& source = m_boxes[arrow.from];
    const QRectF& target = m_boxes[arrow.to];
    int column = m_graph.nodes[arrow.from].column;
    route.points = {{source.right(), source.center().y()}};
    const auto curveTo = [&](QPointF to, bool arches) {
        const QPointF from = route.points.back();
        const QPointF bend(std::min((to.x() - from.x()) / (arches ? 6 : 2), 90.0), 0);
        const QPointF lift(0, arches ? -0.62 * m_rowHeight : 0);
        route.points.append_range(std::array{from + bend + lift, to - bend + lift, to});
    };
    for (const float row : arrow.bends) {
        const auto [left, right] = m_columns[++column];
        curveTo({left, (row + 0.5) * m_rowHeight}, false);
        curveTo({right, (row + 0.5) * m_rowHeight}, false);
    }
    // Along one row, an arrow arches over the nodes between its ends.
    curveTo({target.left(), target.center().y()},
            source.top() == target.top() && m_graph.nodes[arrow.to].column > column + 1);
}

void GraphScene::routeArrows() {
    // Measured waits are weighed by the time that they were blocked, and bundles by their size.
    const bool weighsTime =
        std::ranges::any_of(m_graph.arrows, [](const LaneGraph::Arrow& arrow) { return arrow.blocked > 0; });
    const auto weightOf = [weighsTime](const LaneGraph::Arrow& arrow) {
        return weighsTime ? static_cast<double>(arrow.blocked) : static_cast<double>(arrow.count - 1);
    };
    double heaviest = 1;
    for (const LaneGraph::Arrow& arrow : m_graph.arrows)
        heaviest = std::max(heaviest, weightOf(arrow));

    for (auto&& [arrow, route] : std::views::zip(m_graph.arrows, m_routes)) {
        const QRectF& source = m_boxes[arrow.from];
        const QRectF& target = m_boxes[arrow.to];
        if (target.left() > source.right()) {
            const bool hasRows = !m_graph.bands.empty() && arrow.bends.empty();
            hasRows&& passesBehindNodes(arrow) ? routeBetweenRows(arrow, route) : routeForward(arrow, route);
        } else {
            const bool goesUp = target.top() < source.top();
            const QPointF from(source.center().x(), goesUp ? source.top() : source.bottom());
            const QPointF to(target.center().x(), target.top() > source.top() ? target.top() : target.bottom());
            const qreal bend = 0.45 * m_rowHeight;
            route.points = {from, from + QPointF(0, goesUp ? -bend : bend),
                            to + QPointF(0, target.top() > source.top() ? -bend : bend), to};
        }
        const auto [left, right] = std::ranges::minmax(route.points | std::views::transform(&QPointF::x));
        const auto [top, bottom] = std::ranges::minmax(route.points | std::views::transform(&QPointF::y));
        route.bounds = QRectF(QPointF(left, top), QPointF(right, bottom)).adjusted(-margin, -margin, margin, margin);
        route.width = arrow.isFault ? 2 : 1 + std::round(4 * std::sqrt(weightOf(arrow) / heaviest)) / 2;
        if (!arrow.bends.empty())
            m_size.setHeight(std::max(m_size.height(), route.bounds.bottom()));
    }
}

void GraphScene::placeLabels(const Theme& theme) {
    if (std::ranges::all_of(m_routes, &std::string::empty, &Route::label))
        return;
    Occupancy occupancy;
    for (const QRectF& box : m_boxes)
        occupancy.take(box);
    for (Route& route : m_routes) {
        QRectF box(0, 0, std::min(textWidth(theme, route.label), 14.0 * theme.font.pixelSize()) + 2,
                   theme.lineHeight() - 2);
        const auto curve = route.curve(route.curveCount() == 3 && !m_graph.bands.empty() ? 1 : 0);
        // A label halfway along an arrow that is longer than the pane would be seen with neither end.
        const qreal reach = std::min(1.0, 500 / QLineF(curve[0], curve[3]).length());
        for (const qreal t : {0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8, 0.12, 0.88}) {
            for (const qreal lift : {0.0, -1.0, 1.0}) {
                const bool mayLift =
                    lift == 0 || (route.curveCount() == 1 && std::abs(curve[0].y() - curve[3].y()) < 1);
                if (!route.labelBox.isEmpty() || route.label.empty() || !mayLift)
                    continue;
                box.moveCenter(pointOn(curve, 1 - t * reach) + QPointF(0, lift * (m_rowHeight / 2)));
                if (box.top() >= 0 && occupancy.isFree(box))
                    occupancy.take(route.labelBox = box);
            }
        }
    }
}

LaneGraph graphOf(const View& view, const JobContext& job) {
    return buildDocumentGraph(*view.document, {view.visibleArea(), view.selection, view.options}, previewedFusion(view),
                              job);
}

} // namespace npuscope
