#pragma once

#include "core/analysis/critical_path/schedule.h"

namespace npuscope::analysis {

/// Changes to a run, whose effect a replay predicts.
struct WhatIf {
    /// What to multiply the durations of each name by. A host call takes the calls inside it along.
    std::map<std::string, double> factors;
    /// Starts each task on a device as soon as it is ready. Gaps on the host stay: they are work that was not traced.
    bool removesDelay = false;

    static constexpr double largestFactor = 1000;

    /// Reads "NAME=FACTOR".
    Result<> addFactor(std::string_view text);
    /// "softmax × 0.5, no scheduling delay"
    std::string describe() const;
};

/// A run played again: each lane keeps its order, and each task the delay that it had after it became ready.
struct Replay {
    /// From the scope's own start.
    Ticks span = 0;
    /// By task. Only those of the scope are set.
    PodVector<TimeRange> times;
};

/// Fails for a name that no task of the scope has, and for a run with no times.
Result<Replay> replay(const Scope& scope, const Schedule& schedule, const WhatIf& whatIf);

/// The span of a replay with no scheduling delay.
Ticks spanWithoutDelay(const Schedule& schedule);

/// What the run would save if all kernels of one name took a tenth less.
struct PredictedSaving {
    StringId name{};
    TaskId longest{};
    Ticks longestLength = -1;
    Ticks total = 0;
    /// A tenth of their time with no slack.
    Ticks atMost = 0;
    /// Empty where the run is too large to replay for every name.
    std::optional<Ticks> saving;
};

/// By falling saving. `slack` is that of the segments.
std::vector<PredictedSaving> rankSavings(const Schedule& schedule, std::span<const Ticks> slack, std::size_t nameCount,
                                         const JobContext& job = {});

/// The scope's lanes and edges at the replay's times, in a group that says it is a prediction.
DocumentPtr predictedDocument(const Scope& scope, const Replay& replay);

} // namespace npuscope::analysis
