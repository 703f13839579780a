#pragma once

#include "core/model/diagnostics.h"
#include "core/model/trace_builder.h"

namespace npuscope {

/// Gives each task on the streams and planes since `mark` its category, and adds the kernels to the kernel table.
/// Tables of operators must have been joined, since an operator record is the best evidence of a kernel.
void classifyStreamTasks(TraceBuilder& builder, const BuilderMark& mark, Diagnostics& diagnostics);

} // namespace npuscope
