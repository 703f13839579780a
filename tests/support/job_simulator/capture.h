#pragma once

#include "tests/support/job_simulator/simulation.h"

#include <filesystem>

namespace npuscope::simulator {

/// The errors of one rank's clocks against true time.
struct ClockErrors {
    Nanoseconds hostOffset = 0;
    /// Against the host's clock.
    Nanoseconds deviceOffset = 0;
    /// Nanoseconds gained in each nanosecond.
    double deviceDrift = 0;
    /// Kineto writes times relative to a base time, which is this much before the job.
    Nanoseconds baseTimeAge = 0;
};

/// The ways in which captures of the same run differ. None changes the run.
struct CaptureQuirks {
    /// Ascend: each synchronize contains a `Runtime@` call and a zero-length call.
    bool hasNestedCalls = false;
    /// Ascend: "EVENT WAIT" for "EVENT_WAIT", as from CANN 9.2.
    bool hasSpacesInTaskNames = false;
    /// Ascend: `event_id`. Kineto: `cuda_sync` events.
    bool hasEventIds = false;
    /// Without them, only `connection_id` or `correlation` links a task to its launch.
    bool hasLaunchFlows = true;
    bool hasStepMarkers = true;
    bool hasPythonFrames = false;
    /// Kineto: `gpu_user_annotation` ranges.
    bool hasStreamAnnotations = false;
    /// Ascend: a PROFILING_DISABLE task after the last step.
    bool hasProfilingDisable = false;
    /// By rank. A rank with no element has exact clocks.
    std::vector<ClockErrors> clockErrors;
};

CaptureQuirks generateQuirks(std::size_t rankCount, std::uint64_t seed);

/// Writes each rank into `directory`, as the profiler of `job.platform` does. Throws if a write fails.
void writeCapture(const Job& job, const std::vector<RankTimeline>& timelines, const CaptureQuirks& quirks,
                  const std::filesystem::path& directory);

} // namespace npuscope::simulator
