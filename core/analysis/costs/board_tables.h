#pragma once

#include "core/analysis/costs/cost_view.h"

/// The document must have a `BoardProfile`.
namespace npuscope {

/// Each launch's duration, block count and busiest pipe.
CostView boardLaunchView(const DocumentPtr& document, const JobContext& job);
/// Each block's time against the mean of its kind, and each pipe's share of that block's own time.
CostView boardCoreView(const DocumentPtr& document, const JobContext& job);
/// Each block's mean move on each path to or from GM, priced on the model's curve.
CostView boardMoveView(const DocumentPtr& document, const JobContext& job);

} // namespace npuscope
