#pragma once

#include "core/model/diagnostics.h"
#include "core/model/trace_builder.h"

namespace npuscope::pypto {

/// Adds an instant inside its task for each handshake that the tasks of `lanes` list in their "syncEvents" attribute.
/// Times there are ticks, or microseconds in a trace that counts nanoseconds.
void addSyncEvents(std::span<const LaneId> lanes, bool isInMicroseconds, TraceBuilder& builder,
                   Diagnostics& diagnostics);

} // namespace npuscope::pypto
