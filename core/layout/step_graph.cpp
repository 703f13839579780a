#include "core/layout/step_graph.h"

#include "core/base/translation.h"

#include <format>

namespace npuscope {
namespace {

std::string detailOf(const OpenGraph& open, NodeId id, const TimeFormat& format) {
    const GraphNode& node = open.graph[id];
    std::string detail = "id " + std::to_string(node.id);
    const auto add = [&](std::string_view part) {
        if (!part.empty())
            detail.append(" · ").append(part);
    };
    add(measuredTimeOf(open, id, format));
    if (!node.activatedStreams.empty())
        add(Tr::translate("activates {:n}", node.activatedStreams));
    else if (!node.attachedStreams.empty())
        add(Tr::translate("also on {:n}", node.attachedStreams));
    else
        add(node.isSync ? node.syncs.front().label() : node.type);
    return detail;
}

std::vector<LaneId> traceLanesOf(const OpenGraph& open, const Trace& trace, std::size_t stream) {
    // With no profile, the trace has a lane for each stream, in their order.
    if (!open.join)
        return {idAt<LaneId>(stream)};
    return {std::from_range, open.join->examplesByStream[stream] | std::views::transform([&](RecordId record) {
                                 return *trace.laneOf(*trace.taskOf(record));
                             })};
}

} // namespace

StepGraph StepGraph::of(const Trace& trace) {
    StepGraph graph;
    const std::string& syncKey = trace.conventions().syncKey;
    for (const LaneId id : trace.laneIds()) {
        const npuscope::Lane& source = trace.lane(id);
        Lane& lane = graph.lanes.emplace_back(trace.groups().size() > 1 ? trace.pathOf(id) : source.name, source.note,
                                              indexOf(source.group));
        lane.traceLanes = {id};
        for (const Task& task : trace.content(id).tasks) {
            const TaskId own = trace.idOf(id, task);
            lane.steps.push_back(indexOf(own));
            graph.stepOfTask.emplace_back(own, indexOf(own));
            graph.steps.push_back(
                {own, trace.text(task.name), {}, task.start, !syncKey.empty() && trace.attributeOf(own, syncKey)});
        }
        std::ranges::stable_sort(lane.steps, {}, [&](std::uint32_t step) { return graph.steps[step].depth; });
    }
    for (const Edge& edge : trace.edges().all())
        if (indexOf(std::max(edge.from, edge.to)) < trace.timedTaskCount())
            graph.links.push_back(
                {indexOf(edge.from), indexOf(edge.to), trace.text(edge.label), edge.kind, edge.certainty});
    return graph;
}

StepGraph StepGraph::of(const OpenGraph& open, const Trace& trace, const TimeFormat& format) {
    using Kind = StreamSchedule::Link::Kind;
    StepGraph graph{.laneNoun = Tr::markForTranslation("{} stream"), .stepOfTask = nodesOfTasks(open, trace)};
    for (const auto& [index, stream] : std::views::enumerate(open.schedule.streams)) {
        Lane& lane = graph.lanes.emplace_back(open.titleOf(stream), stream.note(), stream.model, stream.isBranch,
                                              traceLanesOf(open, trace, index));
        lane.steps.assign_range(stream.nodes | std::views::transform(indexOf<NodeId>));
        if (open.join && !lane.traceLanes.empty())
            lane.title += " → " + trace.lane(lane.traceLanes.front()).name;
    }
    graph.steps.reserve(open.graph.nodes.size());
    for (const NodeId node : open.graph.nodeIds())
        graph.steps.push_back({open.taskOf(trace, node), open.graph[node].name, detailOf(open, node, format),
                               open.schedule.depths[indexOf(node)], open.graph[node].isSync});
    for (const StreamSchedule::Link& link : open.schedule.links) {
        constexpr std::array kinds{EdgeKind::Sync, EdgeKind::Launch, EdgeKind::Flow, EdgeKind::Dependency};
        static_assert(kinds[std::to_underlying(Kind::Loop)] == EdgeKind::Flow);
        graph.links.push_back(
            {indexOf(link.from), indexOf(link.to), link.label, kinds[std::to_underlying(link.kind)], link.certainty});
    }
    return graph;
}

std::string measuredTimeOf(const OpenGraph& open, NodeId node, const TimeFormat& format) {
    const OpenGraph::Measure measure = open.join ? open.join->measures[indexOf(node)] : OpenGraph::Measure();
    if (measure.tasks == 0)
        return {};
    const std::string mean = format.brief(scaleRounded(measure.total, 1, measure.tasks));
    return measure.tasks == 1 ? mean : std::format("{} ×{}", mean, measure.tasks);
}

std::vector<std::pair<TaskId, std::uint32_t>> nodesOfTasks(const OpenGraph& open, const Trace& trace) {
    std::vector<std::pair<TaskId, std::uint32_t>> pairs;
    pairs.reserve(open.nodeOfRecord.size());
    for (const auto& [record, node] : open.nodeOfRecord)
        pairs.emplace_back(*trace.taskOf(record), indexOf(node));
    std::ranges::sort(pairs);
    return pairs;
}

} // namespace npuscope
