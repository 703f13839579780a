#include "core/analysis/critical_path/host_waits.h"

#include "core/analysis/critical_path/blocking_calls.h"
#include "core/model/trace_metadata.h"

namespace npuscope::analysis {
namespace {

/// A shorter interval is not searched for a cause that the trace does not state.
constexpr std::int64_t minInferredWaitNs = 200'000;
/// Waking another thread and being woken by it takes at least this long.
constexpr std::int64_t minHandoffNs = 30'000;

struct Thread {
    /// In order of time.
    PodVector<std::uint32_t> nodes;
    /// Those in which it works or waits in a traced call, with their times before any was cut.
    struct ActiveNode {
        TimeRange range;
        std::uint32_t node;
    };
    PodVector<ActiveNode> activeNodes;
    /// It launches work, or runs the steps whose work another thread launches.
    bool drivesWork = false;
    /// Whether another thread may wait for it: it runs operators or synchronizes, and does not only serve a queue.
    bool canBeAwaited = false;
    /// Whether its synchronizing runtime calls are traced.
    bool hasTracedWaits = false;
    bool isForeground = false;
};

/// The threads of one part.
class WaitLinker {
public:
    WaitLinker(const Scope& scope, const StreamIndex& index, std::span<const HostThread> threads, ScheduleGraph& graph)
        : m_trace(scope.trace()),
          m_index(index),
          m_calls(scope, index, threads.front().part),
          m_graph(graph),
          m_minInferredWait(m_trace.clock().fromNanoseconds(minInferredWaitNs)),
          m_minHandoff(m_trace.clock().fromNanoseconds(minHandoffNs)) {
        for (const HostThread& thread : threads)
            m_threads.push_back(listNodes(thread));
        m_hasTracedWaits = std::ranges::any_of(m_threads, &Thread::hasTracedWaits);
    }

    void linkAll() {
        const bool hasLaunches = m_trace.edges().count(EdgeKind::Launch) > 0;
        for (Thread& thread : m_threads) {
            m_hasLinkedWait = false;
            linkThread(thread);
            thread.isForeground |= hasLaunches ? thread.drivesWork : m_hasLinkedWait;
        }
        for (const auto& [source, target] : m_threadLinks)
            m_graph.link(findLastNode(source), target, Reason::Signal, true);
        for (const Thread& thread : m_threads)
            if (!thread.isForeground)
                for (const std::uint32_t node : thread.nodes)
                    markAsBackground(node);
        for (const Thread& thread : m_threads)
            if (thread.isForeground)
                bypassBackgroundEntries(thread);
    }

private:
    Thread listNodes(const HostThread& source) const {
        Thread thread;
        for (std::uint32_t node = source.lastNode; node != noNode; node = m_graph.nodes[node].previous)
            thread.nodes.push_back(node);
        std::ranges::reverse(thread.nodes);
        for (const std::uint32_t node : thread.nodes)
            if (const Segment& segment = m_graph.nodes[node].segment; segment.kind != SegmentKind::Untraced)
                thread.activeNodes.push_back({{segment.start, segment.end}, node});
        for (const LaneId lane : source.lanes) {
            const auto& tasks = m_trace.content(lane).tasks;
            const auto hasCategory = [&](TaskCategory category) {
                return std::ranges::any_of(tasks, [category](const Task& task) { return task.category == category; });
            };
            const auto isStepMarker = [this](const Task& task) {
                return task.category == TaskCategory::Annotation &&
                       m_trace.metadata().findCallRole(task.name) == CallRole::StepMarker;
            };
            const bool hasOperators = hasCategory(TaskCategory::Operator);
            // A watchdog also puts entries in the task queue, but runs no operator.
            const auto launchesWork = [&](const Edge& edge) {
                return edge.kind == EdgeKind::Launch &&
                       (hasOperators || m_graph.nodes[indexOf(edge.to)].segment.isOnDevice());
            };
            const TaskId first = m_trace.firstTaskOf(lane);
            thread.drivesWork |=
                std::ranges::any_of(m_trace.edges().from(first, idAt<TaskId>(indexOf(first) + tasks.size())),
                                    launchesWork) ||
                std::ranges::any_of(tasks, isStepMarker);
            thread.canBeAwaited |= hasOperators || hasCategory(TaskCategory::Wait);
            thread.hasTracedWaits |= std::ranges::any_of(tasks, [this](const Task& task) {
                return task.category == TaskCategory::Wait && m_trace.metadata().findCallRole(task.name);
            });
        }
        return thread;
    }

    std::uint32_t findLastNode(std::uint32_t node) const {
        const auto remainder = m_remainders.find(node);
        return remainder == m_remainders.end() ? node : remainder->second;
    }

    void markAsBackground(std::uint32_t node) {
        m_graph.nodes[node].segment.kind = m_graph.nodes[findLastNode(node)].segment.kind = SegmentKind::Background;
    }

    /// The entries that a background thread puts in a queue must not hold back the entries that follow them.
    void bypassBackgroundEntries(const Thread& thread) {
        std::uint32_t lastForeground = noNode;
        std::uint32_t entryEnd = noNode;
        for (const std::uint32_t node : thread.nodes) {
            if (const TaskId task = m_graph.nodes[node].segment.task; entryEnd == noNode && node == indexOf(task))
                if (const auto launcher = m_index.findLauncher(task);
                    launcher && m_graph.nodes[indexOf(*launcher)].segment.kind == SegmentKind::Background)
                    entryEnd = m_graph.nodes[node].last;
            if (entryEnd == noNode) {
                m_graph.nodes[node].previous = std::exchange(lastForeground, findLastNode(node));
            } else {
                markAsBackground(node);
                entryEnd = entryEnd == findLastNode(node) ? noNode : entryEnd;
            }
        }
    }

    std::optional<CallRole> findRole(const Segment& segment) const {
        return m_trace.metadata().findCallRole(segment.name);
    }

    void linkThread(Thread& thread) {
        m_pendingStreamWaits.clear();
        m_awaited.clear();
        for (std::size_t index = 0; index < thread.nodes.size(); ++index) {
            const std::uint32_t node = thread.nodes[index];
            const std::uint32_t next = index + 1 < thread.nodes.size() ? thread.nodes[index + 1] : noNode;
            const Segment segment = m_graph.nodes[node].segment;
            if (segment.kind == SegmentKind::HostWait)
                block(node, next, m_calls.findAwaited(segment.task, segment.end));
            else if (thread.drivesWork || thread.canBeAwaited)
                linkCall(thread, node, next);
            if (next != noNode && thread.drivesWork && m_graph.nodes[next].segment.start - segment.end >= m_minHandoff)
                linkGap(thread, node, {segment.end, m_graph.nodes[next].segment.start}, next);
        }
    }

    void linkCall(const Thread& thread, std::uint32_t node, std::uint32_t next) {
        const Segment segment = m_graph.nodes[node].segment;
        if (node == indexOf(segment.task))
            linkStreamWaits(segment);
        if (const auto launch = m_calls.findLaunchBlock(segment.task);
            launch &&
            (node == m_graph.nodes[indexOf(segment.task)].last || segment.end >= m_trace.task(launch->source).end)) {
            if (segment.start <= m_trace.task(launch->source).end || node == indexOf(segment.task))
                block(node, next, {launch->source}, launch->leadTime);
            return;
        }
        if (segment.length() < (segment.kind == SegmentKind::Untraced ? m_minHandoff : m_minInferredWait))
            return;
        if (const auto burst = findBurst(thread, {segment.start, segment.end})) {
            const std::uint32_t remainder = cut(node, next, burst->first.range.start, burst->second.range.end);
            linkBurst(node, *burst, remainder);
        } else if (mayBlockOnDevice(segment)) {
            if (const auto source =
                    m_calls.findDrainedStream({segment.start, segment.end}, findRole(segment) == CallRole::GraphLaunch))
                block(node, next, {*source});
        }
    }

    /// An operator blocks in a runtime call. If those are traced, a stream that drains in its self time is coincidence.
    bool mayBlockOnDevice(const Segment& segment) const {
        return segment.length() >= m_minInferredWait &&
               (!m_hasTracedWaits || m_trace.task(segment.task).category != TaskCategory::Operator);
    }

    void linkGap(const Thread& thread, std::uint32_t before, TimeRange gap, std::uint32_t after) {
        // A thread that serves a queue waits for its next entry.
        if (m_index.findLauncher(m_graph.nodes[after].segment.task))
            return;
        if (const auto burst = findBurst(thread, gap))
            linkBurst(findLastNode(before), *burst, after);
        else if (const auto source =
                     gap.length() < m_minInferredWait ? std::nullopt : m_calls.findDrainedStream(gap, false))
            linkFromDevice(*source, after);
    }

    /// A stream wait that is no task on the device holds back the next task that the thread launches.
    void linkStreamWaits(const Segment& call) {
        const bool isStreamWait = findRole(call) == CallRole::StreamWait;
        if (!isStreamWait && m_pendingStreamWaits.empty())
            return;
        const auto launches = m_trace.edges().from(call.task);
        const auto launch = std::ranges::find_if(launches, [&](const Edge& edge) {
            return edge.kind == EdgeKind::Launch && m_graph.nodes[indexOf(edge.to)].segment.isOnDevice();
        });
        if (launch == launches.end()) {
            if (isStreamWait)
                m_pendingStreamWaits.push_back(call.task);
            return;
        }
        m_hasStreamWaitTasks |= isStreamWait;
        for (const TaskId wait : std::exchange(m_pendingStreamWaits, {}))
            if (const auto source = m_hasStreamWaitTasks ? std::nullopt : m_calls.findEventSource(wait, launch->to);
                source && m_trace.task(*source).end <= m_trace.task(launch->to).start)
                linkFromDevice(*source, indexOf(launch->to));
    }

    using Burst = std::pair<Thread::ActiveNode, Thread::ActiveNode>;

    /// The first and last node of another thread that ran for most of `interval`, and only within it: the backward pass
    /// on autograd's thread, or a worker that is joined.
    std::optional<Burst> findBurst(const Thread& waiter, TimeRange interval) {
        for (Thread& thread : m_threads) {
            if (&thread == &waiter || !thread.canBeAwaited || (thread.drivesWork && !waiter.drivesWork))
                continue;
            const auto& nodes = thread.activeNodes;
            const auto* first =
                std::ranges::upper_bound(nodes, interval.start, {}, [](const auto& each) { return each.range.end; });
            const auto* end =
                std::ranges::lower_bound(nodes, interval.end, {}, [](const auto& each) { return each.range.start; });
            if (first >= end || first->range.start < interval.start || end[-1].range.end > interval.end)
                continue;
            const Segment& entry = m_graph.nodes[first->node].segment;
            if (first->node != indexOf(entry.task) || m_index.findLauncher(entry.task) ||
                !(fillsInterval({first, end}, interval) || isDelegatedWait(thread, {first, end}, interval)))
                continue;
            thread.isForeground |= waiter.drivesWork;
            return Burst(includeEnclosingFrames(*first, interval.start), end[-1]);
        }
        return std::nullopt;
    }

    bool fillsInterval(std::span<const Thread::ActiveNode> burst, TimeRange interval) const {
        return interval.length() >= m_minInferredWait &&
               burst.back().range.end - burst.front().range.start >= interval.length() / 2 &&
               interval.end - burst.back().range.end <= interval.length() / 4;
    }

    /// Whether an otherwise idle `thread` woke up for a call that can block, and the waiter resumed right after it.
    /// Such a call may be far shorter than the two wake-ups, and still block in a replay.
    bool isDelegatedWait(const Thread& thread, std::span<const Thread::ActiveNode> burst, TimeRange interval) const {
        const auto canBlock = [this](const Thread::ActiveNode& each) {
            const Segment& segment = m_graph.nodes[each.node].segment;
            return segment.kind == SegmentKind::HostWait || m_calls.findLaunchBlock(segment.task);
        };
        const bool wasIdle = burst.data() == thread.activeNodes.data() ||
                             interval.start - std::prev(burst.data())->range.end >= m_minInferredWait;
        return wasIdle && burst.front().range.start - interval.start <= m_minInferredWait &&
               interval.end - burst.back().range.end <= m_minInferredWait && std::ranges::any_of(burst, canBlock);
    }

    /// Extends the start of a burst over the frames and annotations that its thread entered after `earliestStart`.
    Thread::ActiveNode includeEnclosingFrames(Thread::ActiveNode first, Ticks earliestStart) const {
        for (std::uint32_t node = m_graph.nodes[first.node].previous; node != noNode;
             node = m_graph.nodes[node].previous) {
            const Segment& segment = m_graph.nodes[node].segment;
            if (segment.start < earliestStart)
                break;
            first = {{segment.start, segment.end}, node};
        }
        return first;
    }

    void linkBurst(std::uint32_t before, const Burst& burst, std::uint32_t after) {
        m_graph.link(before, burst.first.node, Reason::Signal, true);
        // The burst's last node may yet be cut.
        m_threadLinks.emplace_back(burst.second.node, after);
    }

    void linkFromDevice(TaskId source, std::uint32_t target) {
        if (const std::uint32_t last = m_graph.nodes[indexOf(source)].last; last != noNode)
            m_graph.link(last, target, Reason::Signal, true);
    }

    /// Removes [blockedAt, releasedAt) from `node`, and returns the new node that holds the rest.
    std::uint32_t cut(std::uint32_t node, std::uint32_t next, Ticks blockedAt, Ticks releasedAt) {
        const std::uint32_t remainder = m_graph.cut(node, next, {blockedAt, releasedAt});
        m_remainders[node] = remainder;
        return remainder;
    }

    void block(std::uint32_t node, std::uint32_t next, std::vector<TaskId> sources, Ticks leadTime = 0) {
        // A source that is out of the scope explains nothing, and the wait keeps its duration.
        std::erase_if(sources, [&](TaskId source) { return m_graph.nodes[indexOf(source)].last == noNode; });
        if (sources.empty())
            return;
        const Segment segment = m_graph.nodes[node].segment;
        const auto getEnd = [&](TaskId source) {
            return m_graph.nodes[m_graph.nodes[indexOf(source)].last].segment.end;
        };
        const Ticks releasedAt =
            std::clamp(std::ranges::max(sources | std::views::transform(getEnd)), segment.start, segment.end);
        const std::uint32_t remainder = cut(node, next, std::min(segment.start + leadTime, releasedAt), releasedAt);
        m_graph.nodes[remainder].segment.kind = SegmentKind::HostWait;
        for (const TaskId source : sources)
            if (m_awaited.insert(source).second || getEnd(source) > segment.start)
                linkFromDevice(source, remainder);
        m_hasLinkedWait = true;
    }

    const Trace& m_trace;
    const StreamIndex& m_index;
    BlockingCalls m_calls;
    ScheduleGraph& m_graph;
    Ticks m_minInferredWait;
    Ticks m_minHandoff;
    std::vector<Thread> m_threads;
    /// By the node that was cut.
    tsl::robin_map<std::uint32_t, std::uint32_t> m_remainders;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> m_threadLinks;
    bool m_hasStreamWaitTasks = false;
    bool m_hasTracedWaits = false;

    // Of the current thread.
    std::vector<TaskId> m_pendingStreamWaits;
    tsl::robin_set<TaskId> m_awaited;
    bool m_hasLinkedWait = false;
};

} // namespace

void linkHostWaits(const Scope& scope, const StreamIndex& index, std::span<const HostThread> threads,
                   ScheduleGraph& graph) {
    if (scope.devices().empty() || !scope.isTimed())
        return;
    const auto isSamePart = [](const HostThread& left, const HostThread& right) { return left.part == right.part; };
    for (const std::span<const HostThread> ofPart : threads | std::views::chunk_by(isSamePart))
        if (std::ranges::contains(scope.devices(), ofPart.front().part, &DeviceLanes::part))
            WaitLinker(scope, index, ofPart, graph).linkAll();
}

} // namespace npuscope::analysis
