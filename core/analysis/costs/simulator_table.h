#pragma once

#include "core/analysis/costs/cost_view.h"

namespace npuscope {

/// Each program address with its operands, its simulated cycles and the model's ideal cost. Moves and computation come
/// first. The document must have `SimulatedInstructions`.
CostView simulatorView(const DocumentPtr& document, const JobContext& job);

} // namespace npuscope
