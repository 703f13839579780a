#pragma once

#include "core/compute_graph/open_graph.h"
#include "core/model/diagnostics.h"
#include "core/model/trace_builder.h"

namespace npuscope::ge {

/// Makes a lane of each stream, with each node a bar of one step at its depth. A node on no stream is untimed.
void layOutInSteps(OpenGraph& open, TraceBuilder& builder);

/// Gives each of the builder's device tasks the node of its name. A node that has no task becomes an untimed one.
void joinProfile(OpenGraph& open, TraceBuilder& builder, Diagnostics& diagnostics);

} // namespace npuscope::ge
