#pragma once

#include "core/kernel/kernel.h"
#include "core/model/trace.h"

namespace npuscope {

/// Schedules a kernel over its pipes, in cycles. Record n is row n; rows behind a deadlock are untimed.
/// Deadlocks, unused flags and buffers that are used out of program order go to `diagnostics`.
Trace scheduleKernel(const KernelEstimate& priced, Diagnostics& diagnostics);

} // namespace npuscope
