#include "core/analysis/critical_path/stream_dependencies.h"

#include "core/model/trace_metadata.h"

namespace npuscope::analysis {
namespace {

/// A wait ends this soon after the task that releases it. Measured on the 910B: 0.4 to 1.4 us.
constexpr std::int64_t maxReleaseLatencyNs = 5'000;
/// A task that starts this soon after one on another lane has ended may have waited for it.
constexpr std::int64_t maxHandoffLatencyNs = 50'000;
/// Tasks that are queued on one stream follow each other more closely than this.
constexpr std::int64_t maxQueuedGapNs = 10'000;
constexpr std::ptrdiff_t maxSignalsCompared = 8;

class DependencyFinder {
public:
    DependencyFinder(const Scope& scope, const StreamIndex& index, std::uint32_t device,
                     std::vector<ImpliedEdge>& edges)
        : m_scope(scope),
          m_trace(scope.trace()),
          m_index(index),
          m_device(scope.devices()[device]),
          m_launchLatency(index.launchLatencies()[device]),
          m_edges(edges) {}

    void findAll() {
        if (m_device.streams.size() + m_device.collectives.size() < 2)
            return;
        tsl::robin_set<TaskId> collectivesWithParts;
        for (const LaneId lane : m_device.streams)
            m_scope.forEachTask(lane, [&](TaskId id, const Task& task, TimeRange) {
                const TaskId unit = m_index.unitOf(id);
                if (unit != id)
                    collectivesWithParts.insert(unit);
                if (task.category == TaskCategory::Wait && hasSignal(id))
                    m_signaledWaits.insert(unit);
                else if (task.category == TaskCategory::Signal && unit == id && m_index.findLauncher(id))
                    m_signals.push_back({m_index.findLaunchTime(id), task.end, id, lane});
            });
        std::ranges::sort(m_signals, {}, &Signal::launchTime);
        for (const LaneId lane : m_device.streams)
            inferOnStream(lane);
        for (const LaneId lane : m_device.collectives)
            m_scope.forEachTask(lane, [&](TaskId id, const Task& task, TimeRange) {
                if (!collectivesWithParts.contains(id))
                    inferProducer(lane, id, task);
            });
    }

private:
    struct Signal {
        Ticks launchTime;
        Ticks end;
        TaskId task;
        LaneId lane;
    };

    Ticks toTicks(std::int64_t nanoseconds) const { return m_trace.clock().fromNanoseconds(nanoseconds); }

    bool hasSignal(TaskId wait) const {
        return std::ranges::contains(m_trace.edges().to(wait), EdgeKind::Sync, &Edge::kind);
    }

    void inferOnStream(LaneId lane) {
        const Ticks maxQueuedGap = toTicks(maxQueuedGapNs);
        Ticks previousEnd = m_scope.range().start - maxQueuedGap - 1;
        bool previousWasWait = false;
        m_scope.forEachTaskInOrder(lane, [&](TaskId id, const Task& task, TimeRange) {
            if (isLabel(task))
                return;
            const Ticks freeTime = std::exchange(previousEnd, std::max(previousEnd, task.end));
            const bool followsWait = std::exchange(previousWasWait, task.category == TaskCategory::Wait);
            const TaskId unit = m_index.unitOf(id);
            if (task.category == TaskCategory::Communication)
                inferProducer(lane, id, task);
            else if (task.start - freeTime > maxQueuedGap && (unit == id || m_trace.task(unit).start >= freeTime))
                inferHandoff(lane, unit, {freeTime, task.start}, followsWait);
            if (task.category == TaskCategory::Wait && unit == id && !m_signaledWaits.contains(id))
                inferSignal(lane, id, {task.start, m_index.endOf(id, task)});
            else if (m_hasSchedulers && task.category == TaskCategory::Kernel)
                inferDispatchedKernel(lane, id, task);
        });
    }

    /// A runtime's scheduler runs until the kernel that it feeds has ended.
    void inferDispatchedKernel(LaneId lane, TaskId id, const Task& task) {
        const KernelSignature* signature = m_trace.metadata().kernels.findSignature(task.record);
        if (signature && signature->operatorClass == OperatorClass::Scheduler)
            if (const auto kernel = m_index.findLastEnded(m_device, task.end, lane);
                kernel && m_trace.task(*kernel).end > task.start &&
                m_trace.task(*kernel).category == TaskCategory::Kernel)
                m_edges.push_back({*kernel, id, true});
    }

    void inferSignal(LaneId lane, TaskId wait, TimeRange range) {
        if (range.length() > toTicks(maxReleaseLatencyNs)) {
            if (const auto source = m_index.findLastEnded(m_device, range.end, lane)) {
                const Task& task = m_trace.task(*source);
                const bool isCollective = task.category == TaskCategory::Communication;
                if (task.end > range.start &&
                    range.end - task.end <= toTicks(isCollective ? maxHandoffLatencyNs : maxReleaseLatencyNs))
                    m_edges.push_back({*source, wait, true});
            }
            return;
        }
        // It did not block, but would if its stream were faster. Programs record an event just before they wait for it.
        if (!m_index.findLauncher(wait))
            return;
        const std::span earlier(m_signals.begin(), std::ranges::upper_bound(m_signals, m_index.findLaunchTime(wait), {},
                                                                            &Signal::launchTime));
        for (const Signal& signal : earlier | std::views::reverse | std::views::take(maxSignalsCompared)) {
            if (signal.lane != lane && signal.end <= range.end) {
                m_edges.push_back({signal.task, wait, signal.end > range.start});
                return;
            }
        }
    }

    /// A collective starts only once the work that was launched before it has produced its data.
    void inferProducer(LaneId lane, TaskId collective, const Task& task) {
        const Ticks launchTime = m_index.findLaunchTime(collective);
        std::optional<std::pair<Ticks, TaskId>> latest;
        for (const LaneId stream : m_device.streams)
            if (const auto unit =
                    stream == lane ? std::nullopt : m_index.findLastLaunched(stream, launchTime, task.start))
                latest = std::max(latest, std::optional(std::pair(m_trace.task(*unit).end, *unit)));
        if (latest)
            m_edges.push_back({latest->second, collective, false});
    }

    /// `gap` is the idle time of the stream before the unit. Inside a graph, the profiler records only the first few
    /// microseconds of a wait, so a gap that `followsWait` is the rest of that wait.
    void inferHandoff(LaneId lane, TaskId unit, TimeRange gap, bool followsWait) {
        const Ticks maxLatency = toTicks(maxHandoffLatencyNs);
        const auto launcher = m_index.findLauncher(unit);
        const Ticks launchedAt = launcher ? m_trace.task(*launcher).end + m_launchLatency.minAt(gap.end) : gap.start;
        if (launcher ? gap.end - launchedAt <= maxLatency : !followsWait && !hasCommunication())
            return;
        // With no launch and no wait, the host may as well have held the unit back, so only a collective is evidence
        // enough. The host then often synchronizes with it, which takes longer than a handoff on the device.
        const bool needsCollective = !launcher && !followsWait;
        const auto source =
            needsCollective ? findLastCollective(gap.end, lane) : m_index.findLastEnded(m_device, gap.end, lane);
        if (!source)
            return;
        const Task& candidate = m_trace.task(*source);
        const Ticks covered = candidate.range().clippedTo(gap).length();
        if (gap.end - candidate.end <= std::max(maxLatency, needsCollective ? covered / 10 : 0) &&
            candidate.end > std::max(gap.start, launchedAt))
            m_edges.push_back({*source, unit, false});
    }

    std::optional<TaskId> findLastCollective(Ticks time, LaneId excludedLane) const {
        const auto last = m_index.findLastEnded(m_device, time, excludedLane);
        if (last && m_trace.task(*last).category == TaskCategory::Communication)
            return last;
        return m_index.findLastEnded(DeviceLanes{.collectives = m_device.collectives}, time, excludedLane);
    }

    bool hasCommunication() const { return m_trace.metadata().collectives.instanceCount() > 0; }

    const Scope& m_scope;
    const Trace& m_trace;
    const StreamIndex& m_index;
    const DeviceLanes& m_device;
    const LaunchLatency& m_launchLatency;
    std::vector<ImpliedEdge>& m_edges;
    tsl::robin_set<TaskId> m_signaledWaits;
    std::vector<Signal> m_signals;
    bool m_hasSchedulers = std::ranges::contains(m_trace.metadata().kernels.signatures, OperatorClass::Scheduler,
                                                 &KernelSignature::operatorClass);
};

} // namespace

std::vector<ImpliedEdge> inferStreamDependencies(const Scope& scope, const StreamIndex& index) {
    std::vector<ImpliedEdge> edges;
    for (std::uint32_t device = 0; scope.isTimed() && device < scope.devices().size(); ++device)
        DependencyFinder(scope, index, device, edges).findAll();
    return edges;
}

} // namespace npuscope::analysis
