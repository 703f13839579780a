#pragma once

#include "core/analysis/statistics/kernels.h"
#include "core/model/time_format.h"

namespace npuscope::analysis {

/// One side of a comparison.
struct ComparedRun {
    Scope scope;
    KernelIndex kernels;
    /// From the first kernel or collective to the last.
    TimeRange work;
    /// The longest span among the groups of parts that share a clock, so that it rests on no assumed offset.
    Ticks span;

    /// Fails for a run that has no times or no tasks.
    static Result<std::shared_ptr<const ComparedRun>> of(Scope scope, const JobContext& job = {});

    const Clock& clock() const { return scope.trace().clock(); }
    bool isComplete() const { return scope.document()->diagnostics.isComplete(); }
    /// False if its start times are unusable, which leaves only the kernels' durations.
    bool hasSpan() const { return !scope.document()->diagnostics.has(Impact::UnusableStartTimes); }
    std::int64_t spanNs() const { return clock().toNanoseconds(span); }
};

using ComparedRunPtr = std::shared_ptr<const ComparedRun>;

enum class Match { ByHand, Hash, Name, Type, TypeAndShape, Guess, OnlyBefore, OnlyAfter };

struct KernelPair {
    std::optional<KernelGroup> before;
    std::optional<KernelGroup> after;
    Match match;
    /// A missing side counts as no time.
    std::int64_t changeNs = 0;
};

/// The titles of two kernels that the user says are the same. An empty one keeps the other unpaired.
using HandPair = std::pair<std::string, std::string>;

struct Comparison {
    ComparedRunPtr before;
    ComparedRunPtr after;
    KernelGrouping grouping;
    /// The largest change first, whichever way it goes.
    std::vector<KernelPair> pairs;

    /// How much longer the second span is, as a share of the first. Empty if that is zero, or a run has no span.
    std::optional<double> spanChange() const;
    bool isSlowerByMoreThan(double percent) const;
    /// A few sentences on the spans, the kernel times and what could not be matched.
    std::string describe() const;
    /// The limitations of both runs, as whole sentences.
    std::vector<std::string> describeLimitations() const;
    /// Why the spans of two complete runs would not measure the same thing, as whole sentences. Empty if they do.
    std::vector<std::string> findMismatches() const;
};

/// Fails if a pair names a kernel that its run lacks, or one that is paired already.
Result<std::shared_ptr<const Comparison>> compareRuns(const ComparedRunPtr& before, const ComparedRunPtr& after,
                                                      KernelGrouping grouping, std::span<const HandPair> byHand);

/// The runs may have different clocks, so its ticks are nanoseconds: show it with a default `TimeFormat`.
Table comparisonTable(const std::shared_ptr<const Comparison>& comparison);

} // namespace npuscope::analysis
