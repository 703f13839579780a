#include "tests/support/job_simulator/simulation.h"

#include "tests/support/job_simulator/event_loop.h"
#include "tests/support/job_simulator/random.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <utility>

namespace npuscope::simulator {
namespace {

// Typical values from real captures.
constexpr Nanoseconds interpreterGap = 6000;
constexpr Nanoseconds operatorReturn = 1500;
constexpr Nanoseconds threadWakeUp = 60'000;
constexpr Nanoseconds enqueueDuration = 3000;
constexpr Nanoseconds dequeueWakeUp = 8000;
constexpr Nanoseconds dequeueOverhead = 1200;
constexpr Nanoseconds submitDuration = 6000;
constexpr Nanoseconds launchReturn = 2000;
constexpr Nanoseconds launchLatency = 7000;
constexpr Nanoseconds queuedTaskGap = 900;
constexpr Nanoseconds eventTaskDuration = 20;
constexpr Nanoseconds eventLatency = 700;
constexpr Nanoseconds graphStartLatency = 8000;
constexpr Nanoseconds synchronizeEntry = 4000;
constexpr Nanoseconds synchronizeWakeUp = 12'000;
constexpr Nanoseconds synchronizeReturn = 3000;
constexpr Nanoseconds pollDuration = 2500;

struct Collective {
    std::size_t arrivalCount = 0;
    Signal allArrived;
};

/// By group index and sequence number.
using Collectives = std::map<std::pair<std::size_t, std::size_t>, Collective>;

/// The processes of one rank: its host threads, its launcher and its streams.
class RankSimulation {
public:
    RankSimulation(const Job& job, std::size_t rank, EventLoop& loop, Collectives& collectives, RankTimeline& timeline)
        : m_job(job),
          m_rank(rank),
          m_operations(job.ranks[rank].operations),
          m_loop(loop),
          m_collectives(collectives),
          m_timeline(timeline),
          m_signals(m_operations.size()) {
        timeline.operations.resize(m_operations.size());
        for (std::size_t index = 0; index < m_operations.size(); ++index)
            if (isAsynchronous(m_operations[index].type))
                m_streams[m_operations[index].stream].push_back(index);
        loop.spawn(runHost());
        loop.spawn(runLauncher());
        for (const auto& [stream, indices] : m_streams)
            loop.spawn(runStream(stream));
    }

private:
    struct OperationSignals {
        Signal enqueued;
        Signal submitted;
        Signal launchReturned;
        Signal completed;
    };

    bool hasTaskQueue() const { return m_job.platform == Platform::Ascend; }

    /// `typical` within 20%: the same for operation `index` in every simulation of the job.
    Nanoseconds addJitter(Nanoseconds typical, std::size_t index) const {
        Random random{m_job.seed, m_rank, index, static_cast<std::uint64_t>(typical)};
        return std::llround(static_cast<double>(typical) * random.drawReal(0.8, 1.2));
    }
    Nanoseconds applySlowdown(Nanoseconds duration, double factor = 1) const {
        return std::llround(static_cast<double>(duration) * factor * m_job.ranks[m_rank].slowdown);
    }
    Nanoseconds computeKernelDuration(std::size_t index, std::size_t kernelIndex) const {
        return applySlowdown(m_job.kernelDurations.at(m_operations[index].kernelNames[kernelIndex]),
                             Random{m_job.seed, m_rank, index, kernelIndex}.drawReal(0.95, 1.05));
    }

    /// The operation that is `distance` positions before `index` on `stream`.
    std::optional<std::size_t> findPredecessor(int stream, std::size_t index, std::size_t distance = 1) const {
        const auto found = m_streams.find(stream);
        if (found == m_streams.end())
            return std::nullopt;
        const std::size_t position = std::ranges::lower_bound(found->second, index) - found->second.begin();
        return position < distance ? std::nullopt : std::optional(found->second[position - distance]);
    }

    /// The operations whose completion the blocking operation `index` waits for.
    std::vector<std::size_t> findAwaitedOperations(std::size_t index) const {
        const Operation& operation = m_operations[index];
        if (operation.type == OperationType::SynchronizeEvent)
            return {operation.recordIndex};
        std::vector<std::size_t> awaited;
        for (const auto& [stream, indices] : m_streams)
            if (stream == operation.stream || operation.type == OperationType::SynchronizeDevice)
                if (const auto last = findPredecessor(stream, index))
                    awaited.push_back(*last);
        return awaited;
    }

    Process runHost() {
        co_await m_loop.sleepFor(addJitter(10 * threadWakeUp, 0));
        HostThread thread = HostThread::Main;
        std::optional<std::size_t> lastEnqueued;
        for (std::size_t index = 0; index < m_operations.size(); ++index) {
            const Operation& operation = m_operations[index];
            OperationTimes& times = m_timeline.operations[index];
            const bool switchesThread = std::exchange(thread, operation.thread) != operation.thread;
            co_await m_loop.sleepFor(addJitter(switchesThread ? threadWakeUp : interpreterGap, index));
            times.framework.start = m_loop.now();
            co_await m_loop.sleepFor(applySlowdown(addJitter(operation.hostDuration, index)));
            if (isAsynchronous(operation.type) && hasTaskQueue()) {
                times.enqueue = {m_loop.now(), m_loop.now() + addJitter(enqueueDuration, index)};
                co_await m_loop.sleepFor(times.enqueue.duration());
                m_loop.setSignal(m_signals[index].enqueued);
                lastEnqueued = index;
            } else if (isAsynchronous(operation.type)) {
                m_loop.setSignal(m_signals[index].enqueued);
                co_await m_loop.waitFor(m_signals[index].launchReturned);
            } else if (operation.type != OperationType::HostWork) {
                // torch_npu drains its task queue before it calls the runtime.
                if (lastEnqueued)
                    co_await m_loop.waitFor(m_signals[*lastEnqueued].launchReturned, addJitter(dequeueWakeUp, index));
                m_loop.spawn(runBlockingCall(index));
                co_await m_loop.waitFor(m_signals[index].completed);
            }
            co_await m_loop.sleepFor(addJitter(operatorReturn, index));
            times.framework.end = m_loop.now();
        }
        recordPolls();
    }

    /// The polling thread affects no other process, and stops with the main thread.
    void recordPolls() {
        for (Nanoseconds time = m_job.pollingPeriod; time > 0 && time + pollDuration < m_loop.now();
             time += addJitter(m_job.pollingPeriod, m_timeline.polls.size()))
            m_timeline.polls.push_back({time, time + pollDuration});
    }

    Process runBlockingCall(std::size_t index) {
        OperationTimes& times = m_timeline.operations[index];
        times.call.start = m_loop.now();
        // CUDA queues the copy on its stream. torch_npu synchronizes the stream, and then copies.
        const bool queuesCopy = m_operations[index].type == OperationType::BlockingCopy && !hasTaskQueue();
        const Nanoseconds wakeUp = addJitter(synchronizeWakeUp, index);
        co_await m_loop.sleepFor(addJitter(queuesCopy ? submitDuration + launchLatency : synchronizeEntry, index));
        for (const std::size_t awaited : findAwaitedOperations(index))
            co_await m_loop.waitFor(m_signals[awaited].completed, queuesCopy ? queuedTaskGap : wakeUp);
        if (m_operations[index].type == OperationType::BlockingCopy) {
            times.device = {m_loop.now(), m_loop.now() + m_operations[index].transferDuration};
            co_await m_loop.sleepFor(times.device.duration() + (queuesCopy ? wakeUp : 0));
        }
        co_await m_loop.sleepFor(addJitter(synchronizeReturn, index));
        times.call.end = m_loop.now();
        m_loop.setSignal(m_signals[index].completed);
    }

    /// The dequeue thread, or the part of the calling thread that is inside the runtime if there is no task queue.
    Process runLauncher() {
        const Nanoseconds wakeUp = hasTaskQueue() ? dequeueWakeUp : 0;
        const Nanoseconds overhead = hasTaskQueue() ? dequeueOverhead : 0;
        for (std::size_t index = 0; index < m_operations.size(); ++index) {
            if (!isAsynchronous(m_operations[index].type))
                continue;
            OperationTimes& times = m_timeline.operations[index];
            co_await m_loop.waitFor(m_signals[index].enqueued, addJitter(wakeUp, index));
            times.dequeue.start = m_loop.now();
            co_await m_loop.sleepFor(overhead);
            times.call.start = m_loop.now();
            if (const auto oldest = findPredecessor(m_operations[index].stream, index, m_job.deviceQueueCapacity))
                co_await m_loop.waitFor(m_signals[*oldest].completed);
            co_await m_loop.sleepFor(addJitter(submitDuration, index));
            m_loop.setSignal(m_signals[index].submitted);
            co_await m_loop.sleepFor(addJitter(launchReturn, index));
            times.call.end = m_loop.now();
            co_await m_loop.sleepFor(overhead);
            times.dequeue.end = m_loop.now();
            m_loop.setSignal(m_signals[index].launchReturned);
            co_await m_loop.sleepFor(overhead);
        }
    }

    Process runStream(int stream) {
        for (const std::size_t index : m_streams.at(stream)) {
            const Operation& operation = m_operations[index];
            OperationTimes& times = m_timeline.operations[index];
            co_await m_loop.waitFor(m_signals[index].submitted, addJitter(launchLatency, index));
            times.device.start = m_loop.now();
            if (isCommunication(operation.type)) {
                co_await m_loop.waitFor(joinCollective(index));
                times.lastArrival = m_loop.now();
                co_await m_loop.sleepFor(operation.transferDuration + addJitter(eventLatency, index));
            } else if (operation.type == OperationType::Kernel) {
                co_await m_loop.sleepFor(computeKernelDuration(index, 0));
                times.kernels.push_back({times.device.start, m_loop.now()});
            } else if (operation.type == OperationType::GraphReplay) {
                co_await m_loop.sleepFor(addJitter(graphStartLatency, index));
                for (std::size_t kernelIndex = 0; kernelIndex < operation.kernelNames.size(); ++kernelIndex) {
                    times.kernels.push_back({m_loop.now(), m_loop.now() + computeKernelDuration(index, kernelIndex)});
                    co_await m_loop.sleepFor(times.kernels.back().duration() + addJitter(queuedTaskGap, index));
                }
            } else {
                co_await m_loop.sleepFor(eventTaskDuration);
                if (operation.type == OperationType::WaitEvent)
                    co_await m_loop.waitFor(m_signals[operation.recordIndex].completed, addJitter(eventLatency, index));
            }
            times.device.end = m_loop.now();
            m_loop.setSignal(m_signals[index].completed);
            co_await m_loop.sleepFor(addJitter(queuedTaskGap, index));
        }
    }

    /// Returns the signal that the last arrival sets.
    Signal& joinCollective(std::size_t index) {
        const std::size_t groupIndex = m_operations[index].groupIndex;
        const std::size_t sequenceNumber = m_collectiveCounts[groupIndex]++;
        m_timeline.operations[index].sequenceNumber = sequenceNumber;
        Collective& collective = m_collectives[{groupIndex, sequenceNumber}];
        if (++collective.arrivalCount == m_job.groups[groupIndex].size())
            m_loop.setSignal(collective.allArrived);
        return collective.allArrived;
    }

    const Job& m_job;
    std::size_t m_rank;
    const std::vector<Operation>& m_operations;
    EventLoop& m_loop;
    Collectives& m_collectives;
    RankTimeline& m_timeline;
    std::vector<OperationSignals> m_signals;
    /// The indices of each stream's operations.
    std::map<int, std::vector<std::size_t>> m_streams;
    std::map<std::size_t, std::size_t> m_collectiveCounts;
};

} // namespace

std::vector<RankTimeline> simulateJob(const Job& job) {
    std::vector<RankTimeline> timelines(job.ranks.size());
    EventLoop loop;
    Collectives collectives;
    std::deque<RankSimulation> ranks;
    for (std::size_t rank = 0; rank < job.ranks.size(); ++rank)
        ranks.emplace_back(job, rank, loop, collectives, timelines[rank]);
    loop.run();
    return timelines;
}

Nanoseconds measureComputingTime(const RankTimeline& timeline) {
    std::vector<Interval> kernels;
    for (const OperationTimes& times : timeline.operations)
        kernels.append_range(times.kernels);
    std::ranges::sort(kernels, {}, &Interval::start);
    Nanoseconds total = 0;
    Nanoseconds coveredUntil = 0;
    for (const Interval& kernel : kernels) {
        total += std::max<Nanoseconds>(0, kernel.end - std::max(kernel.start, coveredUntil));
        coveredUntil = std::max(coveredUntil, kernel.end);
    }
    return total;
}

} // namespace npuscope::simulator
