#include "core/analysis/overlap/idle.h"

#include "core/model/trace_metadata.h"

namespace npuscope::analysis {
namespace {

bool isStreamLike(LaneKind kind) {
    return kind == LaneKind::Stream || kind == LaneKind::Collective;
}

/// How far the clock of the segment's device evidently runs ahead of the host's.
Ticks estimateClockLead(const Scope& scope, const Schedule& schedule, const Segment& segment) {
    constexpr std::int64_t maxLaunchLatencyNs = 20'000;
    const auto device = scope.findDevice(*scope.trace().laneOf(segment.task));
    const Ticks latency = device ? schedule.launchLatencies[*device].minAt(segment.start) : 0;
    return std::max<Ticks>(0, latency - scope.trace().clock().fromNanoseconds(maxLaunchLatencyNs));
}

/// Counts gaps, and keeps the longest.
class GapList {
public:
    explicit GapList(Idle& idle) : m_idle(idle) {}

    void add(Idle::Row& row, TimeRange range, IdleSplit split, TaskId next, std::optional<std::uint32_t> device = {}) {
        row.split += split;
        if (range.length() <= 0)
            return;
        ++m_idle.gapCount;
        if (range.length() > row.longest && next != noId<TaskId>) {
            row.longest = range.length();
            row.afterLongest = next;
        }
        if (range.length() <= m_shortestKept)
            return;
        m_idle.longestGaps.push_back({range, split, next, device});
        if (m_idle.longestGaps.size() == 4 * Idle::mostListedGaps)
            trim();
    }

    void trim() {
        auto& gaps = m_idle.longestGaps;
        std::ranges::stable_sort(gaps, std::greater{}, [](const Gap& gap) { return gap.range.length(); });
        if (gaps.size() < Idle::mostListedGaps)
            return;
        gaps.resize(Idle::mostListedGaps);
        m_shortestKept = gaps.back().range.length();
    }

private:
    Idle& m_idle;
    Ticks m_shortestKept = 0;
};

void addLaneGaps(const Scope& scope, LaneId lane, const Readiness& readiness, GapList& gaps, Idle& idle) {
    const Trace& trace = scope.trace();
    const bool isNameEnough = scope.document()->parts.size() <= 1 && scope.kindOf(lane) != LaneKind::Pipe;
    Idle::Row row{isNameEnough ? trace.lane(lane).name : trace.pathOf(lane)};
    Ticks free = scope.span().start;
    Ticks waitEnd = free;
    bool hasTasks = false;
    scope.forEachTaskInOrder(lane, [&](TaskId id, const Task& task, TimeRange range) {
        if (!isBusy(task.category)) {
            // What follows a wait on its lane is not ready before the wait is over.
            waitEnd = task.category == TaskCategory::Wait ? std::max(waitEnd, range.end) : waitEnd;
            return;
        }
        const auto ready = readiness.of(id);
        if (const TimeRange gap{free, range.start}; gap.length() >= 0)
            gaps.add(row, gap,
                     IdleSplit::of(gap, waitEnd > gap.start
                                            ? std::max(ready.value_or(gap.start), std::min(waitEnd, gap.end))
                                            : ready),
                     id);
        idle.earlyStarts += ready > range.start ? 1 : 0;
        free = std::max(free, range.end);
        hasTasks = true;
    });
    if (hasTasks)
        idle.rows.push_back(std::move(row));
}

void addDeviceGaps(const Scope& scope, std::uint32_t index, const DeviceTime& time, const Readiness& readiness,
                   GapList& gaps, Idle& idle) {
    struct Ending {
        TaskId task = noId<TaskId>;
        /// A copy or a wait may have held its stream for a part of the gap.
        Ticks laneFree = INT64_MIN;
    };
    const DeviceLanes& device = scope.devices()[index];
    const auto free = time.free.ranges();
    std::vector<Ending> endings(free.size());
    for (const auto* lanes : {&device.collectives, &device.streams}) {
        for (const LaneId lane : *lanes) {
            auto gap = free.begin();
            Ticks laneFree = INT64_MIN;
            scope.forEachTaskInOrder(
                lane, [&, kind = scope.kindOf(lane)](TaskId id, const Task& task, TimeRange range) {
                    // The next gap is the likeliest.
                    if (gap != free.end() && gap->end < range.start)
                        ++gap;
                    if (gap != free.end() && gap->end < range.start)
                        gap = std::ranges::lower_bound(gap, free.end(), range.start, {}, &TimeRange::end);
                    if (gap != free.end() && gap->end == range.start &&
                        (scope.isKernel(kind, task) || Scope::isCollective(kind, task)))
                        endings[gap - free.begin()] = {id, std::min(laneFree, range.start)};
                    if (task.category != TaskCategory::Annotation)
                        laneFree = std::max(laneFree, range.end);
                });
        }
    }
    Idle::Row row{device.name};
    for (std::size_t at = 0; at < free.size(); ++at) {
        const auto [next, laneFree] = endings[at];
        const auto ready = next == noId<TaskId> ? std::nullopt : readiness.of(next);
        gaps.add(row, free[at],
                 IdleSplit::of(free[at], ready.transform([&](Ticks own) { return std::max(own, laneFree); })), next,
                 index);
    }
    if (time.window.length() > 0)
        idle.rows.push_back(std::move(row));
}

/// The shortest call that covers half of the gap, or else the one that covers most.
std::optional<TaskId> busiestCall(const Trace& trace, std::span<const LaneId> threads, TimeRange gap) {
    std::optional<TaskId> best;
    std::pair<bool, Ticks> bestRank{false, 0};
    for (const LaneId lane : threads)
        forEachTaskIn(trace, lane, gap, [&](TaskId id, const Task& task) {
            const Ticks covered = task.range().clippedTo(gap).length();
            const bool coversHalf = covered > (gap.length() - 1) / 2;
            if (const std::pair rank(coversHalf, coversHalf ? -task.duration() : covered);
                rank > bestRank && task.counts() && trace.metadata().findCallRole(task.name) != CallRole::StepMarker) {
                best = id;
                bestRank = rank;
            }
        });
    return best;
}

void askTheHost(const Scope& scope, std::span<const LaneId> hostLanes, Gap& gap) {
    const Trace& trace = scope.trace();
    std::vector<std::string_view> launchers;
    if (gap.next != noId<TaskId>) {
        for (const Edge& edge : trace.edges().to(gap.next)) {
            const auto lane = trace.laneOf(edge.from);
            if (edge.kind != EdgeKind::Launch || !lane)
                continue;
            const Ticks delay = gap.range.end - trace.task(edge.from).start;
            gap.launchDelay = std::min(gap.launchDelay.value_or(delay), delay);
            launchers.push_back(trace.lane(*lane).name);
        }
    }
    std::vector<LaneId> threads;
    for (const LaneId lane : hostLanes)
        if (scope.partOf(lane) == scope.devices()[*gap.device].part)
            threads.push_back(lane);
    std::vector<LaneId> launching = threads;
    std::erase_if(launching, [&](LaneId lane) { return !std::ranges::contains(launchers, trace.lane(lane).name); });
    gap.hostCall = busiestCall(trace, launching, gap.range);
    if (!gap.hostCall)
        gap.hostCall = busiestCall(trace, threads, gap.range);
}

} // namespace

Readiness::Readiness(const Scope& scope, const Schedule& schedule) : m_times(scope.trace().taskCount(), unknown) {
    const Edges& edges = scope.trace().edges();
    if (edges.all().empty())
        return;
    // On cores and pipes, a task that no edge of the graph leads to is ready from the start.
    const bool hasGraph = edges.count(EdgeKind::Dependency) + edges.count(EdgeKind::Data) > 0;
    for (const LaneId lane : scope.lanesWhere(isOnDevice)) {
        const LaneKind kind = scope.kindOf(lane);
        if (!isStreamLike(kind) && (hasGraph || (kind == LaneKind::Pipe && edges.count(EdgeKind::Sync) > 0))) {
            scope.forEachTask(lane,
                              [&](TaskId id, const Task&, TimeRange) { m_times[indexOf(id)] = schedule.span.start; });
            m_isKnownAnywhere = true;
        }
    }
    for (std::size_t index = 0; index < schedule.segments.size(); ++index) {
        const Segment& segment = schedule.segments[index];
        if (!segment.isOnDevice())
            continue;
        Ticks ready = unknown;
        bool isFirstSegment = true;
        for (const Input input : schedule.inputsOf(index)) {
            const Segment& source = schedule.segments[input.segment];
            isFirstSegment &= source.task != segment.task;
            if (input.reason == Reason::Launch && source.isOnHost())
                ready =
                    std::max(ready, std::min(segment.start, source.end + estimateClockLead(scope, schedule, segment)));
            else if (input.reason != Reason::Lane)
                ready = std::max(ready,
                                 input.reason == Reason::Dependency ? source.end : schedule.releaseOf(input, segment));
        }
        if (isFirstSegment && ready != unknown) {
            m_times[indexOf(segment.task)] = ready;
            m_isKnownAnywhere = true;
        }
    }
}

IdleSplit IdleSplit::of(TimeRange gap, std::optional<Ticks> ready) {
    if (!ready)
        return {.total = gap.length(), .unknown = gap.length()};
    const Ticks schedule = gap.end - std::max(gap.start, *ready);
    return {gap.length(), gap.length() - schedule, schedule};
}

IdleSplit& IdleSplit::operator+=(const IdleSplit& other) {
    for (const auto part : {&IdleSplit::total, &IdleSplit::predecessor, &IdleSplit::schedule, &IdleSplit::unknown})
        this->*part = addSaturated(this->*part, other.*part);
    return *this;
}

Idle findIdle(const Scope& scope, const Readiness& readiness, std::span<const DeviceTime> devices) {
    Idle idle;
    GapList gaps(idle);
    for (const LaneId lane : scope.lanes())
        if (const LaneKind kind = scope.kindOf(lane);
            isCore(kind) || kind == LaneKind::Pipe || (!scope.hasDeviceWork() && !isOnDevice(kind)))
            addLaneGaps(scope, lane, readiness, gaps, idle);
    const std::size_t laneRows = idle.rows.size();
    for (std::uint32_t device = 0; device < devices.size(); ++device)
        addDeviceGaps(scope, device, devices[device], readiness, gaps, idle);
    for (const Idle::Row& row : std::span(idle.rows).first(laneRows > 0 ? laneRows : idle.rows.size()))
        idle.sum += row.split;
    gaps.trim();

    // A box around the streams alone still asks what the host was doing.
    std::vector<LaneId> hostLanes;
    for (const LaneId lane : scope.trace().laneIds())
        if (scope.kindOf(lane) == LaneKind::Host ||
            (scope.kindOf(lane) == LaneKind::Other && std::ranges::binary_search(scope.lanes(), lane)))
            hostLanes.push_back(lane);
    for (Gap& gap : idle.longestGaps)
        if (gap.device)
            askTheHost(scope, hostLanes, gap);
    return idle;
}

} // namespace npuscope::analysis
