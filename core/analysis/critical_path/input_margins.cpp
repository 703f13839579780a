#include "core/analysis/critical_path/input_margins.h"

namespace npuscope::analysis {
namespace {

constexpr std::size_t maxSampleCount = 200'000;
/// Launches that found their stream idle have latencies within this of the shortest.
constexpr std::int64_t launchLatencySpreadNs = 50'000;
/// Tasks that were queued follow each other within this.
constexpr std::int64_t maxSampledGapNs = 20'000;
/// A minimum launch latency from 0 to this needs no offset between the clocks to explain it.
constexpr std::int64_t typicalLaunchLatencyNs = 15'000;

/// The time from the end of each kind of input to the start of a segment; for a launch, less `LaunchLatency`.
struct Latencies {
    Ticks lane = 0;
    Ticks launch = 0;
};

Ticks findMedian(std::vector<Ticks> values) {
    if (values.empty())
        return 0;
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::ranges::nth_element(values, middle);
    return *middle;
}

Latencies findTypicalLatencies(std::span<const Latencies> samples, const Clock& clock) {
    const Ticks spread = clock.fromNanoseconds(launchLatencySpreadNs);
    const Ticks minLaunch = samples.empty() ? 0 : std::ranges::min(samples, {}, &Latencies::launch).launch;
    const bool wasEverIdle = minLaunch <= clock.fromNanoseconds(maxClockSkewNs);
    std::vector<Ticks> values;
    for (const Latencies& sample : samples)
        if (sample.launch > (wasEverIdle ? minLaunch + 2 * spread : 0) &&
            sample.lane <= clock.fromNanoseconds(maxSampledGapNs))
            values.push_back(sample.lane);
    const Ticks lane = findMedian(std::exchange(values, {}));
    for (const Latencies& sample : samples)
        if (wasEverIdle && sample.launch <= minLaunch + spread && sample.lane > 2 * lane + spread / 50)
            values.push_back(sample.launch);
    return {lane, findMedian(std::move(values))};
}

class MarginEstimator {
public:
    MarginEstimator(const Scope& scope, const Schedule& schedule) : m_scope(scope), m_schedule(schedule) {
        std::vector<std::vector<Latencies>> samples(scope.devices().size() + scope.partCount());
        const std::size_t stride = schedule.segments.size() / maxSampleCount + 1;
        for (std::size_t index = 0; index < schedule.segments.size(); index += stride) {
            const auto inputs = schedule.inputsOf(index);
            const auto launch = std::ranges::find_if(inputs, [this](Input input) { return isHostLaunch(input); });
            const auto group = launch == inputs.end() ? std::nullopt : findGroup(schedule.segments[index]);
            if (group)
                samples[*group].push_back(
                    {inputs.front().reason == Reason::Lane ? measureGap(inputs.front(), index) : INT64_MAX / 4,
                     measureGap(*launch, index) - findMinLatency(*group, index)});
        }
        for (const std::vector<Latencies>& ofGroup : samples)
            m_typical.push_back(findTypicalLatencies(ofGroup, scope.trace().clock()));
    }

    void addMargins(std::size_t index, PodVector<std::uint32_t>& margins) const {
        const Segment& segment = m_schedule.segments[index];
        const auto inputs = m_schedule.inputsOf(index);
        const auto add = [&](Ticks margin) { margins.push_back(std::clamp<Ticks>(margin, 0, Schedule::largeMargin)); };
        const auto group = inputs.size() > 1 ? findGroup(segment) : std::nullopt;
        if (!group) {
            const Ticks ready = m_schedule.readyAt(index);
            for (const Input input : inputs)
                add(ready - m_schedule.releaseOf(input, segment));
            return;
        }
        const auto release = segment.kind == SegmentKind::HostWait ? findHostRelease(index) : std::nullopt;
        const auto measureExcess = [&](Input input) {
            if (release)
                return *release - findEndOnHostClock(input);
            const Ticks gap = measureGap(input, index);
            if (isHostLaunch(input))
                return gap - findMinLatency(*group, index) - m_typical[*group].launch;
            const bool followsOtherTask =
                input.reason == Reason::Lane && m_schedule.segments[input.segment].task != segment.task;
            return followsOtherTask && segment.isOnDevice() ? gap - m_typical[*group].lane : gap;
        };
        const Input* const binding = &*std::ranges::min_element(inputs, {}, measureExcess);
        for (const Input& input : inputs)
            add(&input == binding ? 0 : measureExcess(input));
    }

private:
    bool isHostLaunch(Input input) const {
        return input.reason == Reason::Launch && m_schedule.segments[input.segment].isOnHost();
    }

    Ticks measureGap(Input input, std::size_t index) const {
        return m_schedule.segments[index].start - m_schedule.segments[input.segment].end;
    }

    Ticks findEndOnHostClock(Input input) const {
        const Segment& source = m_schedule.segments[input.segment];
        const auto device = source.isOnDevice() ? findGroup(source) : std::nullopt;
        const Ticks latency = device ? findMinLatency(*device, input.segment) : 0;
        const Ticks maxLatency = m_scope.trace().clock().fromNanoseconds(typicalLaunchLatencyNs);
        return source.end - (latency - std::clamp<Ticks>(latency, 0, maxLatency));
    }

    /// When the last input released a blocked call, on the host's clock. Empty if no input is on a device.
    std::optional<Ticks> findHostRelease(std::size_t index) const {
        const auto inputs = m_schedule.inputsOf(index);
        if (std::ranges::none_of(inputs,
                                 [this](Input input) { return m_schedule.segments[input.segment].isOnDevice(); }))
            return std::nullopt;
        const auto ends = inputs | std::views::transform([this](Input input) { return findEndOnHostClock(input); });
        return std::min(std::ranges::max(ends), m_schedule.segments[index].end);
    }

    Ticks findMinLatency(std::size_t group, std::size_t index) const {
        const auto& latencies = m_schedule.launchLatencies;
        return group < latencies.size() ? latencies[group].minAt(m_schedule.segments[index].start) : 0;
    }

    /// Each device has its own latencies, and so has the task queue of each host. Empty for a core, pipe or joint.
    std::optional<std::size_t> findGroup(const Segment& segment) const {
        if (segment.isJoint())
            return std::nullopt;
        const LaneId lane = *m_scope.trace().laneOf(segment.task);
        if (!isOnDevice(m_scope.kindOf(lane)))
            return m_scope.devices().size() + m_scope.partOf(lane);
        return m_scope.findDevice(lane);
    }

    const Scope& m_scope;
    const Schedule& m_schedule;
    std::vector<Latencies> m_typical;
};

} // namespace

PodVector<std::uint32_t> estimateInputMargins(const Scope& scope, const Schedule& schedule) {
    PodVector<std::uint32_t> margins;
    if (scope.devices().empty() || !scope.isTimed())
        return margins;
    const MarginEstimator estimator(scope, schedule);
    margins.reserve(schedule.inputs.size());
    for (std::size_t index = 0; index < schedule.segments.size(); ++index)
        estimator.addMargins(index, margins);
    return margins;
}

} // namespace npuscope::analysis
