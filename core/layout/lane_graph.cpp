#include "core/layout/lane_graph.h"

#include "core/analysis/selection/neighbors.h"
#include "core/base/buckets.h"
#include "core/base/text.h"
#include "core/base/translation.h"
#include "core/layout/graph_builders.h"

#include <set>

namespace npuscope {
namespace {

// What stays readable: found by looking at real runs.
constexpr std::size_t fewArrows = 40;
constexpr std::size_t mostArrowsOnFewLanes = 200;
constexpr std::size_t fewLanes = 16;
constexpr std::size_t mostNames = 80;
constexpr std::size_t mostTaskArrows = 20'000;
constexpr std::size_t mostNeighbours = 100;
/// From Python through the queue and CANN to the device.
constexpr int launchChainDepth = 3;

bool joinsLanes(const Trace& trace, const Edge& edge) {
    const auto lane = trace.laneOf(edge.from);
    return !lane || lane != trace.laneOf(edge.to);
}

/// The edges inside an area, launches aside. An untimed end counts as inside.
EdgeWalk edgesIn(const Trace& trace, const TimeSelection& area, const JobContext& job) {
    return [&trace, &area, &job](const std::function<void(const Edge&)>& visit) {
        const Edges& edges = trace.edges();
        if (edges.all().size() == edges.count(EdgeKind::Launch))
            return;
        std::vector<bool> isShown(trace.lanes().size());
        for (const LaneId lane : area.lanes)
            isShown[indexOf(lane)] = true;
        const auto isInside = [&](TaskId task) {
            const auto lane = trace.laneOf(task);
            return lane ? isShown[indexOf(*lane)] && area.range.touches(trace.task(task).range()) : true;
        };
        const auto visitFrom = [&](TaskId first, std::size_t count) {
            for (const Edge& edge : edges.from(first, idAt<TaskId>(indexOf(first) + count)))
                if (edge.kind != EdgeKind::Launch && !job.isCancelled() && isInside(edge.to) && isInside(edge.from))
                    visit(edge);
        };
        for (const LaneId lane : area.lanes)
            for (std::size_t row = 0; row < trace.content(lane).rowCount(); ++row)
                if (const auto near = tasksNear(trace.content(lane).row(row), area.range); !near.empty())
                    visitFrom(trace.idOf(lane, near.front()), near.size());
        visitFrom(idAt<TaskId>(trace.timedTaskCount()), trace.taskCount() - trace.timedTaskCount());
    };
}

/// A first look at the edges, to choose how to show them.
struct Survey {
    std::uint64_t crossingCount = 0;
    /// The first of those that join lanes.
    std::vector<const Edge*> crossing;
    std::set<std::optional<LaneId>> lanes;
    std::set<StringId> names;

    Survey(const Trace& trace, const EdgeWalk& edges) {
        edges([&](const Edge& edge) {
            if (!joinsLanes(trace, edge) || ++crossingCount > mostTaskArrows)
                return;
            crossing.push_back(&edge);
            for (const TaskId end : {edge.from, edge.to}) {
                lanes.insert(trace.laneOf(end));
                names.insert(StringId{trace.task(end).name});
            }
        });
    }

    GraphGrouping choose(GraphGrouping wanted) const {
        if (wanted != GraphGrouping::Automatic && (wanted != GraphGrouping::Tasks || crossingCount <= mostTaskArrows))
            return wanted;
        const bool hasFewLanes = lanes.size() <= fewLanes;
        if (crossingCount <= (hasFewLanes ? mostArrowsOnFewLanes : fewArrows))
            return GraphGrouping::Tasks;
        return hasFewLanes || names.size() > mostNames || names.size() < 2 ? GraphGrouping::Lanes
                                                                           : GraphGrouping::Names;
    }
};

LaneGraph buildForRange(const Trace& trace, const GraphRequest& request, const JobContext& job) {
    const EdgeWalk edges = edgesIn(trace, request.area, job);
    Survey survey(trace, edges);
    const GraphGrouping grouping = survey.choose(request.options.graphGrouping);
    if (grouping == GraphGrouping::Tasks && request.selection)
        for (const Edge* edge : edgesAround(trace, *request.selection, launchChainDepth, mostNeighbours))
            if (edge->kind == EdgeKind::Launch)
                survey.crossing.push_back(edge);
    LaneGraph graph = grouping == GraphGrouping::Tasks
                          ? buildTaskGraph(trace, survey.crossing, request.selection, request.area, true)
                          : buildGroupedGraph(trace, edges, request.area, grouping);

    std::string caption =
        Tr::translate("{} between lanes in view", Tr::translatePlural("{} edge", survey.crossingCount));
    if (grouping != GraphGrouping::Tasks)
        caption += Tr::translate(", grouped by {}; zoom the timeline in for single tasks",
                                 grouping == GraphGrouping::Names ? Tr::translate("name") : Tr::translate("lane"));
    caption += Tr::translate(".");
    if (trace.edges().count(EdgeKind::Launch) > 0)
        caption += grouping == GraphGrouping::Tasks ? Tr::translate(" Launches are drawn for the selected task only.")
                                                    : Tr::translate(" For launches, show the selection's neighbours.");
    graph.caption = caption + graph.caption;
    return graph;
}

LaneGraph buildForNeighbours(const Trace& trace, const GraphRequest& request) {
    if (!request.selection)
        return {.caption = Tr::translate("Select a task to see its neighbours.")};
    const std::vector edges =
        edgesAround(trace, *request.selection, std::max(request.options.arrowDepth, 1), mostNeighbours);
    LaneGraph graph = buildTaskGraph(trace, edges, request.selection, request.area, false);
    graph.caption = Tr::translate("{}{} within {} of the selected task.",
                                  edges.size() >= mostNeighbours ? Tr::translate("The nearest ") : "",
                                  Tr::translatePlural("{} edge", edges.size()),
                                  Tr::translatePlural("{} step", std::max(request.options.arrowDepth, 1)));
    return graph;
}

} // namespace

std::optional<std::uint32_t> LaneGraph::nodeOf(const Trace& trace, TaskId task) const {
    if (style != Style::Timeline) {
        const auto found = std::ranges::equal_range(holders, task, {}, &std::pair<TaskId, std::uint32_t>::first);
        return found.empty() ? std::nullopt : std::optional(found.front().second);
    }
    const auto holds = [&](const Node& node) {
        switch (node.kind) {
        case Node::Kind::Task: return node.task == task;
        case Node::Kind::Name: return trace.task(node.task).name == trace.task(task).name;
        case Node::Kind::Lane: return trace.laneOf(node.task) == trace.laneOf(task);
        default: return false;
        }
    };
    const auto found = std::ranges::find_if(nodes, holds);
    return found == nodes.end() ? std::nullopt : std::optional(static_cast<std::uint32_t>(found - nodes.begin()));
}

LaneGraph buildLaneGraph(const Trace& trace, const GraphRequest& request, const JobContext& job) {
    LaneGraph graph = request.options.graphScope == GraphScope::Neighbours ? buildForNeighbours(trace, request)
                                                                           : buildForRange(trace, request, job);
    if (trace.edges().all().empty())
        graph.caption = trace.conventions().edgeAdvice;
    return graph;
}

Ticks blockedTimeOf(const Trace& trace, const Edge& edge) {
    return edge.kind == EdgeKind::Sync && trace.clock().kind == TimeKind::Measured ? trace.task(edge.to).duration() : 0;
}

void assignColumns(LaneGraph& graph, std::span<const std::uint32_t> order, bool keepsRowOrder) {
    const auto arrows = groupIntoBuckets(std::views::iota(std::size_t{0}, graph.arrows.size()), graph.nodes.size(),
                                         [&](std::size_t arrow) { return graph.arrows[arrow].from; });
    std::vector<int> earliest(graph.nodes.size());
    std::map<float, int> rowEnds;
    for (const std::uint32_t index : order) {
        LaneGraph::Node& node = graph.nodes[index];
        node.column = std::max(earliest[index], keepsRowOrder ? rowEnds[node.row] : 0);
        rowEnds[node.row] = node.column + 1;
        for (const std::size_t arrow : arrows[index]) {
            int& column = earliest[graph.arrows[arrow].to];
            column = std::max(column, node.column + 1);
        }
    }
}

} // namespace npuscope
