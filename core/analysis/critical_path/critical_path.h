#pragma once

#include "core/analysis/critical_path/schedule.h"

namespace npuscope::analysis {

/// A task on a path, with the wait before it.
struct PathStep {
    TaskId task;
    StringId name;
    /// When it ran. For a task on several cores, from the first start to the last end.
    TimeRange range;
    Ticks stall = 0;
    /// The part of its range that no earlier step covers.
    Ticks compute = 0;
    /// What it waited for; empty for the first step, and for the first of each launch of a program.
    std::optional<Reason> reason;
    bool isInferred = false;
    SegmentKind kind = SegmentKind::Absent;
};

struct Path {
    struct Name {
        StringId name;
        std::uint64_t tasks = 0;
        Ticks time = 0;
        TaskId longest{};
        Ticks longestTime = -1;
    };

    /// A host call comes again each time that a call inside it returns.
    PodVector<PathStep> steps;
    std::uint64_t tasks = 0;
    /// These four sum to the path's length. Only tasks of a busy category compute.
    Ticks compute = 0;
    Ticks dataWait = 0;
    Ticks coreWait = 0;
    Ticks frontGap = 0;
    /// The part of `compute` that is not on the host.
    Ticks deviceTime = 0;
    /// The part of `coreWait` in which a host thread is in no traced call.
    Ticks untracedTime = 0;
    /// The part of `dataWait` in which a host call blocks on nothing that the scope has.
    Ticks unexplainedWait = 0;
    /// The part of `frontGap` that lies between two launches of a program.
    Ticks betweenLaunches = 0;
    std::uint64_t inferredEdges = 0;
    /// The length up to the last inferred edge: what would be off the path if the guesses were wrong.
    Ticks restsOnInference = 0;
    /// Of the tasks that compute, by falling time.
    std::vector<Name> names;

    /// Traced work and untraced time.
    Ticks hostTime() const { return compute - deviceTime + untracedTime; }
    Ticks length() const { return compute + dataWait + coreWait + frontGap; }
};

/// Back from the last task to end, always to what let it go. Its length is the span.
Path observedPath(const Schedule& schedule);

/// The longest chain of work with no delays and as many cores as it could use. Streams and threads keep their order.
Path staticPath(const Schedule& schedule);

/// For each segment, how much later it could end without lengthening the run.
PodVector<Ticks> slackOfSegments(const Schedule& schedule);

constexpr Ticks noSlack = INT64_MAX;

/// The least slack of each task's segments; `noSlack` for a task that has none in the schedule.
PodVector<Ticks> slackOfTasks(const Schedule& schedule, std::span<const Ticks> ofSegments, std::size_t taskCount);

} // namespace npuscope::analysis
