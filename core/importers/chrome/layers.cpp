#include "core/importers/chrome/layers.h"

#include "core/base/text.h"
#include "core/importers/chrome/own_metadata.h"

namespace npuscope::chrome {
namespace {

/// "block0": one exporter gives each cube core and its vector cores a process.
bool isBlockName(std::string_view name) {
    constexpr std::string_view prefix = "block";
    return name.starts_with(prefix) && parseNumber<unsigned>(name.substr(prefix.size()));
}

} // namespace

Layer layerOf(std::string_view processName, std::string_view processLabels) {
    if (processName == "Ascend Hardware" || processLabels.starts_with("GPU") || processLabels == "Ascend NPU")
        return Layer::Hardware;
    if (processName == "Communication" || processName == "HCCL")
        return Layer::Communication;
    if (processName == "CCU")
        return Layer::Ccu;
    if (processName == "Overlap Analysis")
        return Layer::OverlapAnalysis;
    if (processName == "CANN")
        return Layer::Cann;
    if (processName == "Machine View")
        return Layer::MachineView;
    if (processName == "Worker View" || processName == "AICore View" || isBlockName(processName))
        return Layer::WorkerView;
    if (processName == "Scheduler View" || processName == "AICPU View")
        return Layer::SchedulerView;
    if (processName == "AICPU Scheduler" || processName == "AICPU Orchestrator")
        return Layer::AiCpuPhases;
    return processName == "Python" ? Layer::Python : Layer::Other;
}

LaneKind threadKindOf(Layer layer, std::string_view threadName) {
    switch (layer) {
    case Layer::Hardware: return threadName.starts_with("Step") ? LaneKind::Derived : LaneKind::Stream;
    case Layer::Communication: return threadName.starts_with("Plane") ? LaneKind::Plane : LaneKind::Collective;
    case Layer::Ccu: return LaneKind::Plane;
    case Layer::OverlapAnalysis: return LaneKind::Derived;
    case Layer::AiCpuPhases: return LaneKind::AiCpu;
    case Layer::Cann:
    case Layer::Python: return LaneKind::Host;
    default: return LaneKind::Other;
    }
}

TaskCategory getLayerCategory(Layer layer) {
    switch (layer) {
    case Layer::Cann: return TaskCategory::Api;
    case Layer::Python: return TaskCategory::Operator;
    default: return TaskCategory::Unknown;
    }
}

EdgeKind edgeKindOf(std::string_view flowCategory) {
    if (flowCategory.starts_with("HostToDevice") || flowCategory == "async_npu" || flowCategory == "async_task_queue" ||
        flowCategory == "ac2g" || flowCategory == "async_gpu" || flowCategory == "async_cpu_to_gpu")
        return EdgeKind::Launch;
    if (flowCategory.starts_with(own::flowCategoryPrefix))
        for (const EdgeKind kind : allEdgeKinds)
            if (flowCategory.substr(own::flowCategoryPrefix.size()) == nameOf(kind))
                return kind;
    return EdgeKind::Flow;
}

} // namespace npuscope::chrome
