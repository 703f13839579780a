#include "core/importers/common/task_semantics.h"

#include "core/importers/ascend/graph_replays.h"
#include "core/importers/common/host_tasks.h"
#include "core/importers/common/stream_tasks.h"
#include "core/model/device_assignment.h"

namespace npuscope {

void interpretTasks(TraceBuilder& builder, const BuilderMark& mark, std::uint32_t part, Diagnostics& diagnostics) {
    const std::vector<LaneId> lanes = builder.lanesSince(mark);
    assignDevices(builder, lanes, part);
    // Listings and graphs name their nodes in their own ways, and their importers set the categories.
    if (builder.clock.kind == TimeKind::Order)
        return;
    classifyHostTasks(builder, lanes);
    classifyStreamTasks(builder, mark, diagnostics);
    ascend::linkGraphReplays(builder, mark);
}

} // namespace npuscope
