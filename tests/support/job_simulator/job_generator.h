#pragma once

#include "tests/support/job_simulator/job.h"

namespace npuscope::simulator {

/// The size and features of a training job. Rank `r` is in pipeline stage `r / replicaCount`.
struct JobOptions {
    Platform platform = Platform::Ascend;
    std::size_t stageCount = 1;
    std::size_t replicaCount = 1;
    int stepCount = 2;
    int layerCount = 4;
    Nanoseconds meanKernelDuration = 100 * microsecond;
    Nanoseconds meanOperatorDuration = 20 * microsecond;
    /// Of a blocking call after each forward layer.
    double blockingCallProbability = 0.1;
    /// Each forward layer is a graph replay.
    bool usesGraphs = false;
    /// Some layers run a kernel on a second stream.
    bool usesSideStream = false;
    /// Replicas also reduce after each forward layer, with a kernel on the compute stream.
    bool usesCustomAllReduce = false;
    /// A worker thread makes the blocking call at the end of a step, and the main thread joins it.
    bool synchronizesOnWorker = false;
    bool hasPollingThread = false;
};

/// 1, 2 or 4 ranks for tens of milliseconds, from host-bound to device-bound. A few jobs are longer, and fill the
/// device queue.
JobOptions generateJobOptions(std::uint64_t seed);

Job generateJob(const JobOptions& options, std::uint64_t seed);

} // namespace npuscope::simulator
