#pragma once

#include "core/analysis/critical_path/schedule.h"
#include "core/analysis/overlap/overlap.h"

namespace npuscope::analysis {

/// When each task could have started, had its lane been free.
class Readiness {
public:
    Readiness() = default;
    Readiness(const Scope& scope, const Schedule& schedule);

    /// Empty where no edge tells, and for a task out of the scope.
    std::optional<Ticks> of(TaskId task) const {
        return m_times[indexOf(task)] == unknown ? std::nullopt : std::optional(m_times[indexOf(task)]);
    }
    bool isKnownAnywhere() const { return m_isKnownAnywhere; }

private:
    static constexpr Ticks unknown = INT64_MIN;

    PodVector<Ticks> m_times;
    bool m_isKnownAnywhere = false;
};

/// Idle time by cause. The last three sum to the first.
struct IdleSplit {
    Ticks total = 0;
    /// The next task was not ready. On a stream that includes waiting for the host to launch it.
    Ticks predecessor = 0;
    /// It was ready, and had not started. Negative where it started before it was ready.
    Ticks schedule = 0;
    Ticks unknown = 0;

    static IdleSplit of(TimeRange gap, std::optional<Ticks> ready);
    IdleSplit& operator+=(const IdleSplit& other);
    bool isKnown() const { return total == 0 || unknown < total; }
};

struct Gap {
    TimeRange range;
    IdleSplit split;
    /// None for a gap that the scope ends.
    TaskId next = noId<TaskId>;
    /// Set for a gap of a whole device, and not of one lane.
    std::optional<std::uint32_t> device;
    /// From the start of the last call that launched the next task to that task's start.
    std::optional<Ticks> launchDelay;
    /// The innermost host call that covers most of the gap.
    std::optional<TaskId> hostCall;
};

struct Idle {
    struct Row {
        std::string name;
        IdleSplit split;
        /// The task after its longest gap.
        std::optional<TaskId> afterLongest;
        Ticks longest = 0;
    };

    static constexpr std::size_t mostListedGaps = 1000;

    /// Over the cores or pipes, each from the start of the span to its last task; with none, over the devices.
    IdleSplit sum;
    /// Each core, pipe and device.
    std::vector<Row> rows;
    /// Longest first.
    std::vector<Gap> longestGaps;
    std::uint64_t gapCount = 0;
    /// Tasks that started before a dependency had ended.
    std::uint64_t earlyStarts = 0;
};

Idle findIdle(const Scope& scope, const Readiness& readiness, std::span<const DeviceTime> devices);

} // namespace npuscope::analysis
