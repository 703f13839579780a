#pragma once

#include "core/analysis/costs/cost_view.h"
#include "core/cost_model/lower_bound.h"

namespace npuscope {

/// The runs of one operator on one set of shapes, whose bound is the same.
struct OperatorGroup {
    LowerBound bound;
    /// The slowest comes first.
    std::vector<TaskId> tasks;
    double totalUs = 0;

    double aboveUs() const { return totalUs - bound.microseconds() * static_cast<double>(tasks.size()); }
};

struct OperatorRanking {
    /// Owns the bounds' text.
    DocumentPtr document;
    /// By falling time above the bound.
    std::vector<OperatorGroup> groups;
    std::string caption;
};

/// Over the device tasks whose bound applies. Incomplete if cancelled.
std::shared_ptr<const OperatorRanking> rankOperators(const DocumentPtr& document, const JobContext& job);

/// A row for each group.
CostView operatorRankingView(const DocumentPtr& document, const JobContext& job);
/// A row for each task, with all three terms.
CostView operatorBoundView(const DocumentPtr& document, const JobContext& job);

/// An operator's place under the roofline, for one core.
struct RooflinePoint {
    double operationsPerByteLoaded;
    double operationsPerCycle;
    bool usesCube;
    TaskId slowest;
};

/// The groups whose arithmetic is known.
std::vector<RooflinePoint> rooflineOf(const OperatorRanking& ranking);

} // namespace npuscope
