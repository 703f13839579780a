#include "tests/support/job_simulator/kineto_writer.h"

#include <format>
#include <set>
#include <utility>

namespace npuscope::simulator {
namespace {

using enum OperationType;

std::string_view getCallName(OperationType type) {
    switch (type) {
    case Kernel:
    case CustomAllReduce: return "cudaLaunchKernel";
    case GraphReplay: return "cudaGraphLaunch";
    case RecordEvent: return "cudaEventRecord";
    case WaitEvent: return "cudaStreamWaitEvent";
    case AllReduce:
    case Send:
    case Receive: return "cudaLaunchKernelExC";
    case SynchronizeStream: return "cudaStreamSynchronize";
    case SynchronizeEvent: return "cudaEventSynchronize";
    case SynchronizeDevice: return "cudaDeviceSynchronize";
    case BlockingCopy: return "cudaMemcpyAsync";
    case HostWork: break;
    }
    return {};
}

std::size_t getCorrelation(std::size_t index) {
    return 1000 + index;
}

std::int64_t getStreamId(int stream) {
    return 7 + 4 * static_cast<std::int64_t>(stream);
}

class KinetoWriter {
public:
    KinetoWriter(const RankCapture& capture, TraceEventWriter& writer) : m_capture(capture), m_writer(writer) {}

    void writeEvents() {
        writeFrameworkEvents(m_capture, "user_annotation", m_writer);
        for (std::size_t index = 0; index < m_capture.operations().size(); ++index)
            if (m_capture.operations()[index].type != HostWork)
                writeOperation(index);
        std::size_t correlation = getCorrelation(m_capture.operations().size());
        for (const Interval poll : m_capture.timeline.polls)
            m_writer.writeSlice(m_capture.getPollingTrack(), "cuda_runtime", "cudaEventQuery", poll,
                                std::format(R"("correlation":{})", correlation++));
        if (m_capture.quirks.hasStreamAnnotations)
            for (const auto& [key, interval] : m_stepIntervals)
                m_writer.writeSlice(getStreamTrack(key.first), "gpu_user_annotation",
                                    m_capture.quirks.hasStepMarkers ? formatStepName(key.second) : "train_step",
                                    {interval.start - 1, interval.end + 1});
        writeTrackNames();
    }

private:
    Track getStreamTrack(int stream) const {
        return {static_cast<std::int64_t>(m_capture.rank), getStreamId(stream), true};
    }

    void writeTrackNames() {
        m_writer.writeProcessName(m_capture.pid(), "python3", "CPU");
        m_writer.writeProcessName(getStreamTrack(0).pid, "python3", std::format("GPU {}", m_capture.rank));
        for (const auto& [track, name] : {std::pair{m_capture.getTrack(HostThread::Main), "pt_main_thread"},
                                          {m_capture.getTrack(HostThread::Autograd), "pt_autograd_0"},
                                          {m_capture.getTrack(HostThread::Worker), "python3"},
                                          {m_capture.getPollingTrack(), "pt_nccl_watchdg"}})
            m_writer.writeThreadName(track, std::format("thread {} ({})", track.tid, name));
        for (const int stream : m_streams)
            m_writer.writeThreadName(getStreamTrack(stream), std::format("stream {} ", getStreamId(stream)));
    }

    void writeOperation(std::size_t index) {
        const Operation& operation = m_capture.operations()[index];
        const OperationTimes& times = m_capture.timeline.operations[index];
        m_writer.writeSlice(m_capture.getTrack(operation.thread), "cuda_runtime", getCallName(operation.type),
                            times.call,
                            std::format(R"("External id":{},"correlation":{})", index + 1, getCorrelation(index)));
        for (std::size_t kernelIndex = 0; kernelIndex < times.kernels.size(); ++kernelIndex)
            writeDeviceTask(index, "kernel", operation.kernelNames[kernelIndex], times.kernels[kernelIndex]);
        if (operation.type == CustomAllReduce)
            writeDeviceTask(index, "kernel", "void vllm::cross_device_reduce_1stage<__nv_bfloat16>(vllm::RankData*)",
                            times.device);
        else if (isCommunication(operation.type))
            writeNcclKernel(index);
        else if (operation.type == BlockingCopy)
            writeDeviceTask(index, "gpu_memcpy", "Memcpy DtoH (Device -> Pageable)", times.device);
        else if (m_capture.quirks.hasEventIds)
            writeSyncEvent(index);
    }

    void writeNcclKernel(std::size_t index) {
        const Operation& operation = m_capture.operations()[index];
        const std::vector<std::size_t>& ranks = m_capture.job.groups[operation.groupIndex];
        const std::string_view direction = operation.type == Send ? "send" : "recv";
        writeDeviceTask(
            index, "kernel",
            operation.type == AllReduce ? "ncclDevKernel_AllReduce_Sum_f32_RING_LL(ncclDevKernelArgsStorage<4096ul>)"
                                        : "ncclDevKernel_SendRecv(ncclDevKernelArgsStorage<4096ul>)",
            m_capture.timeline.operations[index].device,
            std::format(R"(,"Collective name":"{0}","In msg nelems":{1},"Out msg nelems":{1},"Group size":{2},)"
                        R"("dtype":"Float","Process Group Name":"{3}","Process Group Ranks":"{4}")",
                        operation.type == AllReduce ? "allreduce" : direction, operation.transferDuration, ranks.size(),
                        operation.groupIndex, ranks));
    }

    /// `extraArguments` starts with a comma.
    void writeDeviceTask(std::size_t index, std::string_view category, std::string_view name, Interval interval,
                         std::string_view extraArguments = {}) {
        const Operation& operation = m_capture.operations()[index];
        const Track track = getStreamTrack(operation.stream);
        m_writer.writeSlice(track, category, name, interval,
                            formatDeviceArguments(index, track).append(extraArguments));
        if (m_capture.quirks.hasLaunchFlows)
            m_writer.writeFlow("ac2g", "ac2g", std::to_string(getCorrelation(index)),
                               m_capture.getTrack(operation.thread), m_capture.timeline.operations[index].call.start,
                               track, interval.start);
        m_streams.insert(operation.stream);
        m_stepIntervals.try_emplace({operation.stream, operation.step}, interval).first->second.end = interval.end;
    }

    /// CUPTI puts these on the device's tracks, but with the times of the host call.
    void writeSyncEvent(std::size_t index) {
        static const std::map<OperationType, std::string_view> kinds{{WaitEvent, "Stream Wait Event"},
                                                                     {SynchronizeStream, "Stream Sync"},
                                                                     {SynchronizeEvent, "Event Sync"},
                                                                     {SynchronizeDevice, "Context Sync"}};
        const Operation& operation = m_capture.operations()[index];
        const auto kind = kinds.find(operation.type);
        if (kind == kinds.end())
            return;
        const bool hasStream = operation.type == WaitEvent || operation.type == SynchronizeStream;
        const Track track{getStreamTrack(0).pid, hasStream ? getStreamId(operation.stream) : -1};
        std::string arguments =
            std::format(R"({},"cuda_sync_kind":"{}")", formatDeviceArguments(index, track), kind->second);
        if (operation.type == WaitEvent || operation.type == SynchronizeEvent)
            arguments += std::format(R"(,"wait_on_stream":{},"wait_on_cuda_event_record_corr_id":{})",
                                     getStreamId(m_capture.operations()[operation.recordIndex].stream),
                                     getCorrelation(operation.recordIndex));
        const Interval call = m_capture.timeline.operations[index].call;
        m_writer.writeSlice(track, "cuda_sync", kind->second, {call.start + microsecond, call.end - microsecond},
                            arguments);
    }

    static std::string formatDeviceArguments(std::size_t index, Track track) {
        return std::format(R"("External id":{},"device":{},"context":1,"stream":{},"correlation":{})", index + 1,
                           track.pid, track.tid, getCorrelation(index));
    }

    const RankCapture& m_capture;
    TraceEventWriter& m_writer;
    std::set<int> m_streams;
    /// By stream and step: from the first task to the last.
    std::map<std::pair<int, int>, Interval> m_stepIntervals;
};

} // namespace

void writeKinetoRank(const RankCapture& capture, const std::filesystem::path& directory) {
    constexpr Nanoseconds minBaseTimeAge = 3'600'000'000'000;
    const Nanoseconds origin = minBaseTimeAge + capture.clockErrors.baseTimeAge;
    std::ofstream output = createOutputFile(directory / std::format("worker{}.pt.trace.json", capture.pid()));
    output << std::format(R"({{"schemaVersion":1,"deviceProperties":[{{"id":{0},"name":"NVIDIA A100","numSms":108}}],)"
                          R"("distributedInfo":{{"backend":"nccl","rank":{0},"world_size":{1}}},"traceEvents":[)",
                          capture.rank, capture.job.ranks.size());
    TraceEventWriter writer(output, capture.clockErrors, origin, false);
    KinetoWriter(capture, writer).writeEvents();
    output << R"(],"displayTimeUnit":"ms","baseTimeNanoseconds":)" << jobStartTime - origin << '}' << std::flush;
}

} // namespace npuscope::simulator
