#include "core/analysis/critical_path/schedule_builder.h"

#include "core/analysis/critical_path/pipe_dependencies.h"
#include "core/analysis/critical_path/program_launches.h"

namespace npuscope::analysis {
namespace {

/// Aligned clocks may show a participant leaving this long before the last one arrives.
constexpr std::int64_t maxAlignmentErrorNs = 50'000;

Ticks findLastArrivalTime(const CollectiveInstance& instance) {
    return std::ranges::max(instance, {}, [](const Participant& each) { return each.range.start; }).range.start;
}

} // namespace

ScheduleBuilder::ScheduleBuilder(const Scope& scope, ScheduleGraph& graph)
    : m_scope(scope), m_trace(scope.trace()), m_graph(graph), m_index(scope) {}

void ScheduleBuilder::addSegments() {
    m_impliedEdges = inferStreamDependencies(m_scope, m_index);
    m_impliedEdges.append_range(inferPipeDependencies(m_scope));
    findCollectives();
    addReleases();
    for (const LaneId lane : m_scope.lanesWhere([](LaneKind kind) { return kind == LaneKind::Collective; }))
        m_graph.addDeviceLane(m_scope, m_index, lane);
    // Python and CANN show one thread as two lanes of one name.
    std::map<std::tuple<std::uint32_t, std::optional<LaneId>, std::string_view>, std::vector<LaneId>> threads;
    for (const LaneId lane : m_scope.lanes()) {
        const LaneKind kind = m_scope.kindOf(lane);
        if (!isOnDevice(kind))
            threads[{m_scope.partOf(lane), kind == LaneKind::Host ? std::nullopt : std::optional(lane),
                     m_trace.lane(lane).name}]
                .push_back(lane);
        else if (kind != LaneKind::Collective)
            m_graph.addDeviceLane(m_scope, m_index, lane);
    }
    const std::size_t firstOnHost = m_graph.anchoredTasks.size();
    for (const auto& [key, lanes] : threads)
        m_threads.push_back({std::get<0>(key), lanes, m_graph.addThread(m_scope, lanes)});
    for (const Schedule::AnchoredTask& call : std::span(m_graph.anchoredTasks).subspan(firstOnHost))
        if (!m_trace.edges().from(call.task).empty())
            m_enclosingWaits[call.task] = call.startAnchor;
    addUntimed();
}

void ScheduleBuilder::addSplitTasks(std::span<const std::vector<TaskId>> splits) {
    for (const std::vector<TaskId>& bars : splits) {
        if (!std::ranges::all_of(bars, [this](TaskId bar) { return hasSegment(bar); }))
            continue;
        const Joints joints{m_graph.addJoint(), m_graph.addJoint()};
        // The halves of a mixed task have different names. The lowest id makes all its instances agree on one.
        const StringId name = std::ranges::min(
            bars | std::views::transform([this](TaskId bar) { return StringId{m_trace.task(bar).name}; }));
        for (const TaskId bar : bars) {
            Segment& segment = m_graph.nodes[indexOf(bar)].segment;
            segment.kind = SegmentKind::SplitCore;
            segment.name = name;
            m_jointsOfBar[bar] = joints;
            if (bar != bars.front())
                m_graph.link(joints.entry, indexOf(bar), Reason::Dependency);
            m_graph.link(lastNodeOf(bar), joints.exit, Reason::Dependency);
        }
    }
}

void ScheduleBuilder::addLinks() {
    const auto edges = m_trace.edges().all();
    for (std::size_t index = 0; index < edges.size(); ++index) {
        // Targets are scattered over all lanes.
        __builtin_prefetch(&m_graph.firstArcs[indexOf(edges[std::min(index + 32, edges.size() - 1)].to)]);
        addEdge(edges[index]);
    }
    for (const ImpliedEdge& edge : m_impliedEdges)
        addSignal(edge.from, edge.to, edge.releases, true);
    for (const CollectiveInstance& instance : m_collectives) {
        const std::uint32_t allArrived = m_graph.addJoint();
        for (const Participant& participant : instance) {
            m_graph.link(indexOf(participant.task), allArrived, Reason::Signal, true);
            m_graph.link(allArrived, lastNodeOf(participant.task), Reason::Signal, true);
        }
    }
    addProgramLaunches();
    linkHostWaits(m_scope, m_index, m_threads, m_graph);
}

bool ScheduleBuilder::releasesWait(TaskId signal, TaskId wait) const {
    const Task& source = m_trace.task(signal);
    const Task& target = m_trace.task(wait);
    return source.counts() && source.end > target.start && source.start <= m_index.endOf(wait, target);
}

void ScheduleBuilder::findCollectives() {
    if (!m_scope.isTimed())
        return;
    const Ticks maxError = m_trace.clock().fromNanoseconds(maxAlignmentErrorNs);
    m_collectives = findCollectiveInstances(m_scope);
    for (CollectiveInstance& instance : m_collectives)
        std::erase_if(instance, [&](const Participant& each) { return !m_scope.range().touches(each.range); });
    std::erase_if(m_collectives, [](const CollectiveInstance& instance) { return instance.size() < 2; });
    // One that left before the last arrived did not wait for it, as a buffered send or the root of a broadcast need
    // not.
    for (CollectiveInstance& instance : m_collectives)
        std::erase_if(instance, [&, lastArrival = findLastArrivalTime(instance)](const Participant& participant) {
            return participant.range.end < lastArrival - maxError;
        });
    std::erase_if(m_collectives, [](const CollectiveInstance& instance) { return instance.size() < 2; });
}

void ScheduleBuilder::addReleases() {
    std::vector<bool> isInScope(m_trace.lanes().size());
    for (const LaneId lane : m_scope.lanes())
        isInScope[indexOf(lane)] = true;
    // A wait whose signal is out of scope keeps its length.
    const auto release = [&](TaskId from, TaskId wait) {
        const Task& signal = m_trace.task(from);
        if (signal.counts() && isInScope[indexOf(*m_trace.laneOf(from))] && m_scope.range().touches(signal.range()))
            m_graph.release(wait, signal.end);
    };
    for (const Edge& edge : m_trace.edges().count(EdgeKind::Sync) > 0 ? m_trace.edges().all() : std::span<const Edge>())
        if (const auto units = edge.kind == EdgeKind::Sync ? findSignalUnits(edge) : std::nullopt;
            units && releasesWait(units->first, units->second))
            release(units->first, units->second);
    for (const ImpliedEdge& edge : m_impliedEdges)
        if (edge.releases)
            release(edge.from, edge.to);
    for (const CollectiveInstance& instance : m_collectives) {
        const Ticks lastArrival = findLastArrivalTime(instance);
        for (const Participant& participant : instance)
            m_graph.release(participant.task, lastArrival);
    }
}

/// Notifies within a collective are left out: its instance orders the ranks.
std::optional<std::pair<TaskId, TaskId>> ScheduleBuilder::findSignalUnits(const Edge& edge) const {
    const TaskId from = m_index.unitOf(edge.from);
    const TaskId to = m_index.unitOf(edge.to);
    if (from == to || (to != edge.to && m_trace.task(to).category != TaskCategory::Wait))
        return std::nullopt;
    return std::pair(from, to);
}

/// Nodes with no time of their own pass readiness on. So do the bars that a writer invents for them.
void ScheduleBuilder::addUntimed() {
    const auto join = [this](std::size_t first, std::size_t count) {
        for (auto node = static_cast<std::uint32_t>(first); node < first + count; ++node)
            m_graph.nodes[node] = {Segment{.task = TaskId{node}, .kind = SegmentKind::Joint}, noNode, node};
    };
    join(m_trace.timedTaskCount(), m_trace.taskCount() - m_trace.timedTaskCount());
    if (m_trace.edges().count(EdgeKind::Dependency) > 0)
        for (const LaneId lane : m_trace.laneIds())
            if (m_scope.kindOf(lane) == LaneKind::Derived)
                join(indexOf(m_trace.firstTaskOf(lane)), m_trace.content(lane).tasks.size());
}

void ScheduleBuilder::addEdge(const Edge& edge) {
    const bool isInferred = edge.certainty != Certainty::Stated;
    if (edge.kind == EdgeKind::Dependency || edge.kind == EdgeKind::Data) {
        addDependency(edge, isInferred);
    } else if (edge.kind == EdgeKind::Sync) {
        if (const auto units = findSignalUnits(edge))
            addSignal(units->first, units->second, releasesWait(units->first, units->second), isInferred);
    } else if (edge.kind == EdgeKind::Flow || m_index.findLauncher(edge.to).value_or(edge.from) == edge.from) {
        addLaunch(edge.from, edge.to, isInferred);
    }
}

void ScheduleBuilder::addDependency(const Edge& edge, bool isInferred) {
    std::uint32_t source = lastNodeOf(edge.from);
    if (source == noNode)
        return;
    if (!m_jointsOfBar.empty()) {
        const auto from = m_jointsOfBar.find(edge.from);
        const auto to = m_jointsOfBar.find(edge.to);
        const auto end = m_jointsOfBar.end();
        // An edge within one unit orders its bars alone.
        if (from != end && (to == end || from->second.exit != to->second.exit))
            source = from->second.exit;
        if (to != end && (from == end || from->second.exit != to->second.exit))
            m_graph.link(source, to->second.entry, Reason::Dependency, isInferred);
    }
    m_graph.link(source, indexOf(edge.to), Reason::Dependency, isInferred);
}

void ScheduleBuilder::addSignal(TaskId from, TaskId to, bool endsWait, bool isInferred) {
    if (!hasSegment(from) || !hasSegment(to))
        return;
    const std::uint32_t target = endsWait ? lastNodeOf(to) : indexOf(to);
    m_graph.link(m_graph.nodeAt(from, m_graph.nodes[target].segment.start), target, Reason::Signal, isInferred);
}

void ScheduleBuilder::addLaunch(TaskId from, TaskId to, bool isInferred) {
    if (const auto wait = m_enclosingWaits.find(from); wait != m_enclosingWaits.end())
        from = wait->second;
    if (!hasSegment(from) || !hasSegment(to))
        return;
    // The segment of the call that ran when the task started, on the host's clock.
    Ticks start = m_graph.nodes[indexOf(to)].segment.start;
    if (lastNodeOf(from) != indexOf(from))
        if (const auto device = m_scope.findDevice(*m_trace.laneOf(to)))
            start -= std::min<Ticks>(0, m_index.launchLatencies()[*device].minAt(start));
    m_graph.link(m_graph.nodeAt(from, start), indexOf(to), Reason::Launch, isInferred);
}

void ScheduleBuilder::addProgramLaunches() {
    const std::vector<ProgramLaunch> launches = findProgramLaunches(m_scope);
    const ProgramLaunch* previous = nullptr;
    for (const ProgramLaunch& launch : launches) {
        const std::uint32_t start = m_graph.addLaunchStart(launch.range.start);
        if (previous && previous->part == launch.part && previous->range.end <= launch.range.start)
            for (const TaskId task : previous->lastTasks)
                if (hasSegment(task))
                    m_graph.link(lastNodeOf(task), start, Reason::Dependency);
        for (const TaskId task : launch.firstTasks)
            m_graph.link(start, indexOf(task), Reason::Dependency);
        previous = &launch;
    }
}

} // namespace npuscope::analysis
