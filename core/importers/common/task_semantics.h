#pragma once

#include "core/model/diagnostics.h"
#include "core/model/trace_builder.h"

namespace npuscope {

/// The last step of reading one part, whatever its format: gives the lanes since `mark` their devices and their tasks
/// their categories, fills the kernel table, and links the replays of graphs.
void interpretTasks(TraceBuilder& builder, const BuilderMark& mark, std::uint32_t part, Diagnostics& diagnostics);

} // namespace npuscope
