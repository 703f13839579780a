#pragma once

#include "core/analysis/critical_path/launch_latency.h"
#include "core/analysis/run/scope.h"

#include <tsl/robin_map.h>

#include <bit>

namespace npuscope::analysis {

enum class SegmentKind : std::uint32_t {
    Core,
    /// One of the bars of a task that ran on several cores.
    SplitCore,
    /// A kernel anywhere else.
    Kernel,
    /// Communication, a copy, or a task of unknown type.
    Transfer,
    DeviceWait,
    /// A signal or any other bookkeeping on a device.
    Control,
    Host,
    /// A host call that blocks: its start, and what follows its release.
    HostWait,
    /// The self time of a step marker, another annotation or a Python frame.
    Untraced,
    /// It has no part in the work of the devices, so it cannot hold the end of a replay: a polling thread, or the task
    /// that stops the profiler.
    Background,
    /// It takes no time and only joins others: an untimed node, or the moment at which all ranks have arrived.
    Joint,
    /// A joint with a time of its own: the start of one launch of a program on the cores.
    LaunchStart,
    /// Not in the scope. No finished schedule has one.
    Absent,
};

/// A stretch in which one task runs and waits for nothing. Most tasks are one segment. A wait is its arrival and what
/// follows its release, and a host call is cut wherever another starts or ends inside it.
struct Segment {
    Ticks start = 0;
    Ticks end = 0;
    /// None for a joint that is no node of the trace.
    TaskId task = noId<TaskId>;
    StringId name : 28 {};
    SegmentKind kind : 4 = SegmentKind::Absent;

    Ticks length() const { return end - start; }
    bool isOnCore() const { return kind <= SegmentKind::SplitCore; }
    bool isOnDevice() const { return kind <= SegmentKind::Control; }
    bool isOnHost() const { return kind >= SegmentKind::Host && kind <= SegmentKind::Untraced; }
    bool isJoint() const { return kind == SegmentKind::Joint || kind == SegmentKind::LaunchStart; }
    /// Whether the run lasts until it has ended.
    bool isForeground() const { return kind < SegmentKind::Background; }
};

enum class Reason : std::uint32_t { Lane, Dependency, Signal, Launch };

/// An earlier segment that a segment waits for.
struct Input {
    std::uint32_t segment : 29;
    Reason reason : 2;
    std::uint32_t isInferred : 1;
};

/// The run as segments, each after all that it waits for. Paths, slack, idle causes and replays are passes over it.
struct Schedule {
    struct SplitTask {
        /// From its earliest start to its latest end.
        TimeRange range;
        std::uint32_t firstSegment;
    };

    /// A task with no segment: a call inside a wait, a part of a collective, or a label on a stream. In a replay, its
    /// start and its end each keep their position relative to a task that has segments. An anchor may be `noId`.
    struct AnchoredTask {
        TaskId task;
        TaskId startAnchor;
        TaskId endAnchor;
    };

    static constexpr Ticks largeMargin = UINT32_MAX;

    TimeRange span;
    /// The end of the last foreground segment.
    Ticks foregroundEnd = 0;
    PodVector<Segment> segments;
    /// Where each segment's inputs begin, and then where the last one's end.
    PodVector<std::uint32_t> offsets;
    PodVector<Input> inputs;
    /// For each input, how much later it could have ended without delaying its segment, up to `largeMargin`. Empty
    /// where all inputs of a segment have the same latency, as on cores.
    PodVector<std::uint32_t> margins;
    PodVector<AnchoredTask> anchoredTasks;
    /// One for each of the scope's devices.
    std::vector<LaunchLatency> launchLatencies;
    /// By each of its bars.
    tsl::robin_map<TaskId, SplitTask> splitTasks;
    /// How far back the furthest input of any segment lies.
    std::size_t reach = 0;

    std::span<const Input> inputsOf(std::size_t segment) const {
        return {inputs.data() + offsets[segment], inputs.data() + offsets[segment + 1]};
    }
    /// When an input let `segment` go. That is before the input's end where a kernel starts during its launch call.
    Ticks releaseOf(Input input, const Segment& segment) const {
        return std::min(segments[input.segment].end, segment.start);
    }
    /// The same, but corrected for the input's own latency, so that the inputs of a segment compare. `input` must be an
    /// element of `inputs`.
    Ticks constraintOf(const Input& input, const Segment& segment) const {
        if (margins.empty())
            return releaseOf(input, segment);
        const Ticks margin = margins[&input - inputs.data()];
        return margin < largeMargin ? segment.start - margin
                                    : std::min(segment.start - margin, releaseOf(input, segment));
    }
    /// When the last input let the segment go, or else the start of the span.
    Ticks readyAt(std::size_t segment) const {
        Ticks ready = span.start;
        for (const Input input : inputsOf(segment))
            ready = std::max(ready, releaseOf(input, segments[segment]));
        return ready;
    }
};

/// A value for each segment, in a pass that only ever reads those of a segment's inputs. It forgets the older ones.
template <class T>
class RecentValues {
public:
    explicit RecentValues(const Schedule& schedule)
        : m_mask(std::bit_ceil(schedule.reach + 1) - 1), m_values(std::min(m_mask + 1, schedule.segments.size())) {}

    T& operator[](std::size_t segment) { return m_values[segment & m_mask]; }

private:
    std::size_t m_mask;
    PodVector<T> m_values;
};

/// Edges that point back in time or close a cycle are left out. Empty if cancelled.
/// `meanwhile` runs beside the part of the work that can use only one core.
Schedule buildSchedule(const Scope& scope, const JobContext& job = {}, const std::function<void()>& meanwhile = {});

} // namespace npuscope::analysis
