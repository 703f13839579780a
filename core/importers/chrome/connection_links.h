#pragma once

#include "core/model/diagnostics.h"
#include "core/model/trace_builder.h"

namespace npuscope::chrome {

/// Gives each device task that no host call leads to an inferred edge from the call with its `connection_id`, or in
/// Kineto's traces its `correlation`.
/// Kernels launched directly have no flow start, but keep that id. `mark` is where the file began.
void linkByConnectionId(std::span<const LaneId> hostLanes, std::span<const LaneId> deviceLanes, const BuilderMark& mark,
                        TraceBuilder& builder, Diagnostics& diagnostics);

} // namespace npuscope::chrome
