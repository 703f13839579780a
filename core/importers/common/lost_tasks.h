#pragma once

#include "core/importers/sync/alignment.h"
#include "core/model/diagnostics.h"

namespace npuscope {

/// A profiler writes 0 for a timestamp that it lost. Such tasks in `lanes` move to the first usable time with length 0,
/// and are reported as lost data.
void repairZeroTimestamps(TraceBuilder& builder, std::span<const LaneId> lanes, Diagnostics& diagnostics);

/// Reports as lost data each rank that has no device lane, if another rank has one.
void reportRanksWithoutDevice(std::span<const PartLanes> parts, TraceBuilder& builder, Diagnostics& diagnostics);

} // namespace npuscope
