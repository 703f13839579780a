#pragma once

#include "core/model/collective_table.h"
#include "core/model/trace_builder.h"

namespace npuscope {

/// One rank's task for one collective or point-to-point operation.
struct CollectiveTask {
    RecordId record;
    /// As read, before clocks are aligned.
    TimeRange range;
    std::uint32_t part;
    std::optional<DeviceId> device;
    StringId name;
    /// `name` without its instance counters.
    StringId baseName;
    /// Tasks can belong to one instance only if this is equal. It stands for the group and the operation, and does not
    /// tell a send from a receive.
    std::uint32_t family;
    CollectiveKind kind;
    /// Set for a kernel that names no process group. The ranks of its family may form several groups.
    bool hasUnknownGroup = false;
};

/// Sorted by family, then part, then end. `partLanes[n]` are the lanes of part n.
std::vector<CollectiveTask> findCollectiveTasks(TraceBuilder& builder, std::span<const std::vector<LaneId>> partLanes);

/// How a part was placed on the common clock.
struct PartClock {
    Ticks shift = 0;
    /// See `Part::clockDomain`.
    std::uint32_t domain = 0;
};

/// Groups the result of `findCollectiveTasks` into instances.
CollectiveTable matchCollectives(std::vector<CollectiveTask> tasks, std::span<const PartClock> clocks,
                                 const Clock& clock);

} // namespace npuscope
