#pragma once

#include "core/analysis/costs/cost_view.h"

/// The document must be a kernel.
namespace npuscope {

/// Each pipe's busy share, and its part of the critical path.
CostView pipeLoadView(const DocumentPtr& document, const JobContext& job);
/// Why each instruction waited, and how far it sits below its curve's peak.
CostView waitView(const DocumentPtr& document, const JobContext& job);
/// The same for the instructions of the critical path.
CostView criticalPathView(const DocumentPtr& document, const JobContext& job);
CostView bufferView(const DocumentPtr& document, const JobContext& job);

} // namespace npuscope
