#pragma once

#include "core/analysis/critical_path/schedule.h"

namespace npuscope::analysis {

/// The values of `Schedule::margins`; empty for a scope with no streams.
///
/// A task on a stream starts some latency after each of its inputs, and the latencies differ: about a microsecond after
/// the task before it, and ten or more after its launch, plus the offset between the clocks. Only the latency of the
/// input that came last was observed. The others are taken to be typical of the device.
PodVector<std::uint32_t> estimateInputMargins(const Scope& scope, const Schedule& schedule);

} // namespace npuscope::analysis
