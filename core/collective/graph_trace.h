#pragma once

#include "core/collective/checked_log.h"
#include "core/model/trace_builder.h"

namespace npuscope::hccl {

/// Draws the shown graph into an empty builder: a group for each rank, a lane for each queue, and each node one step
/// long at the end of its longest path.
void buildTrace(const CheckedLog& log, TraceBuilder& builder);

} // namespace npuscope::hccl
