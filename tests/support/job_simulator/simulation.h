#pragma once

#include "tests/support/job_simulator/job.h"

namespace npuscope::simulator {

/// In true time, which starts at 0 and is the same on all hosts and devices.
struct Interval {
    Nanoseconds start = 0;
    Nanoseconds end = 0;

    Nanoseconds duration() const { return end - start; }
};

/// Intervals that do not apply to the operation are empty.
struct OperationTimes {
    /// The operator, on the thread that calls it.
    Interval framework;
    /// On Ascend: the two ends of the task queue.
    Interval enqueue;
    Interval dequeue;
    /// The runtime call that launches or blocks.
    Interval call;
    /// On the operation's stream.
    Interval device;
    /// One for each of `Operation::kernelNames`.
    std::vector<Interval> kernels;
    /// For communication: when the last rank arrived, and the number of earlier collectives in the group.
    Nanoseconds lastArrival = 0;
    std::size_t sequenceNumber = 0;
};

struct RankTimeline {
    /// One for each of `Rank::operations`.
    std::vector<OperationTimes> operations;
    /// The calls of the polling thread.
    std::vector<Interval> polls;
};

/// One timeline for each rank. Throws `std::logic_error` if `job` deadlocks.
std::vector<RankTimeline> simulateJob(const Job& job);

/// The time in which at least one kernel runs.
Nanoseconds measureComputingTime(const RankTimeline& timeline);

} // namespace npuscope::simulator
