#pragma once

#include "core/model/edges.h"
#include "core/model/lane.h"

namespace npuscope::chrome {

/// A process's role. Ascend's are told by `process_name`, since their pids have changed from version to version.
/// The order is the display order.
enum class Layer {
    /// The cores in a merged trace of PyPTO's compiler.
    MachineView,
    /// The cores in a merged trace of PyPTO's runtime.
    WorkerView,
    /// The same tasks again, from dispatch to finish.
    SchedulerView,
    /// The phases of that runtime's scheduler and orchestrator.
    AiCpuPhases,
    Hardware,
    Communication,
    /// The loop groups and waits of the collective unit.
    Ccu,
    OverlapAnalysis,
    Cann,
    Python,
    Other,
    Counters,
};

constexpr bool isSwimlaneView(Layer layer) {
    return layer <= Layer::AiCpuPhases;
}

Layer layerOf(std::string_view processName, std::string_view processLabels);

LaneKind threadKindOf(Layer layer, std::string_view threadName);

/// The category of a task of this layer whose event states none.
TaskCategory getLayerCategory(Layer layer);
EdgeKind edgeKindOf(std::string_view flowCategory);

} // namespace npuscope::chrome
