#pragma once

#include "core/model/diagnostics.h"
#include "core/model/trace_builder.h"

namespace npuscope {

/// Joins the event waits on the streams since `mark` to the records that released them, device by device.
///
/// The edge is stated where a graph dump numbers the event, or the host calls have an "event_id". Otherwise a wait that
/// blocked is taken to have been released by the record that ended just before it did, and any other gets no edge.
void linkEvents(const BuilderMark& mark, TraceBuilder& builder, Diagnostics& diagnostics);

} // namespace npuscope
