#include "core/collective/graph_trace.h"

#include "core/base/translation.h"
#include "core/collective/node_text.h"

#include <format>

namespace npuscope::hccl {
namespace {

/// A batch may have thousands.
std::string listOf(std::span<const Move> moves, Slice Move::* side) {
    constexpr std::size_t mostListed = 32;
    std::string text;
    for (const Move& move : moves | std::views::take(mostListed))
        text += (text.empty() ? "" : "\n") + (move.*side).text();
    return moves.size() > mostListed ? Tr::translate("{}\nand {} more", text, moves.size() - mostListed) : text;
}

void describeMoves(const TaskGraph& graph, const Node& node, RecordBatch& records) {
    const auto moves = graph.movesOf(node);
    if (node.isPartial)
        records.setText("slices", Tr::translate("only the first are listed"));
    if (moves.empty())
        return;
    records.setText("source", listOf(moves, &Move::source));
    records.setText("target", listOf(moves, &Move::target));
    std::uint64_t bytes = 0;
    for (const Move& move : moves)
        bytes += move.source.size;
    if (!node.isPartial)
        records.setInteger("bytes", static_cast<std::int64_t>(bytes));
    if (moves.front().reduction)
        records.setText("reduction", nameOf(*moves.front().reduction));
}

void describeMicrocode(const CheckedLog& log, NodeId node, RecordBatch& records) {
    const auto launches = log.listing().launches.find(node);
    if (launches == log.listing().launches.end())
        return;
    const Launch& first = launches->second.front();
    records.setInteger("launches", std::ssize(launches->second));
    records.setInteger("die", first.die);
    records.setInteger("mission", first.mission);
    if (first.program != none)
        records.setInteger("microcode_instructions", std::ssize(log.output.microcode[first.program].instructions));
}

void describeNode(const CheckedLog& log, NodeId id, RecordBatch& records) {
    const TaskGraph& graph = log.shownGraph();
    const Node& node = graph.nodes[id];
    const auto setNumber = [&](std::string_view key, std::uint32_t number) {
        if (number != none)
            records.setInteger(key, number);
    };
    const auto setText = [&](std::string_view key, std::string_view text) {
        if (!text.empty())
            records.setText(key, text);
    };
    setNumber("index", node.index);
    setNumber("node", node.number);
    setText("state", node.runs ? "" : Tr::translate("never runs, because of a deadlock"));
    describeMoves(graph, node, records);
    if (node.isSync())
        setText("signal", signalName(graph, node.signal));
    setNumber("peer", graph.peerOf(id));
    setText("protocol", graph.texts[node.protocol]);
    setText("data_type", graph.texts[node.dataType]);
    setText(node.isSync() ? "tag" : "text", graph.texts[node.remark]);
    if (node.mirrored != none)
        setText("mirror_of", nodeTitle(graph, node.mirrored));
    else if (node.maker > NodeOrigin::Reader)
        setText("added_by", "the rewrite");
    if (node.role == Role::CcuTask)
        describeMicrocode(log, id, records);
    if (node.ccuTask != none)
        setText("ccu_task", nodeTitle(graph, node.ccuTask));
    setNumber("die", node.signal.die);
    setNumber("mission", node.mission);
    setNumber("instruction", node.instruction);
    setNumber("loop_group", node.loopGroup);
    setNumber("line", node.line);
    records.finishRecord();
}

void addRecords(const CheckedLog& log, TraceBuilder& builder) {
    constexpr std::uint32_t batchSize = 8192;
    RecordBatch records;
    for (NodeId node = 0; node < log.shownGraph().nodes.size(); ++node) {
        describeNode(log, node, records);
        if (records.size() == batchSize)
            builder.addRecords(records);
    }
    builder.addRecords(records);
}

std::vector<LaneId> addLanes(const TaskGraph& graph, TraceBuilder& builder) {
    std::map<std::uint32_t, GroupId> groups;
    std::vector<LaneId> lanes;
    for (const Queue& queue : graph.queues) {
        if (!groups.contains(queue.rank))
            groups[queue.rank] = builder.addGroup({.name = std::format("Rank {}", queue.rank), .sortKey = queue.rank});
        const auto place = static_cast<std::int64_t>(std::uint64_t{queue.stream} << 31 | queue.ccuQueue);
        lanes.push_back(builder.addLane({queueName(graph, queue), LaneKind::Stream, groups[queue.rank], place}));
    }
    return lanes;
}

TaskCategory classifyRole(Role role) {
    switch (role) {
    case Role::Transfer: return TaskCategory::Copy;
    case Role::Post: return TaskCategory::Signal;
    case Role::Wait: return TaskCategory::Wait;
    case Role::CcuTask: return TaskCategory::Communication;
    case Role::Opaque: return TaskCategory::Unknown;
    case Role::Mirror: return TaskCategory::Annotation;
    default: return TaskCategory::Control;
    }
}

void addEdges(const TaskGraph& graph, TraceBuilder& builder) {
    for (const auto [from, to] : graph.order)
        if (graph.nodes[from].queue != graph.nodes[to].queue)
            builder.edges().push_back({RecordId{from}, RecordId{to}});
    for (const auto [post, wait] : graph.pairs) {
        Signal shared = graph.nodes[post].signal;
        shared.mask &= graph.nodes[wait].signal.mask;
        std::string label = signalName(graph, shared);
        if (graph.nodes[post].maker > NodeOrigin::Reader)
            label = graph.nodes[post].maker == NodeOrigin::Shadow ? "shadow" : "virtual";
        builder.edges().push_back({RecordId{post}, RecordId{wait}, builder.intern(label), EdgeKind::Sync,
                                   shared.kind == Signal::Kind::BareMask ? Certainty::Inferred : Certainty::Stated});
    }
}

} // namespace

void buildTrace(const CheckedLog& log, TraceBuilder& builder) {
    const TaskGraph& graph = log.shownGraph();
    builder.clock = {TimeKind::Order};
    builder.conventions = {
        .taskIdKey = graph.dialect == Dialect::V3 ? "node" : "index",
        .subgraphKey = "ccu_task",
        .edgeAdvice =
            Tr::translate("No post meets a wait in this listing. The queues inside CCU tasks are in hccl_vm's "
                          "TaskGraph .dot file and insight dump, or in a log made with CCU_TASK_PRINT set."),
        .priceAdvice = Tr::translate("A checker's listing has order and no time, so there is nothing to price."),
    };
    addRecords(log, builder);
    const std::vector<LaneId> lanes = addLanes(graph, builder);
    const std::vector<std::uint32_t> steps = graph.steps();
    for (NodeId node = 0; node < graph.nodes.size(); ++node)
        builder.tasks(lanes[graph.nodes[node].queue])
            .push_back(Task{steps[node], Ticks{steps[node]} + 1, builder.intern(nodeName(graph, node)), TaskKind::Work,
                            RecordId{node}, classifyRole(graph.nodes[node].role)});
    addEdges(graph, builder);
}

} // namespace npuscope::hccl
