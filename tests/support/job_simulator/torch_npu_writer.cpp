#include "tests/support/job_simulator/torch_npu_writer.h"

#include <algorithm>
#include <format>
#include <set>

namespace npuscope::simulator {
namespace {

using enum OperationType;

constexpr std::uint32_t noModelId = 4'294'967'295;
/// Graphs are captured before the profiler starts, so no call in the capture has this connection id.
constexpr std::size_t graphCaptureConnectionId = 7;
constexpr int graphStream = 1'000'000;
constexpr int profilerStream = -2;
constexpr std::string_view customAllReduceName = "LcalAllReduce_bfloat16_t";

struct CallNames {
    /// What follows "Enqueue@" and "Dequeue@".
    std::string queue;
    std::string acl;
    std::string_view runtime;
};

CallNames getCallNames(const Operation& operation) {
    switch (operation.type) {
    case Kernel: {
        const std::string api = operation.kernelNames[0].substr(0, operation.kernelNames[0].find('_'));
        return {api, api, "KernelLaunch"};
    }
    case CustomAllReduce: return {"AllReduceOperation", "aclrtLaunchKernel", "KernelLaunch"};
    case GraphReplay: return {"graph_replay", "aclmdlRIExecuteAsync", "ModelExecute"};
    case RecordEvent: return {"record_event", "aclrtRecordEvent", "EventRecord"};
    case WaitEvent: return {"wait_event", "aclrtStreamWaitEvent", "StreamWaitEvent"};
    case AllReduce: return {"HcclAllreduce", "hcom_allReduce_", "FftsPlusTaskLaunch"};
    case Send: return {"HcclSend", "hcom_send_", "FftsPlusTaskLaunch"};
    case Receive: return {"HcclRecv", "hcom_receive_", "FftsPlusTaskLaunch"};
    case SynchronizeStream:
    case BlockingCopy: return {{}, "aclrtSynchronizeStream", "StreamSynchronize"};
    case SynchronizeEvent: return {{}, "aclrtSynchronizeEvent", "EventSynchronize"};
    case SynchronizeDevice: return {{}, "aclrtSynchronizeDeviceWithTimeout", "DeviceSynchronize"};
    case HostWork: break;
    }
    return {};
}

/// The id of the call that launches operation `index`. The other calls of the operation take the next ids.
std::size_t getConnectionId(std::size_t index) {
    return 1000 + 4 * index;
}

std::string formatGroupName(std::size_t groupIndex) {
    return std::format("group_name_{}", groupIndex);
}

/// The last three decimal digits of HCCL's hash of `groupName`, which are part of each collective's name.
std::uint64_t hashGroupName(std::string_view groupName) {
    std::uint32_t high = 0;
    std::uint32_t low = 0;
    for (const unsigned char character : groupName) {
        high = high * 29 + character;
        low = low * 131 + character;
    }
    return (std::uint64_t{high} << 32U | low) % 1000;
}

class TorchNpuWriter {
public:
    TorchNpuWriter(const RankCapture& capture, TraceEventWriter& writer) : m_capture(capture), m_writer(writer) {}

    void writeEvents() {
        writeFrameworkEvents(m_capture, "cpu_op", m_writer);
        for (std::size_t index = 0; index < m_capture.operations().size(); ++index) {
            if (isAsynchronous(m_capture.operations()[index].type)) {
                writeLaunch(index);
                writeDeviceTasks(index);
            } else if (m_capture.operations()[index].type != HostWork) {
                writeBlockingCall(index);
            }
        }
        std::size_t connectionId = getConnectionId(m_capture.operations().size());
        for (const Interval poll : m_capture.timeline.polls)
            writeCall(m_capture.getPollingTrack(), "AscendCL@aclrtQueryEventStatus", poll, connectionId++);
        if (m_capture.quirks.hasProfilingDisable) {
            const Nanoseconds time = m_capture.timeline.operations.back().framework.end + 3000 * microsecond;
            writeControlTask(profilerStream, "PROFILING_DISABLE", {time, time}, connectionId);
        }
        writeTrackNames();
    }

private:
    /// The sort index of each process, which is part of its pid.
    enum class Layer { Cann = 7, Hardware = 13, Communication = 15 };

    std::int64_t getPid(Layer layer) const {
        const auto device = static_cast<std::int64_t>(layer == Layer::Cann ? 31 : m_capture.rank % 8);
        return 1024 * m_capture.pid() + 32 * static_cast<std::int64_t>(layer) + device;
    }
    Track getDequeueTrack() const { return {m_capture.pid(), m_capture.pid() + 20}; }
    Track getCannTrack(Track thread) const { return {getPid(Layer::Cann), thread.tid}; }
    Track getStreamTrack(int stream) const { return {getPid(Layer::Hardware), stream - profilerStream, true}; }
    Track getGroupTrack(std::size_t groupIndex) const {
        return {getPid(Layer::Communication), static_cast<std::int64_t>(groupIndex), true};
    }

    void writeTrackNames() {
        const std::string deviceLabel = std::format("NPU {}", m_capture.rank % 8);
        m_writer.writeProcessName(m_capture.pid(), "Python", "CPU");
        m_writer.writeProcessName(getPid(Layer::Cann), "CANN", "CPU");
        m_writer.writeProcessName(getPid(Layer::Hardware), "Ascend Hardware", deviceLabel);
        m_writer.writeProcessName(getPid(Layer::Communication), "Communication", deviceLabel);
        for (const Track thread :
             {m_capture.getTrack(HostThread::Main), m_capture.getTrack(HostThread::Autograd),
              m_capture.getTrack(HostThread::Worker), m_capture.getPollingTrack(), getDequeueTrack()})
            for (const Track track : {thread, getCannTrack(thread)})
                m_writer.writeThreadName(track, std::format("Thread {}", track.tid));
        for (const auto& [stream, taskCount] : m_taskCounts)
            m_writer.writeThreadName(getStreamTrack(stream), std::format("Stream {}", getStreamTrack(stream).tid));
        for (const std::size_t groupIndex : m_groupIndices)
            m_writer.writeThreadName(getGroupTrack(groupIndex),
                                     std::format("Group {} Communication", formatGroupName(groupIndex)));
    }

    void writeLaunch(std::size_t index) {
        const Operation& operation = m_capture.operations()[index];
        const OperationTimes& times = m_capture.timeline.operations[index];
        const CallNames names = getCallNames(operation);
        const Track caller = m_capture.getTrack(operation.thread);
        const Track launcher = getDequeueTrack();
        const std::string correlation = std::format(R"("correlation_id":{})", index);
        if (operation.operatorName.empty())
            m_writer.writeSlice(caller, "cpu_op", names.queue, times.framework);
        m_writer.writeSlice(caller, "enqueue", "Enqueue@" + names.queue, times.enqueue, correlation);
        m_writer.writeSlice(launcher, "dequeue", "Dequeue@" + names.queue, times.dequeue, correlation);
        m_writer.writeFlow("async_task_queue", "enqueue_to_dequeue", std::to_string(index), caller, times.enqueue.start,
                           launcher, times.dequeue.start);

        const std::size_t connectionId = getConnectionId(index);
        const bool hasNodeLaunch = operation.type == Kernel || isCommunication(operation.type);
        writeCall(launcher, "AscendCL@" + names.acl, times.call, connectionId + (hasNodeLaunch ? 1 : 0),
                  formatEventId(index));
        if (hasNodeLaunch)
            writeCall(launcher, "Node@launch", {times.call.start + 300, times.call.end - 300}, connectionId);
        if (m_capture.quirks.hasNestedCalls)
            writeRuntimeCall(launcher, names.runtime, times.call, connectionId + 2);
    }

    void writeBlockingCall(std::size_t index) {
        const Operation& operation = m_capture.operations()[index];
        const OperationTimes& times = m_capture.timeline.operations[index];
        const CallNames names = getCallNames(operation);
        const Track thread = m_capture.getTrack(operation.thread);
        const std::size_t connectionId = getConnectionId(index);
        Interval wait = times.call;
        // torch_npu synchronizes the stream, and then copies with no device task.
        if (operation.type == BlockingCopy) {
            wait.end = times.device.start;
            writeCall(thread, "AscendCL@aclrtMemcpy", {wait.end + microsecond, times.call.end}, connectionId + 3);
        }
        writeCall(thread, "AscendCL@" + names.acl, wait, connectionId, formatEventId(index));
        if (m_capture.quirks.hasNestedCalls) {
            const Nanoseconds finishTime = wait.end - 2 * microsecond;
            writeRuntimeCall(thread, names.runtime, wait, connectionId + 1);
            writeCall(thread, "Runtime@StreamSyncTaskFinish", {finishTime, finishTime}, connectionId + 2);
        }
    }

    std::string formatEventId(std::size_t index) const {
        const Operation& operation = m_capture.operations()[index];
        const bool waitsForEvent = operation.type == WaitEvent || operation.type == SynchronizeEvent;
        if (!m_capture.quirks.hasEventIds || (!waitsForEvent && operation.type != RecordEvent))
            return {};
        return std::format(R"(,"event_id":{})", waitsForEvent ? operation.recordIndex : index);
    }

    void writeRuntimeCall(Track thread, std::string_view name, Interval parent, std::size_t connectionId) {
        writeCall(thread, std::format("Runtime@{}", name), {parent.start + 600, parent.end - 600}, connectionId);
    }

    /// `extraArguments` starts with a comma.
    void writeCall(Track thread, std::string_view name, Interval interval, std::size_t connectionId,
                   std::string_view extraArguments = {}) {
        m_writer.writeSlice(getCannTrack(thread), {}, name, interval,
                            std::format(R"("Thread Id":{},"id":"{}","connection_id":{}{})", thread.tid,
                                        name.substr(name.find('@') + 1), connectionId, extraArguments));
    }

    void writeDeviceTasks(std::size_t index) {
        const Operation& operation = m_capture.operations()[index];
        const Interval interval = m_capture.timeline.operations[index].device;
        if (operation.type == Kernel || operation.type == CustomAllReduce) {
            writeTask(operation.stream, operation.type == Kernel ? operation.kernelNames[0] : customAllReduceName,
                      "AI_VECTOR_CORE", interval, getConnectionId(index));
            writeLaunchFlows(index, getStreamTrack(operation.stream));
        } else if (operation.type == GraphReplay) {
            writeGraphReplay(index);
        } else if (isCommunication(operation.type)) {
            writeCollective(index);
        } else {
            writeControlTask(operation.stream, operation.type == RecordEvent ? "EVENT_RECORD" : "EVENT_WAIT", interval,
                             getConnectionId(index));
        }
    }

    void writeGraphReplay(std::size_t index) {
        constexpr std::uint32_t modelId = 48;
        const Operation& operation = m_capture.operations()[index];
        const OperationTimes& times = m_capture.timeline.operations[index];
        const Nanoseconds executeEnd = times.device.start + 6 * microsecond;
        writeControlTask(operation.stream, "MODEL_EXECUTE", {times.device.start, executeEnd}, getConnectionId(index));
        writeControlTask(operation.stream, "NOTIFY_WAIT", {executeEnd + 20, times.device.end}, getConnectionId(index));
        for (std::size_t kernelIndex = 0; kernelIndex < times.kernels.size(); ++kernelIndex)
            writeTask(graphStream, operation.kernelNames[kernelIndex], "AI_VECTOR_CORE", times.kernels[kernelIndex],
                      graphCaptureConnectionId, modelId);
        const Nanoseconds recordTime = times.device.end - 460;
        writeControlTask(graphStream, "NOTIFY_RECORD", {recordTime, recordTime}, graphCaptureConnectionId, modelId);
    }

    void writeCollective(std::size_t index) {
        const Operation& operation = m_capture.operations()[index];
        const OperationTimes& times = m_capture.timeline.operations[index];
        const std::size_t connectionId = getConnectionId(index);
        const Track track = getGroupTrack(operation.groupIndex);
        m_groupIndices.insert(operation.groupIndex);
        m_writer.writeSlice(track, {},
                            std::format("{}_{:03}_{}_1", getCallNames(operation).acl,
                                        hashGroupName(formatGroupName(operation.groupIndex)), times.sequenceNumber),
                            times.device,
                            std::format(R"("connection_id":{},"data_type":"FP32","alg_type":"MESH-RING","count":{})",
                                        connectionId, operation.transferDuration));
        writeLaunchFlows(index, track);
        const Nanoseconds waitStart = times.device.start + 600;
        const Nanoseconds transferStart = times.lastArrival + 2 * microsecond;
        writeTask(operation.stream, "SDMA", "SDMA", {times.device.start, waitStart}, connectionId);
        writeTask(operation.stream, "Notify Wait", "Notify Wait", {waitStart, transferStart}, connectionId);
        writeTask(operation.stream, "SDMA", "SDMA", {transferStart, times.device.end}, connectionId);
    }

    void writeLaunchFlows(std::size_t index, Track target) {
        if (!m_capture.quirks.hasLaunchFlows)
            return;
        const OperationTimes& times = m_capture.timeline.operations[index];
        const std::string id = std::to_string(getConnectionId(index) << 32U);
        m_writer.writeFlow("HostToDevice", "HostToDevice" + id, '"' + id + '"', getCannTrack(getDequeueTrack()),
                           times.call.start + 300, target, times.device.start);
        m_writer.writeFlow("async_npu", "torch_to_npu", std::to_string(m_writer.readClock(target, times.device.start)),
                           m_capture.getTrack(m_capture.operations()[index].thread), times.framework.start, target,
                           times.device.start);
    }

    void writeControlTask(int stream, std::string name, Interval interval, std::size_t connectionId,
                          std::uint32_t modelId = noModelId) {
        if (m_capture.quirks.hasSpacesInTaskNames)
            std::ranges::replace(name, '_', ' ');
        writeTask(stream, name, name, interval, connectionId, modelId);
    }

    void writeTask(int stream, std::string_view name, std::string_view type, Interval interval,
                   std::size_t connectionId, std::uint32_t modelId = noModelId) {
        const Track track = getStreamTrack(stream);
        m_writer.writeSlice(
            track, {}, name, interval,
            std::format(R"("Model Id":{},"Task Type":"{}","Physic Stream Id":{},"Task Id":{},"connection_id":{})",
                        modelId, type, track.tid, m_taskCounts[stream]++, connectionId));
    }

    const RankCapture& m_capture;
    TraceEventWriter& m_writer;
    /// By stream.
    std::map<int, std::uint16_t> m_taskCounts;
    std::set<std::size_t> m_groupIndices;
};

} // namespace

void writeTorchNpuRank(const RankCapture& capture, const std::filesystem::path& directory) {
    const std::filesystem::path rankDirectory = directory / std::format("worker{}_ascend_pt", capture.pid());
    createOutputFile(rankDirectory / std::format("profiler_info_{}.json", capture.rank))
        << std::format(R"({{"config":{{}},"torch_npu_version":"2.7.1","rank_id":{}}})", capture.rank) << std::flush;
    std::ofstream output = createOutputFile(rankDirectory / "ASCEND_PROFILER_OUTPUT" / "trace_view.json");
    output << '[';
    TraceEventWriter writer(output, capture.clockErrors, jobStartTime, true);
    TorchNpuWriter(capture, writer).writeEvents();
    output << ']' << std::flush;
}

} // namespace npuscope::simulator
