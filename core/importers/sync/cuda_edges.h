#pragma once

#include "core/model/diagnostics.h"
#include "core/model/trace_builder.h"

namespace npuscope {

/// Joins Kineto's waits on CUDA events, added since `mark`, to what they waited for. A record is no task on its stream,
/// so the edge starts at the last task launched on that stream before it, or else at the host's call.
void linkCudaSyncs(const BuilderMark& mark, TraceBuilder& builder, Diagnostics& diagnostics);

} // namespace npuscope
