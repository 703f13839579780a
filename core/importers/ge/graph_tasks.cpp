#include "core/importers/ge/graph_tasks.h"

#include "core/base/translation.h"
#include "core/importers/ge/graph_builder.h"

#include <tsl/robin_map.h>

#include <map>
#include <set>

namespace npuscope::ge {
namespace {

void addLanes(OpenGraph& open, TraceBuilder& builder) {
    const CompiledGraph& graph = open.graph;
    std::vector<TaskCategory> categories;
    for (const NodeId node : graph.nodeIds())
        categories.push_back(graph[node].isSync ? TaskCategory::Control : TaskCategory::Kernel);
    for (const StreamSchedule::Link& link : open.schedule.links)
        for (const auto& [node, category] : {std::pair(link.from, TaskCategory::Signal), {link.to, TaskCategory::Wait}})
            if (graph[node].isSync && link.kind != StreamSchedule::Link::Kind::Loop)
                categories[indexOf(node)] = category;
    std::map<std::uint32_t, GroupId> groups;
    for (const StreamSchedule::Stream& stream : open.schedule.streams) {
        if (!groups.contains(stream.model))
            groups[stream.model] =
                builder.addGroup({.name = graph.models[stream.model].empty() ? graph.name : graph.models[stream.model],
                                  .sortKey = stream.model});
        auto& tasks = builder.tasks(
            builder.addLane({open.nameOf(stream), LaneKind::Stream, groups[stream.model], stream.id, stream.note()}));
        const auto add = [&](NodeId node, TaskKind kind, RecordId record) {
            const Ticks depth = open.schedule.depths[indexOf(node)];
            tasks.push_back(
                Task{depth, depth + 1, builder.intern(graph[node].name), kind, record, categories[indexOf(node)]});
            open.nodeOfRecord.emplace_back(record, node);
        };
        for (const NodeId node : stream.nodes)
            add(node, TaskKind::Work, graph[node].record);
        for (const NodeId node : stream.guests)
            add(node, TaskKind::Invented, builder.addRecord());
    }
}

void addEdges(const OpenGraph& open, TraceBuilder& builder) {
    const CompiledGraph& graph = open.graph;
    for (const GraphEdge& edge : graph.edges())
        builder.edges().push_back({graph[edge.from].record, graph[edge.to].record,
                                   builder.intern(edge.isControl() ? "control" : graph.tensorOn(edge)),
                                   edge.isControl() ? EdgeKind::Dependency : EdgeKind::Data});
    for (const StreamSchedule::Link& link : open.schedule.links)
        builder.edges().push_back({graph[link.from].record, graph[link.to].record, builder.intern(link.label),
                                   link.kind == StreamSchedule::Link::Kind::Loop ? EdgeKind::Flow : EdgeKind::Sync,
                                   link.certainty});
}

void addUntimed(OpenGraph& open, NodeId node, TraceBuilder& builder) {
    builder.addUntimed(builder.intern(open.graph[node].name), open.graph[node].record);
    open.nodeOfRecord.emplace_back(open.graph[node].record, node);
}

struct Match {
    NodeId node;
    LaneId lane;
    Task task;
    /// Empty where the profile does not tell.
    std::string model;
};

/// A name that several nodes bear joins none of them.
std::vector<Match> matchByName(const CompiledGraph& graph, TraceBuilder& builder, Diagnostics& diagnostics) {
    tsl::robin_map<StringId, std::optional<NodeId>> nodes;
    for (const NodeId node : graph.nodeIds())
        if (const auto name = builder.strings().find(graph[node].name); name && !graph[node].isSync)
            if (const auto [entry, isNew] = nodes.try_emplace(*name, node); !isNew)
                entry.value().reset();
    std::vector<Match> matches;
    for (const LaneId lane : builder.laneIds()) {
        if (const LaneKind kind = builder.lane(lane).kind; kind == LaneKind::Host || !holdsOwnWork(kind))
            continue;
        for (const Task& task : builder.tasks(lane)) {
            const auto found = nodes.find(StringId{task.name});
            if (found == nodes.end() || !task.counts())
                continue;
            if (!found->second) {
                diagnostics.notice(Tr::translate("a measured task was not joined, since several nodes have its name"));
                continue;
            }
            Match& match = matches.emplace_back(*found->second, lane, task);
            for (const std::string_view key : {"Model Name", "Model ID", "Model Id"})
                if (const auto value = builder.valueOf(task.record, key); value && match.model.empty())
                    match.model = toText(*value);
        }
    }
    return matches;
}

/// A profile may hold other models with some of the same names. Each of ours is the one that has most of its names.
void keepBestModels(const CompiledGraph& graph, std::vector<Match>& matches, Diagnostics& diagnostics) {
    const auto ownModelOf = [&](const Match& match) { return graph.graphs[graph[match.node].graph].model; };
    std::map<std::pair<std::uint32_t, std::string>, std::set<NodeId>> shared;
    for (const Match& match : matches)
        shared[{ownModelOf(match), match.model}].insert(match.node);
    std::map<std::uint32_t, std::size_t> most;
    for (const auto& [models, nodes] : shared)
        most[models.first] = std::max(most[models.first], nodes.size());
    // Subgraphs are loaded as models of their own, so a model that is the only one to run a node is ours too.
    std::set<NodeId> covered;
    for (const auto& [models, nodes] : shared)
        if (nodes.size() == most[models.first])
            covered.insert_range(nodes);
    const auto dropped = std::erase_if(matches, [&](const Match& match) {
        return shared[{ownModelOf(match), match.model}].size() < most[ownModelOf(match)] &&
               covered.contains(match.node);
    });
    if (dropped > 0)
        diagnostics.notice(
            Tr::translate("a measured task has a node's name and belongs to another model, so it was not joined"), {},
            dropped);
}

} // namespace

void layOutInSteps(OpenGraph& open, TraceBuilder& builder) {
    builder.clock = {TimeKind::Order};
    builder.conventions = {
        .taskIdKey = "Node id",
        .syncKey = std::string(syncAttribute),
        .edgeAdvice = Tr::translate("This graph has no edges."),
        .priceAdvice = Tr::translate("A compiled graph has no times. Add its profile to see what each node took."),
    };
    addLanes(open, builder);
    addEdges(open, builder);
    for (const NodeId node : open.graph.nodeIds()) {
        open.recordOfNode.push_back(open.graph[node].record);
        if (!open.schedule.hasStream(node))
            addUntimed(open, node, builder);
    }
    std::ranges::sort(open.nodeOfRecord);
}

void joinProfile(OpenGraph& open, TraceBuilder& builder, Diagnostics& diagnostics) {
    const CompiledGraph& graph = open.graph;
    builder.indexAttachments();
    std::vector matches = matchByName(graph, builder, diagnostics);
    keepBestModels(graph, matches, diagnostics);
    std::ranges::stable_sort(matches, {}, [](const Match& match) { return match.task.start; });

    OpenGraph::Join& join = open.join.emplace(OpenGraph::Join{});
    join.joinedTasks = matches.size();
    join.measures.resize(graph.nodes.size());
    join.examplesByStream.resize(open.schedule.streams.size() + 1);
    open.recordOfNode.assign_range(graph.nodes | std::views::transform(&GraphNode::record));
    std::set<std::pair<std::uint32_t, LaneId>> placed;
    for (const Match& match : matches) {
        OpenGraph::Measure& measure = join.measures[indexOf(match.node)];
        if (measure.tasks++ == 0)
            open.recordOfNode[indexOf(match.node)] = match.task.record;
        measure.total = addSaturated(measure.total, match.task.duration());
        builder.attach(graph[match.node].record, match.task.record);
        open.nodeOfRecord.emplace_back(match.task.record, match.node);
        if (const std::uint32_t stream = open.schedule.streamOfNode[indexOf(match.node)];
            placed.emplace(stream, match.lane).second)
            join.examplesByStream[stream].push_back(match.task.record);
    }
    for (const NodeId id : graph.nodeIds()) {
        const GraphNode& node = graph[id];
        const bool isJoined = join.measures[indexOf(id)].tasks > 0;
        const bool isExpected =
            !node.runsNothing() && !node.isSync && node.type != "NetOutput" && open.schedule.hasStream(id);
        join.joinedNodes += isJoined ? 1 : 0;
        join.nodes += isJoined || isExpected ? 1 : 0;
        if (!isJoined)
            addUntimed(open, id, builder);
    }
    std::ranges::sort(open.nodeOfRecord);
    diagnostics.add(matches.empty() ? Severity::Warning : Severity::Notice,
                    join.text() + (matches.empty()
                                       ? Tr::translate("; the profile may be of another model, or of an earlier build")
                                       : ""));
}

} // namespace npuscope::ge
