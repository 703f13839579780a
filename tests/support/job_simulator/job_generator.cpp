#include "tests/support/job_simulator/job_generator.h"

#include "tests/support/job_simulator/random.h"

#include <array>
#include <cmath>
#include <optional>
#include <ranges>
#include <string_view>

namespace npuscope::simulator {
namespace {

using enum OperationType;

struct KernelType {
    std::string_view operatorName;
    std::string_view ascendName;
    std::string_view cudaName;

    std::string getName(Platform platform) const {
        return std::string(platform == Platform::Ascend ? ascendName : cudaName);
    }
};

constexpr std::array<KernelType, 5> kernelTypes{{
    {"aten::mm", "aclnnMatmul_MatMulCommon_MatMulV2", "ampere_bf16_s16816gemm_bf16_128x128_ldg8_f2f_tn"},
    {"aten::add", "aclnnAdd_AddAiCore_Add", "void at::native::vectorized_elementwise_kernel<4, AddFunctor>(int)"},
    {"aten::_softmax", "aclnnSoftmax_SoftmaxAiCore_SoftmaxV2", "void softmax_warp_forward<float, 10>(float*, int)"},
    {"aten::gelu", "aclnnGelu_GeluAiCore_Gelu", "triton_poi_fused_gelu_0"},
    {"aten::native_layer_norm", "aclnnLayerNorm_LayerNormAiCore_LayerNormV3", "void layer_norm_kernel<float>(int)"},
}};

constexpr int computeStream = 0;
constexpr int sideStream = 1;
/// Each process group has a stream of its own.
constexpr int firstGroupStream = 2;

/// Builds one rank's program. Every rank draws the same random values, so their collectives match.
class ProgramBuilder {
public:
    ProgramBuilder(const JobOptions& options, std::uint64_t seed, std::size_t rank)
        : m_options(options),
          m_random{seed, 2},
          m_rank(rank),
          m_stage(rank / options.replicaCount),
          m_activationTransferDuration(drawTransferDuration()) {}

    std::vector<Operation> build() && {
        for (m_step = 0; m_step < m_options.stepCount; ++m_step)
            addStep();
        // Stopping the profiler synchronizes the device.
        m_step = m_options.stepCount - 1;
        addOperation({.type = SynchronizeDevice});
        return std::move(m_operations);
    }

private:
    /// A GPipe schedule: all forward passes, then all backward passes.
    void addStep() {
        const int microbatchCount = m_options.stageCount > 1 ? 2 : 1;
        addHostWork("aten::stack");
        for (int microbatch = 0; microbatch < microbatchCount; ++microbatch)
            addForwardPass();
        std::optional<std::size_t> gradientsReduced;
        for (int microbatch = 1; microbatch <= microbatchCount; ++microbatch)
            gradientsReduced = addBackwardPass(microbatch == microbatchCount && m_options.replicaCount > 1);
        if (gradientsReduced)
            addWait(computeStream, *gradientsReduced);
        addKernels(computeStream, 4);
        if (m_random.drawBoolean(0.75))
            addBlockingCall(m_options.synchronizesOnWorker ? HostThread::Worker : HostThread::Main);
        addHostWork("aten::cat");
    }

    void addForwardPass() {
        addStageTransfer(Receive, false);
        for (int layer = 0; layer < m_options.layerCount; ++layer) {
            if (m_options.usesGraphs)
                addGraphReplay();
            else
                addLayer();
            if (m_options.usesCustomAllReduce && m_options.replicaCount > 1)
                addOperation({.type = CustomAllReduce,
                              .operatorName = "_C_custom_ar::all_reduce",
                              .groupIndex = m_options.stageCount + m_stage,
                              .transferDuration = drawTransferDuration() / 4});
            if (m_random.drawBoolean(m_options.blockingCallProbability))
                addBlockingCall(HostThread::Main);
        }
        addStageTransfer(Send, true);
    }

    /// Returns the event that follows the last all-reduce of gradients.
    std::optional<std::size_t> addBackwardPass(bool reducesGradients) {
        addStageTransfer(Receive, true);
        addKernels(computeStream, 1);
        m_thread = HostThread::Autograd;
        std::optional<std::size_t> reduced;
        for (int layer = 0; layer < m_options.layerCount; ++layer) {
            addLayer();
            const Nanoseconds transferDuration = drawTransferDuration();
            if (reducesGradients)
                reduced = addCommunication(AllReduce, "c10d::allreduce_", m_stage, transferDuration);
        }
        m_thread = HostThread::Main;
        addOperation({.type = HostWork, .operatorName = "aten::detach"});
        addStageTransfer(Send, false);
        return reduced;
    }

    void addLayer() {
        std::optional<std::size_t> sideStreamFinished;
        if (m_options.usesSideStream && m_random.drawBoolean(0.4)) {
            addWait(sideStream, addRecord(computeStream));
            addKernels(sideStream, m_random.drawInteger(1, 5));
            sideStreamFinished = addRecord(sideStream);
        }
        addKernels(computeStream, m_random.drawInteger(4, 10));
        if (sideStreamFinished)
            addWait(computeStream, *sideStreamFinished);
    }

    void addKernels(int stream, std::int64_t count) {
        for (; count > 0; --count) {
            const KernelType type = m_random.drawElement(kernelTypes);
            addOperation({.type = Kernel,
                          .operatorName = std::string(type.operatorName),
                          .kernelNames = {type.getName(m_options.platform)},
                          .stream = stream,
                          .hostDuration = m_options.meanOperatorDuration});
        }
    }

    void addGraphReplay() {
        Operation replay{.type = GraphReplay};
        for (const KernelType& type : kernelTypes)
            replay.kernelNames.push_back(type.getName(m_options.platform));
        addOperation(std::move(replay));
    }

    void addBlockingCall(HostThread thread) {
        const OperationType type =
            m_random.drawElement(std::array{SynchronizeStream, SynchronizeEvent, SynchronizeDevice, BlockingCopy});
        Operation call{.type = type};
        if (type == SynchronizeEvent) {
            call.recordIndex = addRecord(computeStream);
            // The host does not wait for these.
            addKernels(computeStream, m_random.drawInteger(0, 3));
        } else if (type == BlockingCopy) {
            call.operatorName = "aten::copy_";
            call.transferDuration = m_random.drawInteger(5, 100) * microsecond;
        } else if (type == SynchronizeStream) {
            call.operatorName = "aten::_local_scalar_dense";
        }
        m_operations[addOperation(std::move(call))].thread = thread;
    }

    /// Exchanges activations with the next or the previous stage, if there is one.
    void addStageTransfer(OperationType type, bool isWithNextStage) {
        if (isWithNextStage ? m_stage + 1 == m_options.stageCount : m_stage == 0)
            return;
        const std::size_t lowerRank = isWithNextStage ? m_rank : m_rank - m_options.replicaCount;
        addWait(computeStream, addCommunication(type, type == Send ? "c10d::send" : "c10d::recv_",
                                                2 * m_options.stageCount + lowerRank, m_activationTransferDuration));
    }

    /// Runs on the group's stream, after the compute stream's earlier work. Returns the event that follows it.
    std::size_t addCommunication(OperationType type, std::string operatorName, std::size_t groupIndex,
                                 Nanoseconds transferDuration) {
        const int stream = firstGroupStream + static_cast<int>(groupIndex);
        addWait(stream, addRecord(computeStream));
        addOperation({.type = type,
                      .operatorName = std::move(operatorName),
                      .stream = stream,
                      .groupIndex = groupIndex,
                      .transferDuration = transferDuration,
                      .hostDuration = m_options.meanOperatorDuration});
        return addRecord(stream);
    }

    void addHostWork(std::string operatorName) {
        addOperation({.type = HostWork,
                      .operatorName = std::move(operatorName),
                      .hostDuration = m_random.drawInteger(100, 1500) * microsecond});
    }
    std::size_t addRecord(int stream) { return addOperation({.type = RecordEvent, .stream = stream}); }
    void addWait(int stream, std::size_t recordIndex) {
        addOperation({.type = WaitEvent, .stream = stream, .recordIndex = recordIndex});
    }
    std::size_t addOperation(Operation operation) {
        operation.hostDuration += 2 * microsecond;
        operation.thread = m_thread;
        operation.step = m_step;
        m_operations.push_back(std::move(operation));
        return m_operations.size() - 1;
    }
    Nanoseconds drawTransferDuration() { return m_random.drawInteger(60, 600) * microsecond; }

    const JobOptions& m_options;
    Random m_random;
    std::size_t m_rank;
    std::size_t m_stage;
    Nanoseconds m_activationTransferDuration;
    HostThread m_thread = HostThread::Main;
    int m_step = 0;
    std::vector<Operation> m_operations;
};

/// The replicas of each stage, for gradients; the same for custom all-reduce; then each rank with its next stage.
std::vector<std::vector<std::size_t>> listGroups(const JobOptions& options) {
    std::vector<std::vector<std::size_t>> groups;
    for (std::size_t index = 0; index < 2 * options.stageCount; ++index) {
        const std::size_t firstRank = index % options.stageCount * options.replicaCount;
        groups.emplace_back(std::from_range, std::views::iota(firstRank, firstRank + options.replicaCount));
    }
    for (std::size_t rank = 0; rank < (options.stageCount - 1) * options.replicaCount; ++rank)
        groups.push_back({rank, rank + options.replicaCount});
    return groups;
}

} // namespace

JobOptions generateJobOptions(std::uint64_t seed) {
    Random random{seed, 0};
    using Layout = std::pair<std::size_t, std::size_t>;
    const auto [stageCount, replicaCount] =
        random.drawElement(std::to_array<Layout>({{1, 1}, {1, 1}, {1, 2}, {2, 1}, {1, 4}, {2, 2}, {4, 1}}));
    JobOptions options{.platform = random.drawBoolean() ? Platform::Ascend : Platform::Cuda,
                       .stageCount = stageCount,
                       .replicaCount = replicaCount,
                       .stepCount = static_cast<int>(random.drawInteger(2, 3)),
                       .layerCount = stageCount > 1 ? 3 : 7,
                       .meanKernelDuration = random.drawElement(std::array{25, 60, 120, 250}) * microsecond,
                       .meanOperatorDuration = random.drawInteger(15, 80) * microsecond,
                       .blockingCallProbability = random.drawBoolean(0.25) ? 0.3 : 0.1,
                       .usesGraphs = random.drawBoolean(0.3),
                       .usesSideStream = random.drawBoolean(),
                       .usesCustomAllReduce = random.drawBoolean(0.3),
                       .synchronizesOnWorker = random.drawBoolean(0.3),
                       .hasPollingThread = random.drawBoolean()};
    if (stageCount * replicaCount <= 2 && random.drawBoolean(0.1)) {
        options.stepCount = 2;
        options.layerCount *= options.platform == Platform::Ascend ? 40 : 20;
        options.meanKernelDuration = 6 * options.meanOperatorDuration;
        options.blockingCallProbability = 0;
    }
    return options;
}

Job generateJob(const JobOptions& options, std::uint64_t seed) {
    Job job;
    job.platform = options.platform;
    job.seed = seed;
    job.groups = listGroups(options);
    job.deviceQueueCapacity = options.platform == Platform::Ascend ? 2048 : 1024;
    job.pollingPeriod = options.hasPollingThread ? 1000 * microsecond : 0;
    Random random{seed, 1};
    for (const KernelType& type : kernelTypes)
        job.kernelDurations[type.getName(options.platform)] =
            std::llround(static_cast<double>(options.meanKernelDuration) * random.drawReal(0.2, 1.8));
    for (std::size_t rank = 0; rank < options.stageCount * options.replicaCount; ++rank)
        job.ranks.push_back({ProgramBuilder(options, seed, rank).build()});
    return job;
}

} // namespace npuscope::simulator
