#include "core/analysis/critical_path/schedule_graph.h"

#include "core/base/sorted_runs.h"

#include <queue>

namespace npuscope::analysis {
namespace {

constexpr Ticks neverReleased = INT64_MIN;
/// As many as an `Input` can name.
constexpr std::size_t mostNodes = std::size_t{1} << 29;

template <class T>
using EarliestFirst = std::priority_queue<T, std::vector<T>, std::greater<>>;

SegmentKind segmentKindOf(const Scope& scope, LaneKind lane, const Task& task) {
    if (scope.isKernel(lane, task))
        return isCore(lane) ? SegmentKind::Core : SegmentKind::Kernel;
    if (isBusy(task.category))
        return isOnDevice(lane) ? SegmentKind::Transfer : SegmentKind::Host;
    if (task.category == TaskCategory::Wait)
        return isOnDevice(lane) ? SegmentKind::DeviceWait : SegmentKind::HostWait;
    return isOnDevice(lane) ? SegmentKind::Control : SegmentKind::Untraced;
}

/// Extends the first call of each polling loop into a wait that holds the others. An allocator or a watchdog also
/// polls, but a few events at a time.
void markPollingLoops(const Trace& trace, std::span<Segment> calls) {
    constexpr std::size_t minPollCount = 32;
    const Ticks minDuration = trace.clock().fromNanoseconds(200'000);
    const Ticks maxPause = trace.clock().fromNanoseconds(200'000);
    const auto isPoll = [&](const Segment& call) { return trace.metadata().findCallRole(call.name) == CallRole::Poll; };
    // Steps of the minimum length cannot skip a loop.
    for (std::size_t probe = 0; probe < calls.size(); probe += minPollCount) {
        if (!isPoll(calls[probe]))
            continue;
        std::size_t first = probe;
        while (first > 0 && isPoll(calls[first - 1]) && calls[first].start - calls[first - 1].end <= maxPause)
            --first;
        Ticks end = calls[probe].end;
        for (; probe + 1 < calls.size() && isPoll(calls[probe + 1]) && calls[probe + 1].start - end <= maxPause;
             ++probe)
            end = std::max(end, calls[probe + 1].end);
        if (probe - first + 1 >= minPollCount && end - calls[first].start >= minDuration) {
            calls[first].end = end;
            calls[first].kind = SegmentKind::HostWait;
        }
    }
}

} // namespace

ScheduleGraph::ScheduleGraph(std::size_t taskCount) : m_taskCount(taskCount) {
    if (taskCount >= mostNodes)
        throw std::bad_alloc();
    nodes = PodVector<Node>(taskCount, Node{Segment{}});
    firstArcs = PodVector<std::uint32_t>(taskCount, noNode);
}

void ScheduleGraph::release(TaskId task, Ticks time) {
    if (m_releases.empty())
        m_releases = PodVector<Ticks>(m_taskCount, neverReleased);
    m_releases[indexOf(task)] = std::max(m_releases[indexOf(task)], time);
}

void ScheduleGraph::addDeviceLane(const Scope& scope, const StreamIndex& index, LaneId lane) {
    const LaneKind kind = scope.kindOf(lane);
    const bool isFlat = scope.trace().content(lane).rowCount() <= 1 && !index.hasMembers();
    EarliestFirst<std::pair<Ticks, std::uint32_t>> running;
    std::uint32_t lastEnded = noNode;
    std::uint32_t lastAdded = noNode;
    TaskId lastCollective = noId<TaskId>;
    // A simulator rounds starts and durations separately, so an instruction may seem to end just after the next starts.
    const Clock& clock = scope.trace().clock();
    const Ticks rounding = kind == LaneKind::Pipe && clock.kind == TimeKind::Simulated ? clock.fromNanoseconds(1) : 0;
    scope.forEachTaskInOrder(lane, [&](TaskId id, const Task& task, TimeRange range) {
        if (isLabel(task)) {
            anchoredTasks.push_back({id, index.findFirstUnfinished(lane, task.start).value_or(noId<TaskId>),
                                     index.findLastEnded(lane, task.end).value_or(noId<TaskId>)});
            return;
        }
        const TaskId unit = index.unitOf(id);
        const std::uint32_t first = indexOf(unit);
        if (unit != id) {
            anchoredTasks.push_back({id, unit, unit});
            if (unit == lastCollective || nodes[first].segment.kind != SegmentKind::Transfer)
                return;
            range = {nodes[first].segment.start, nodes[nodes[first].last].segment.end};
        }
        // A task follows all that have ended since the one before it started.
        for (bool isFirst = true; !running.empty() && running.top().first <= range.start + rounding; running.pop()) {
            if (!std::exchange(isFirst, false))
                link(lastEnded, first, Reason::Lane);
            lastEnded = running.top().second;
        }
        if (unit != id) {
            lastCollective = unit;
            if (lastEnded != noNode)
                link(lastEnded, first, Reason::Lane);
            running.emplace(range.end, nodes[first].last);
            return;
        }
        if (const Ticks end = index.endOf(id, task); end != task.end) {
            range.end = std::min(end, scope.range().end);
            anchoredTasks.push_back({id, id, id});
        }
        nodes[first] = {Segment{range.start, range.end, id, task.name, segmentKindOf(scope, kind, task)}, lastEnded};
        lastAdded = finishTask(id, first);
        if (isFlat)
            lastEnded = lastAdded;
        else
            running.emplace(range.end, lastAdded);
    });
    if (kind == LaneKind::Stream)
        markProfilerTasks(index, lastAdded);
}

/// The control tasks that end a stream and that no traced call launched stop the profiler, whenever the run is over.
void ScheduleGraph::markProfilerTasks(const StreamIndex& index, std::uint32_t lastNode) {
    for (std::uint32_t node = lastNode; node != noNode; node = nodes[node].previous) {
        Segment& segment = nodes[node].segment;
        if (segment.kind != SegmentKind::Control || index.findLauncher(segment.task))
            return;
        segment.kind = SegmentKind::Background;
    }
}

PodVector<Segment> ScheduleGraph::listCalls(const Scope& scope, std::span<const LaneId> lanes) {
    PodVector<Segment> calls;
    for (const LaneId lane : lanes)
        scope.forEachTask(lane, [&](TaskId id, const Task& task, TimeRange range) {
            calls.push_back(Segment{range.start, range.end, id, task.name, segmentKindOf(scope, LaneKind::Host, task)});
        });
    mergeSortedRuns(std::span(calls), [](const Segment& left, const Segment& right) {
        return left.start != right.start ? left.start < right.start : left.end > right.end;
    });
    markPollingLoops(scope.trace(), calls);
    std::size_t keptCount = 0;
    std::optional<Segment> wait;
    for (const Segment call : calls) {
        if (wait && call.start < wait->end && call.end <= wait->end) {
            anchoredTasks.push_back({call.task, wait->task, wait->task});
            continue;
        }
        if (call.kind == SegmentKind::HostWait)
            wait = call;
        calls[keptCount++] = call;
    }
    calls.resize(keptCount);
    return calls;
}

std::uint32_t ScheduleGraph::addThread(const Scope& scope, std::span<const LaneId> lanes) {
    const PodVector<Segment> calls = listCalls(scope, lanes);
    // Ties end from the inside out, hence the negated index.
    EarliestFirst<std::pair<Ticks, std::ptrdiff_t>> ends;
    std::vector<const Segment*> entered;
    std::uint32_t current = noNode;
    const auto leaveUntil = [&](Ticks time) {
        for (; !ends.empty() && ends.top().first <= time; ends.pop()) {
            const Segment& call = calls[-ends.top().second];
            nodes[current].segment.end = call.end;
            // Where calls only overlap, the one that ends is not the one that runs.
            if (nodes[current].segment.task != call.task)
                current = append(Segment{call.end, call.end, call.task, call.name, call.kind}, current);
            current = finishTask(call.task, current);
            while (!entered.empty() && nodes[indexOf(entered.back()->task)].last != noNode)
                entered.pop_back();
            if (entered.empty())
                continue;
            Segment resumed = *entered.back();
            resumed.start = call.end;
            current = append(resumed, current);
        }
    };
    for (const Segment& call : calls) {
        leaveUntil(call.start);
        if (!entered.empty())
            nodes[current].segment.end = call.start;
        nodes[indexOf(call.task)] = {call, current};
        current = indexOf(call.task);
        entered.push_back(&call);
        ends.emplace(call.end, calls.data() - &call);
    }
    leaveUntil(INT64_MAX);
    return current;
}

std::uint32_t ScheduleGraph::cut(std::uint32_t node, std::uint32_t next, TimeRange blocked) {
    Segment rest = nodes[node].segment;
    rest.start = blocked.end;
    nodes[node].segment.end = blocked.start;
    const std::uint32_t remainder = append(rest, node);
    if (next != noNode)
        nodes[next].previous = remainder;
    if (std::uint32_t& last = nodes[indexOf(rest.task)].last; last == node)
        last = remainder;
    return remainder;
}

std::uint32_t ScheduleGraph::nodeAt(TaskId task, Ticks time) const {
    // Bounds the search in a call that holds thousands of others.
    constexpr int mostSteps = 64;
    std::uint32_t node = nodes[indexOf(task)].last;
    for (int step = 0; step < mostSteps && node != noNode && node != indexOf(task); ++step, node = nodes[node].previous)
        if (nodes[node].segment.start <= time)
            return node;
    return indexOf(task);
}

std::uint32_t ScheduleGraph::append(Segment segment, std::uint32_t previous) {
    if (nodes.size() + 1 >= mostNodes)
        throw std::bad_alloc();
    nodes.push_back({segment, previous});
    firstArcs.push_back(noNode);
    return static_cast<std::uint32_t>(nodes.size() - 1);
}

std::uint32_t ScheduleGraph::finishTask(TaskId task, std::uint32_t node) {
    if (!m_releases.empty() && m_releases[indexOf(task)] != neverReleased) {
        Segment rest = nodes[node].segment;
        nodes[node].segment.end = rest.start;
        rest.start = std::clamp(m_releases[indexOf(task)], rest.start, rest.end);
        node = append(rest, node);
    }
    return nodes[indexOf(task)].last = node;
}

} // namespace npuscope::analysis
