#pragma once

#include "core/analysis/critical_path/schedule_graph.h"
#include "core/analysis/critical_path/stream_index.h"

namespace npuscope::analysis {

/// A host thread in a graph.
struct HostThread {
    std::uint32_t part;
    std::vector<LaneId> lanes;
    std::uint32_t lastNode;
};

/// Cuts the blocked time out of the threads, and links what follows it to what it waited for: device work, or another
/// thread. Marks as background the threads that have no part in the work of the devices. All other links must exist,
/// since those that leave a call must leave it before it blocks.
void linkHostWaits(const Scope& scope, const StreamIndex& index, std::span<const HostThread> threads,
                   ScheduleGraph& graph);

} // namespace npuscope::analysis
