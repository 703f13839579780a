#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

/// A discrete-event simulator of a PyTorch job, and writers of its captures. It shares no code with the product.
namespace npuscope::simulator {

using Nanoseconds = std::int64_t;

inline constexpr Nanoseconds microsecond = 1000;

/// An Ascend job launches through torch_npu's task queue; a CUDA job launches on the calling thread.
enum class Platform { Ascend, Cuda };

/// One of these threads runs at a time: `Main` blocks until the other has finished its operations.
enum class HostThread { Main, Autograd, Worker };

enum class OperationType {
    Kernel,
    GraphReplay,
    RecordEvent,
    WaitEvent,
    AllReduce,
    /// An all-reduce that is an ordinary kernel, with no group or sequence number in the capture.
    CustomAllReduce,
    Send,
    Receive,
    SynchronizeStream,
    SynchronizeEvent,
    SynchronizeDevice,
    /// A device-to-host copy that first waits for its stream.
    BlockingCopy,
    HostWork,
};

/// Whether the operation is queued on a stream, and the host continues without waiting for it.
constexpr bool isAsynchronous(OperationType type) {
    return type <= OperationType::Receive;
}

constexpr bool isCommunication(OperationType type) {
    return type >= OperationType::AllReduce && type <= OperationType::Receive;
}

struct Operation {
    OperationType type = OperationType::HostWork;
    /// The framework operator, such as "aten::mm".
    std::string operatorName;
    /// One for a `Kernel`; the sequence of a `GraphReplay`.
    std::vector<std::string> kernelNames;
    int stream = 0;
    /// For `WaitEvent` and `SynchronizeEvent`: the index of an earlier `RecordEvent` of the same rank.
    std::size_t recordIndex = 0;
    /// For communication: an index into `Job::groups`. The k-th operations of a group's ranks are one collective.
    std::size_t groupIndex = 0;
    /// For communication and `BlockingCopy`.
    Nanoseconds transferDuration = 0;
    /// The operator's own time, before it launches or blocks.
    Nanoseconds hostDuration = 0;
    HostThread thread = HostThread::Main;
    int step = 0;
};

struct Rank {
    /// In program order.
    std::vector<Operation> operations;
    /// Multiplies the kernel durations and the `hostDuration` of this rank.
    double slowdown = 1;
};

struct Job {
    Platform platform = Platform::Ascend;
    /// Seeds the jitter, which does not depend on `kernelDurations`.
    std::uint64_t seed = 0;
    std::map<std::string, Nanoseconds> kernelDurations;
    /// The ranks of each process group.
    std::vector<std::vector<std::size_t>> groups;
    std::vector<Rank> ranks;
    /// A launch blocks while this many tasks of its stream are unfinished.
    std::size_t deviceQueueCapacity = 1024;
    /// Of a background thread that queries an event; 0 for no such thread.
    Nanoseconds pollingPeriod = 0;
};

} // namespace npuscope::simulator
