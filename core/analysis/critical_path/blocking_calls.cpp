#include "core/analysis/critical_path/blocking_calls.h"

#include "core/model/trace_metadata.h"

namespace npuscope::analysis {
namespace {

/// A blocked call returns this soon after the device has finished.
constexpr std::int64_t maxWakeupLatencyNs = 300'000;
/// A call that takes this long has done more than put a task in a queue.
constexpr std::int64_t minBlockingLaunchNs = 100'000;
constexpr std::int64_t maxLaunchLatencyNs = 10'000;
/// Below the depth at which launches block: 1,024 tasks on CUDA, and 2,048 on Ascend.
constexpr std::size_t minFullQueueDepth = 512;
/// A launch on a full queue takes at least this many times as long as a quick one.
constexpr Ticks minBlockedLaunchFactor = 3;
/// Bounds the tasks that may seem to end after the call that waited for them.
constexpr int maxOverrunningTasks = 4096;
/// Bounds the search for an event among the tasks that ended before a call returned.
constexpr int maxTasksAfterEvent = 64;

} // namespace

BlockingCalls::BlockingCalls(const Scope& scope, const StreamIndex& index, std::uint32_t part)
    : m_trace(scope.trace()), m_index(index) {
    for (std::uint32_t device = 0; device < scope.devices().size(); ++device) {
        const DeviceLanes& lanes = scope.devices()[device];
        if (lanes.part != part)
            continue;
        for (const auto* list : {&lanes.collectives, &lanes.streams})
            for (const LaneId lane : *list)
                m_lanes.push_back({lane, device});
    }
    for (const Lane& lane : m_lanes)
        findLaunchBlocks(lane);
}

std::vector<TaskId> BlockingCalls::findAwaited(TaskId call, Ticks loopEnd) const {
    if (const auto stated = findStatedSource(call))
        return {*stated};
    Task task = m_trace.task(call);
    CallRole role = m_trace.metadata().findCallRole(task.name).value_or(CallRole::DeviceSync);
    if (role == CallRole::Poll) {
        role = CallRole::EventSync;
        task.end = loopEnd;
    }
    std::vector<Candidate> candidates = findCandidates(task.range(), role == CallRole::DeviceSync);
    const auto explainsReturn = [&](const Candidate& each) {
        return (each.isDrained || role == CallRole::EventSync) && task.end - each.end <= toTicks(maxWakeupLatencyNs);
    };
    // Clocks drift, so a call that blocked and that nothing explains may have waited for a task that overruns it.
    if (role != CallRole::DeviceSync && task.duration() > toTicks(maxWakeupLatencyNs) &&
        std::ranges::none_of(candidates, explainsReturn))
        candidates = findCandidates(task.range(), true);
    if (candidates.empty())
        return {};
    if (role == CallRole::EventSync)
        for (Candidate& candidate : candidates)
            rewindToSignal(candidate, task.end - toTicks(maxWakeupLatencyNs));
    const auto computeScore = [&](const Candidate& each) {
        const bool isSignal = m_trace.task(each.task).category == TaskCategory::Signal;
        const bool hasBlocked = each.end > task.start;
        // Of the streams that were done already, the thread's own is the one that it launched on last.
        return std::tuple(role == CallRole::EventSync ? isSignal && hasBlocked : each.isDrained, hasBlocked,
                          hasBlocked ? each.end : each.launchTime);
    };
    const Candidate best = std::ranges::max(candidates, {}, computeScore);
    if (role != CallRole::DeviceSync)
        return {best.task};
    std::vector<TaskId> awaited;
    for (const Candidate& candidate : candidates)
        if (candidate.lane->device == best.lane->device)
            awaited.push_back(candidate.task);
    return awaited;
}

std::optional<BlockingCalls::Block> BlockingCalls::findLaunchBlock(TaskId call) const {
    const auto found = m_launchBlocks.find(call);
    return found == m_launchBlocks.end() ? std::nullopt : std::optional(found->second);
}

std::optional<TaskId> BlockingCalls::findDrainedStream(TimeRange interval, bool isGraphLaunch) const {
    const Ticks maxTail =
        std::min(interval.length() / 4, std::max(toTicks(maxWakeupLatencyNs), interval.length() / 50));
    // A graph launch waits for the work before its own, or for an earlier replay while a later one is queued.
    const auto precedesReplay = [&](const Candidate& candidate) {
        const auto launcher = m_index.findLauncher(candidate.task);
        const auto next = m_index.findFirstUnfinished(candidate.lane->id, candidate.end);
        if (next && candidate.launchTime < interval.start && m_index.findLaunchTime(*next) >= interval.start)
            return true;
        return launcher && m_trace.metadata().findCallRole(m_trace.task(*launcher).name) == CallRole::GraphLaunch &&
               (!next || m_index.findLauncher(*next) != launcher);
    };
    const auto wasBusy = [&](const Candidate& candidate) {
        const TimeRange blocked{interval.start, candidate.end};
        Ticks busyTime = 0;
        forEachTaskIn(m_trace, candidate.lane->id, blocked, [&](TaskId, const Task& task) {
            busyTime = addSaturated(busyTime, isLabel(task) ? 0 : task.range().clippedTo(blocked).length());
        });
        return busyTime >= blocked.length() / 2;
    };
    std::optional<Candidate> best;
    for (const Candidate& candidate : findCandidates(interval, false))
        if (interval.end - candidate.end <= maxTail && (!best || candidate.end > best->end) &&
            (candidate.isDrained || (isGraphLaunch && precedesReplay(candidate))) &&
            m_index.findLauncher(candidate.task) && wasBusy(candidate))
            best = candidate;
    return best.transform([](const Candidate& candidate) { return candidate.task; });
}

std::optional<TaskId> BlockingCalls::findEventSource(TaskId call, TaskId nextLaunch) const {
    if (const auto stated = findStatedSource(call))
        return stated;
    const auto target = std::ranges::find(m_lanes, m_trace.laneOf(nextLaunch), &Lane::id);
    std::optional<std::pair<Ticks, TaskId>> latest;
    for (const Lane& lane : m_lanes)
        if (target != m_lanes.end() && lane.device == target->device && lane.id != target->id)
            if (const auto unit =
                    m_index.findLastLaunched(lane.id, m_trace.task(call).start, m_trace.task(nextLaunch).start))
                latest = std::max(latest, std::optional(std::pair(m_index.findLaunchTime(*unit), *unit)));
    return latest.transform([](auto entry) { return entry.second; });
}

bool BlockingCalls::endsWithinCall(const Lane& lane, const Task& copy, const Task& call) const {
    const Ticks latency = findMinLatency(lane, call.end);
    // The latency is the offset of the clocks plus an unknown few microseconds, which matter for a short call.
    const Ticks offset = latency - toTicks(maxLaunchLatencyNs);
    return copy.end <=
           call.end + (call.duration() >= toTicks(minBlockingLaunchNs) ? std::max<Ticks>(0, latency) : offset);
}

void BlockingCalls::findLaunchBlocks(const Lane& lane) {
    const LaneContent& content = m_trace.content(lane.id);

    for (std::size_t rowIndex = 0; rowIndex < content.rowCount(); ++rowIndex) {
        const auto row = content.row(rowIndex);
        // The shortest launch so far stands for one that did not block.
        Ticks quickLaunch = toTicks(minBlockingLaunchNs);
        for (std::size_t index = 0; index < row.size(); ++index) {
            const Task& task = row[index];
            const TaskId id = m_trace.idOf(lane.id, task);
            const auto launcher = m_index.findLauncher(id);
            if (!launcher || isLabel(task) || m_index.unitOf(id) != id)
                continue;
            const Task& call = m_trace.task(*launcher);
            if (call.category != TaskCategory::Api)
                continue;
            quickLaunch = std::min(quickLaunch, call.duration());
            if (task.category == TaskCategory::Copy && endsWithinCall(lane, task, call)) {
                m_launchBlocks[*launcher] = {id};
            } else if (index >= minFullQueueDepth && row[index - minFullQueueDepth].end > call.end &&
                       call.duration() > minBlockedLaunchFactor * quickLaunch) {
                const Ticks offset = findMinLatency(lane, call.end) - quickLaunch;
                const auto freed = m_index.findLastEnded(lane.id, call.end + offset);
                if (freed && m_trace.task(*freed).end > call.start + offset)
                    m_launchBlocks.try_emplace(*launcher, Block{*freed, quickLaunch});
            }
        }
    }
}

std::vector<BlockingCalls::Candidate> BlockingCalls::findCandidates(TimeRange call, bool allowsMaxSkew) const {
    std::vector<Candidate> candidates;
    for (const Lane& lane : m_lanes) {
        const auto getEnd = [&](TaskId unit) { return m_index.endOf(unit, m_trace.task(unit)); };
        const Ticks deadline = call.end + std::max<Ticks>(0, findMinLatency(lane, call.end));
        auto last = m_index.findLastLaunched(lane.id, call.end, deadline);
        auto next = m_index.findFirstUnfinished(lane.id, last ? getEnd(*last) : deadline);
        for (int count = 0; allowsMaxSkew && next && count < maxOverrunningTasks; ++count) {
            if (!m_index.findLauncher(*next) || m_index.findLaunchTime(*next) > call.start ||
                getEnd(*next) > call.end + toTicks(maxClockSkewNs))
                break;
            last = std::exchange(next, m_index.findFirstUnfinished(lane.id, getEnd(*next)));
        }
        if (last)
            candidates.push_back({*last, getEnd(*last), m_index.findLaunchTime(*last), &lane,
                                  !next || m_index.findLaunchTime(*next) >= call.end});
    }
    return candidates;
}

/// Short tasks that follow an event can finish while the thread that waited for it wakes up.
void BlockingCalls::rewindToSignal(Candidate& candidate, Ticks earliestEnd) const {
    std::optional<TaskId> unit = candidate.task;
    for (int count = 0; unit && count < maxTasksAfterEvent; ++count) {
        const Task& task = m_trace.task(*unit);
        if (task.end < earliestEnd)
            return;
        if (task.category == TaskCategory::Signal) {
            candidate = {*unit, task.end, m_index.findLaunchTime(*unit), candidate.lane, candidate.isDrained};
            return;
        }
        unit = m_index.findLastEnded(candidate.lane->id, task.end - 1);
    }
}

/// Kineto can repeat a call on the device's lanes, with an edge from the task that its event follows.
std::optional<TaskId> BlockingCalls::findStatedSource(TaskId call) const {
    for (const Edge& launch : m_trace.edges().from(call))
        if (launch.kind == EdgeKind::Launch && isLabel(m_trace.task(launch.to)))
            for (const Edge& edge : m_trace.edges().to(launch.to))
                if (edge.kind == EdgeKind::Sync &&
                    isOnDevice(m_trace.lane(m_trace.laneOf(edge.from).value_or(LaneId{})).kind))
                    return edge.from;
    return std::nullopt;
}

} // namespace npuscope::analysis
