#pragma once

#include "core/model/trace_builder.h"

namespace npuscope {

/// Refines by name the categories of the tasks on those of `lanes` that are not on a device: calls that block, step
/// markers and modules. Fills `TraceMetadata::callRoles`.
void classifyHostTasks(TraceBuilder& builder, std::span<const LaneId> lanes);

} // namespace npuscope
