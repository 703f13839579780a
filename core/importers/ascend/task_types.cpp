#include "core/importers/ascend/task_types.h"

#include "core/base/text.h"

#include <algorithm>
#include <array>

namespace npuscope::ascend {
namespace {

using enum TaskCategory;

/// The first match decides. The names are those of the CANN runtime's profiling agent and of msprof's writers.
constexpr auto taskTypes = std::to_array<TaskType>({
    {"EVENT_RECORD", Signal, SyncPrimitive::Event},
    {"EVENT_WAIT", Wait, SyncPrimitive::Event},
    {"STREAM_WAIT_EVENT", Wait, SyncPrimitive::Event},
    {"CAPTURE_RECORD", Signal, SyncPrimitive::Event},
    {"CAPTURE_WAIT", Wait, SyncPrimitive::Event},
    {"MEM_WRITE_VALUE", Signal, SyncPrimitive::MemoryValue},
    {"MEM_WAIT_VALUE", Wait, SyncPrimitive::MemoryValue},
    {"NOTIFY_RECORD", Signal, SyncPrimitive::Notify},
    {"NOTIFY_WAIT", Wait, SyncPrimitive::Notify},
    {"WRITE_VALUE", Signal},
    {"MODEL_WAIT", Wait},
    {"MODEL_EXECUTE", Control, SyncPrimitive::None, true},
    {"MEMCPY", Copy},
    {"MEMSET_ASYNC", Copy},
    {"SDMA", Copy},
    {"RDMA", Copy},
    {"PCIE_DMA", Copy},
    {"UB_DMA", Copy},
    {"REDUCE_ASYNC", Copy},
    {"REDUCE_INLINE", Copy},
    {"MSTX", Annotation},
    {"EVENT_", Control},
    {"NOTIFY_", Control},
    {"MODEL_", Control},
    {"STREAM_", Control},
    {"LABEL_", Control},
    {"PROFILING_", Control},
    {"PROFILER_", Control},
    {"PLACE_HOLDER", Control},
    {"TASK_TIMEOUT", Control},
    {"DEVICE_RINGBUFFER", Control},
    {"CCU_LAUNCH", Control},
    {"NOP", Control},
    // The phases of the AI CPU server that carries out the communication of a fused operator.
    {"STARTSERVER", Control},
    {"TASKWAITREQUEST", Control},
    {"TASKORCHESTRATION", Control},
    {"TASKLAUNCH", Control},
    {"TASKEXECUTE", Control},
    {"FINALIZE", Control},
});

constexpr auto coreTypes = std::to_array<std::pair<std::string_view, CoreType>>({
    {"AI_CORE", CoreType::Cube},
    {"KERNEL_AICORE", CoreType::Cube},
    {"AI_VECTOR_CORE", CoreType::Vector},
    {"KERNEL_AIVEC", CoreType::Vector},
    {"MIX_AIC", CoreType::MixedCube},
    {"KERNEL_MIX_AIC", CoreType::MixedCube},
    {"MIX_AIV", CoreType::MixedVector},
    {"KERNEL_MIX_AIV", CoreType::MixedVector},
    {"AI_CPU", CoreType::AiCpu},
    {"KERNEL_AICPU", CoreType::AiCpu},
});

/// Longer than every spelling above.
constexpr std::size_t maxPrefixLength = 32;

std::string normalizeSpelling(std::string_view name) {
    std::string spelling = upperCased(name.substr(0, maxPrefixLength));
    std::ranges::replace(spelling, ' ', '_');
    return spelling;
}

} // namespace

const TaskType* findTaskType(std::string_view name) {
    const std::string spelling = normalizeSpelling(name);
    const auto* type = std::ranges::find_if(taskTypes, [&](const TaskType& candidate) {
        if (!spelling.starts_with(candidate.prefix))
            return false;
        // "Nopad" and "FinalizeRouting" are operators.
        const std::string_view rest = std::string_view(spelling).substr(candidate.prefix.size());
        return candidate.prefix.ends_with('_') || candidate.category != Control || rest.empty() || rest.front() == '_';
    });
    return type == taskTypes.end() ? nullptr : type;
}

CoreType parseCoreType(std::string_view type) {
    const auto* found =
        std::ranges::find(coreTypes, normalizeSpelling(type), &std::pair<std::string_view, CoreType>::first);
    return found == coreTypes.end() ? CoreType::Unknown : found->second;
}

} // namespace npuscope::ascend
