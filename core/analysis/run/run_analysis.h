#pragma once

#include "core/analysis/critical_path/critical_path.h"
#include "core/analysis/critical_path/replay.h"
#include "core/analysis/overlap/stragglers.h"
#include "core/analysis/statistics/cores.h"
#include "core/analysis/statistics/kernels.h"

namespace npuscope::analysis {

/// Where the time of one scope went. For a trace that has only an order, all but the static path is empty.
/// For one with unusable start times, all but the kernels is.
struct RunAnalysis {
    Scope scope;

    std::vector<CoreUse> cores;
    Readiness readiness;
    Idle idle;

    Path observed;
    Path longestChain;
    /// By task; `noSlack` for one out of the scope.
    PodVector<Ticks> slack;
    /// Whether anything but the order of each lane is known.
    bool hasEdges = false;

    std::vector<Overlap> overlap;
    std::vector<CollectiveCost> collectives;

    std::vector<Straggler> stragglers;
    std::optional<KernelIndex> kernelIndex;
    /// By grouping. Empty where it would say no more than the names do.
    std::array<std::vector<KernelGroup>, 3> kernels;

    /// These two are predictions.
    Ticks spanWithoutDelay = 0;
    std::vector<PredictedSaving> gains;

    const Trace& trace() const { return scope.trace(); }
    Ticks span() const { return scope.span().length(); }
    const std::vector<KernelGroup>& kernelsBy(KernelGrouping grouping) const {
        return kernels[std::to_underlying(grouping)];
    }
};

using RunAnalysisPtr = std::shared_ptr<const RunAnalysis>;

/// Runs every analysis, on all cores. The overlap is also given for each of `steps`. Null if cancelled.
RunAnalysisPtr analyseRun(Scope scope, std::span<const Step> steps = {}, const JobContext& job = {});

} // namespace npuscope::analysis
