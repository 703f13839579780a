#include "core/importers/pypto/graph_join.h"

#include "core/algorithms/dependency_depth.h"
#include "core/base/parallel_ranges.h"
#include "core/base/text.h"
#include "core/base/translation.h"
#include "core/importers/pypto/task_index.h"
#include "core/model/limits.h"

#include <atomic>
#include <format>
#include <map>

namespace npuscope::pypto {
namespace {

using Node = TaskGraph::Node;
using Link = TaskGraph::Link;

/// What threads write side by side is kept this far apart.
constexpr std::size_t cacheLineBytes = 128;
/// An open batch is unpacked, and so several times its final size.
constexpr std::size_t mostOpenRecords = 8192;

/// Writes a graph's records, names and edges into a trace.
class GraphWriter {
public:
    GraphWriter(const TaskGraph& graph, TraceBuilder& builder)
        : m_graph(graph), m_builder(builder), m_strings(graph.strings.size(), noId<StringId>) {}

    StringId stringOf(StringId own) {
        StringId& id = m_strings[indexOf(own)];
        if (id == noId<StringId>)
            id = m_builder.intern(m_graph.strings[own]);
        return id;
    }

    StringId nameOf(const Node& node) {
        return node.name == StringId{} ? m_builder.intern(m_graph.nameOf(node)) : stringOf(node.name);
    }

    /// For a node that no timeline has a record of.
    RecordId addRecord(const Node& node, std::int64_t batch) {
        m_records.setInteger(m_builder.conventions.taskIdKey, node.key.id);
        if (batch != 0 || m_graph.hasBatches)
            m_records.setInteger(m_builder.conventions.batchKey, batch);
        m_details.copy(node);
        const RecordId record = finishRecord(m_records, m_builder);
        if (m_records.size() == mostOpenRecords)
            flush();
        return record;
    }

    /// Returns how many of them run backwards in time.
    std::uint64_t addEdges(std::span<const Link> links, std::span<const TaskEnds> ends) {
        for (const Link& link : links)
            stringOf(link.label);
        m_builder.edges().resize(m_builder.edges().size() + links.size());
        const auto edges = std::span(m_builder.edges()).last(links.size());
        std::atomic<std::uint64_t> backwards = 0;
        parallelForRanges(links.size(), [&](std::size_t first, std::size_t last) {
            std::uint64_t count = 0;
            for (std::size_t index = first; index < last; ++index) {
                const TaskEnds& from = ends[links[index].from];
                const TaskEnds& to = ends[links[index].to];
                edges[index] = {from.departure, to.arrival, m_strings[indexOf(links[index].label)],
                                EdgeKind::Dependency, m_graph.certainty};
                count += from.isTimed() && to.start < from.start ? 1 : 0;
            }
            backwards += count;
        });
        return backwards;
    }

    void flush() {
        m_builder.addRecords(m_records);
        m_details.forget();
    }

private:
    const TaskGraph& m_graph;
    TraceBuilder& m_builder;
    PodVector<StringId> m_strings;
    RecordBatch m_records;
    DetailCopier m_details{m_graph, m_records};
};

/// A timed task, and the node that describes it.
struct Instance {
    /// Zero throughout for a graph that tells batches apart itself.
    std::int64_t round;
    Task* task;
    std::uint32_t node;
    bool isOnVectorCore;
};

struct Matches {
    /// By round, then record.
    PodVector<Instance> instances;
    std::size_t unknown = 0;
};

Matches matchTasks(const TaskGraph& graph, std::span<const LaneId> lanes, TraceBuilder& builder) {
    const TaskIndex index(lanes, builder);
    PodVector<std::int64_t> batches(index.size(), 0);
    index.forEachValue(builder.conventions.batchKey,
                       [&](std::size_t place, const Value& batch) { batches[place] = toInteger(batch).value_or(0); });
    Matches matches;
    matches.instances.reserve(index.size());
    NodeFinder finder(graph.nodes);
    index.forEachValue(builder.conventions.taskIdKey, [&](std::size_t place, const Value& value) {
        const std::int64_t batch = batches[place];
        const auto id = toInteger(value);
        const std::uint32_t node = id ? finder.find({graph.hasBatches ? batch : 0, *id}) : NodeFinder::absent;
        if (node != NodeFinder::absent)
            matches.instances.push_back({graph.hasBatches ? 0 : batch, index[place].task, node,
                                         builder.lane(index[place].lane).kind == LaneKind::Vector});
    });
    if (!std::ranges::is_sorted(matches.instances, {}, &Instance::round))
        std::ranges::stable_sort(matches.instances, {}, &Instance::round);
    for (const LaneId lane : lanes)
        matches.unknown += builder.tasks(lane).size();
    matches.unknown -= matches.instances.size();
    return matches;
}

/// A graph may list a whole subgraph as one node with no kernel, and none of the tasks inside it. Such a graph is of
/// this run if each of its kernels ran, and on the kind of core that it states.
bool isOuterGraph(const TaskGraph& graph, std::span<const Instance> instances) {
    std::vector<bool> isTimed(graph.nodes.size());
    for (const Instance& instance : instances) {
        const LaneKind core = graph.nodes[instance.node].core;
        if (core == LaneKind::Other || core == (instance.isOnVectorCore ? LaneKind::Cube : LaneKind::Vector))
            return false;
        isTimed[instance.node] = true;
    }
    const auto hasKernel = [](const Node& node) { return node.core != LaneKind::Other; };
    return !instances.empty() && std::ranges::contains(isTimed, false) &&
           std::ranges::equal(isTimed, graph.nodes, {}, {}, hasKernel);
}

/// Gives each task a record with its node's details.
void attachDetails(const TaskGraph& graph, std::span<const Instance> instances, TraceBuilder& builder) {
    struct alignas(cacheLineBytes) Part {
        RecordBatch records;
        std::vector<RecordId> owners;
    };
    constexpr std::size_t partsAtOnce = 16;
    std::vector<Part> parts(partsAtOnce);
    for (const auto stretch : instances | std::views::chunk(partsAtOnce * mostOpenRecords)) {
        const auto chunks = stretch | std::views::chunk(mostOpenRecords);
        parallelFor(chunks.size(), [&](std::size_t index) {
            auto& [records, owners] = parts[index];
            DetailCopier details(graph, records);
            for (const Instance& instance : chunks[index]) {
                if (details.copy(graph.nodes[instance.node])) {
                    records.finishRecord();
                    owners.push_back(instance.task->record);
                }
            }
            records.seal();
        });
        for (auto& [records, owners] : parts) {
            const BatchIds ids = builder.addRecords(records);
            for (const auto& [own, owner] : std::views::enumerate(owners))
                builder.attach(ids(idAt<RecordId>(own)), owner);
            owners.clear();
        }
    }
}

void joinRound(const TaskGraph& graph, std::span<const Link> links, std::span<const Instance> instances,
               GraphWriter& writer, TraceBuilder& builder, Diagnostics& diagnostics) {
    PodVector<TaskEnds> ends(graph.nodes.size(), {});
    const StringId unnamed = builder.intern(graph.nameOf({}));
    for (const auto& [round, task, place, isOnVectorCore] : instances) {
        const Node& node = graph.nodes[place];
        const StringId name = isOnVectorCore && node.vectorName != StringId{} ? node.vectorName : node.name;
        if (name != StringId{} && (!node.isNameWeak || task->name == unnamed))
            task->name = writer.stringOf(name);
        ends[place].add(*task);
    }

    std::uint64_t untimed = 0;
    for (auto&& [node, own] : std::views::zip(graph.nodes, ends)) {
        if (own.isTimed())
            continue;
        own.arrival = own.departure =
            writer.addRecord(node, graph.hasBatches ? node.key.batch : instances.front().round);
        builder.addUntimed(writer.nameOf(node), own.arrival);
        ++untimed;
    }
    const std::uint64_t backwards = writer.addEdges(links, ends);
    diagnostics.notice(Tr::translate("a node with no timing record is kept in the graph only"), {}, untimed);
    diagnostics.warn(Tr::translate("a task started before one that it depends on, so this file may be of another run"),
                     {}, backwards);
}

/// Lanes that hold the bars of one depth side by side, a group for each kind of core.
class Slots {
public:
    Slots(TraceBuilder& builder, std::optional<GroupId> parentGroup) : m_builder(builder), m_parentGroup(parentGroup) {}

    LaneId next(LaneKind core, Ticks step) {
        // Bars past this many share lanes, and are stacked in rows.
        constexpr std::size_t mostSlots = 1024;
        auto [entry, isNew] = m_kinds.try_emplace(core);
        Kind& kind = entry->second;
        if (isNew)
            kind.group = m_builder.addGroup(
                {.name = std::string(groupNameOf(core)), .parent = m_parentGroup, .sortKey = std::to_underlying(core)});
        if (step >= std::ssize(kind.usedAtStep))
            kind.usedAtStep.resize(step + 1);
        const std::size_t slot = kind.usedAtStep[step]++ % mostSlots;
        if (slot == kind.lanes.size())
            kind.lanes.push_back(m_builder.addLane({std::format("Slot {}", slot + 1), laneKindOf(core), kind.group}));
        return kind.lanes[slot];
    }

private:
    struct Kind {
        GroupId group{};
        std::vector<LaneId> lanes;
        std::vector<std::uint32_t> usedAtStep;
    };

    static std::string_view groupNameOf(LaneKind core) {
        switch (core) {
        case LaneKind::Cube: return "Cube tasks";
        case LaneKind::Vector: return "Vector tasks";
        case LaneKind::MixedCore: return "Mixed tasks";
        case LaneKind::AiCpu: return "AI CPU tasks";
        case LaneKind::Derived: return "Hubs";
        default: return "Tasks";
        }
    }

    /// A task whose core is not stated runs on one of either kind.
    static LaneKind laneKindOf(LaneKind core) {
        if (core == LaneKind::Derived)
            return LaneKind::Other;
        return core == LaneKind::Other ? LaneKind::MixedCore : core;
    }

    TraceBuilder& m_builder;
    std::optional<GroupId> m_parentGroup;
    std::map<LaneKind, Kind> m_kinds;
};

std::string describeCycle(const TaskGraph& graph, std::span<const std::uint32_t> cycle) {
    constexpr std::size_t mostShown = 12;
    std::string ids;
    for (const std::uint32_t place : cycle | std::views::take(mostShown))
        ids += std::format("{} -> ", graph.nodes[place].key.id);
    const TaskGraph::Key first = graph.nodes[cycle.front()].key;
    return Tr::translate("the dependencies form a cycle, so these tasks can never start: {}{}{}{}", ids,
                         cycle.size() > mostShown ? "... -> " : "", first.id,
                         graph.hasBatches ? Tr::translate(" in batch {}", first.batch) : "");
}

} // namespace

Result<> joinTaskGraph(TaskGraph& graph, std::span<const LaneId> lanes, TraceBuilder& builder,
                       Diagnostics& diagnostics) {
    PodVector<Link> links = graph.takeLinks(diagnostics);
    Matches matches;
    parallelFor(2, [&](std::size_t half) {
        if (half == 0)
            matches = matchTasks(graph, lanes, builder);
        else
            links = distinctLinks(links, graph.nodes.size(), diagnostics);
    });
    const auto& [instances, unknown] = matches;
    if (unknown > instances.size() && !isOuterGraph(graph, instances))
        return fail(Tr::translate("it knows only {} of the timeline's {}, so it belongs to another run",
                                  instances.size(), Tr::translatePlural("{} task", instances.size() + unknown)));
    auto rounds = std::span(instances) | std::views::chunk_by([](const Instance& left, const Instance& right) {
                      return left.round == right.round;
                  });
    if (std::ranges::distance(rounds) * (graph.nodes.size() + links.size()) > limits::records)
        return fail(Tr::translate("repeated for each batch, it passes the limit of {}",
                                  Tr::translatePlural("{} record", limits::records)));

    diagnostics.warn(Tr::translate("a timed task has no node here, and so no dependencies"), {}, unknown);
    attachDetails(graph, instances, builder);
    GraphWriter writer(graph, builder);
    for (const auto round : rounds)
        joinRound(graph, links, round, writer, builder, diagnostics);
    writer.flush();
    builder.conventions.edgeAdvice =
        Tr::translate("The run's graph was read, and has no dependency between timed tasks.");
    return {};
}

Result<> layOutTaskGraph(TaskGraph& graph, std::optional<GroupId> parentGroup, TraceBuilder& builder,
                         Diagnostics& diagnostics) {
    PodVector<Link> links = graph.takeLinks(diagnostics);
    links = distinctLinks(links, graph.nodes.size(), diagnostics);
    if (graph.nodes.empty())
        return fail(Tr::translate("it lists no task"));
    std::vector<Arc> arcs;
    for (const Link& link : links)
        arcs.push_back({link.from, link.to});
    const DependencyDepths depths = findDepths(graph.nodes.size(), arcs);
    if (!depths.cycle.empty())
        diagnostics.add(Severity::Error, describeCycle(graph, depths.cycle));

    builder.clock = {TimeKind::Order};
    GraphWriter writer(graph, builder);
    Slots slots(builder, parentGroup);
    PodVector<TaskEnds> ends;
    Ticks batchStart = 0;
    Ticks end = 0;
    for (const auto& [place, node] : std::views::enumerate(graph.nodes)) {
        if (place > 0 && node.key.batch != graph.nodes[place - 1].key.batch)
            batchStart = end;
        const Ticks step = batchStart + depths.ofNode[place];
        end = std::max(end, step + 1);
        const RecordId record = writer.addRecord(node, node.key.batch);
        ends.push_back({record, record});
        builder.tasks(slots.next(node.core, step))
            .push_back(Task{step, step + 1, writer.nameOf(node), TaskKind::Work, record});
    }
    writer.addEdges(links, ends);
    writer.flush();
    diagnostics.notice(
        Tr::translate("it has no times, so each task is drawn one step long, after those that it depends on"));
    return {};
}

} // namespace npuscope::pypto
