#pragma once

#include "core/analysis/run/run_analysis.h"
#include "core/model/time_format.h"

namespace npuscope::analysis {

enum class Topic { Cores, Idle, CriticalPath, Overlap, Kernels, WhatIf };

/// One thing to try, with the numbers behind it.
struct Advice {
    /// A few words: "Scheduling delay".
    std::string title;
    std::string text;
    /// The time that it is about, for one device.
    Ticks impact = 0;
    Topic topic = Topic::Kernels;

    /// Where to look on the timeline.
    std::optional<TaskId> task;
    std::optional<TimeRange> range;
    /// The tasks that it speaks of, if it has many. It may be slow, and owns what it reads.
    std::function<std::vector<TaskId>()> tasks;
};

/// A length of time in its parts.
struct Breakdown {
    enum class Kind { Work, Communication, DataWait, LaneWait, Free };
    struct Part {
        std::string name;
        Kind kind;
        Ticks time;
    };

    std::string title;
    std::vector<Part> parts;
};

struct Summary {
    std::string headline;
    /// What the inputs could not tell. May be empty.
    std::string caveat;
    /// By falling time at stake.
    std::vector<Advice> advice;
    /// Each device's window; with none, the critical path.
    std::vector<Breakdown> chart;
};

Summary summariseRun(const RunAnalysisPtr& run, const TimeFormat& format);

/// "Prediction, not a measurement: with softmax × 0.5, ..."
std::string describePrediction(const Scope& scope, const WhatIf& changes, Ticks predictedSpan,
                               const TimeFormat& format);

/// "42%", with a decimal below ten. Empty if `whole` is zero.
std::string percentOf(Ticks part, Ticks whole);

/// "cube", "vector" or "mixed"
std::string_view coreWord(LaneKind kind);

/// The task of each step.
std::vector<TaskId> tasksOn(const Path& path);

} // namespace npuscope::analysis
