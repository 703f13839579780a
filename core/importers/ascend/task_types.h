#pragma once

#include "core/model/kernel_table.h"
#include "core/model/task_category.h"

namespace npuscope::ascend {

enum class SyncPrimitive : std::uint8_t { None, Event, MemoryValue, Notify };

/// A type of device task that is no operator. The profiler names such a task after its type.
struct TaskType {
    /// The start of its name, in upper case and with '_' for a space.
    std::string_view prefix;
    TaskCategory category;
    SyncPrimitive primitive = SyncPrimitive::None;
    bool launchesGraph = false;
};

/// Null for any other name. "EVENT WAIT", "EVENT_WAIT_SQE" and "EVENT_WAIT_3" are one type.
const TaskType* findTaskType(std::string_view name);

/// The core that a task type or an "Accelerator Core" value names: "AI_CORE", "KERNEL_AIVEC".
CoreType parseCoreType(std::string_view type);

} // namespace npuscope::ascend
