#pragma once

#include "core/model/trace_builder.h"

namespace npuscope::ascend {

/// A captured graph runs on streams of its own, between a MODEL_EXECUTE task and the wait that follows it. Adds
/// inferred edges from the one to the first task on each of those streams, and from their last tasks to the other.
/// Lists the replays that have no tasks in `TraceMetadata::uncapturedGraphWaits`. Tasks must have their categories.
void linkGraphReplays(TraceBuilder& builder, const BuilderMark& mark);

} // namespace npuscope::ascend
