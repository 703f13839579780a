#include "core/analysis/overlap/collective_instances.h"

#include "core/model/trace_metadata.h"

namespace npuscope::analysis {

std::vector<CollectiveInstance> findCollectiveInstances(const Scope& scope) {
    const Trace& trace = scope.trace();
    const CollectiveTable& table = trace.metadata().collectives;
    std::vector<CollectiveInstance> instances;
    for (std::size_t index = 0; index < table.instanceCount(); ++index) {
        CollectiveInstance instance;
        for (const CollectiveTable::Participant& participant : table.instance(index)) {
            const auto task = trace.taskOf(participant.record);
            const auto lane = task.and_then([&](TaskId id) { return trace.laneOf(id); });
            const auto device = lane.and_then([&](LaneId id) { return scope.findDevice(id); });
            if (device)
                instance.push_back({*task, *device, trace.task(*task).range()});
        }
        if (std::ranges::any_of(instance, [&](const Participant& each) { return scope.range().touches(each.range); }))
            instances.push_back(std::move(instance));
    }
    return instances;
}

} // namespace npuscope::analysis
