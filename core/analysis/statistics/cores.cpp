#include "core/analysis/statistics/cores.h"

#include <cmath>

namespace npuscope::analysis {
namespace {

constexpr std::size_t readyBins = 200;
constexpr Ticks notRecorded = INT64_MIN;

/// Counts how many ranges cover each of some equal bins, on average, in constant time for each range.
class Coverage {
public:
    explicit Coverage(TimeRange span) : m_span(span), m_steps(readyBins + 2) {}

    void add(TimeRange range) {
        step(range.start, 1);
        step(range.end, -1);
    }
    std::vector<double> means() const {
        std::vector<double> means(readyBins);
        double level = 0;
        for (std::size_t bin = 0; bin < readyBins; ++bin)
            means[bin] = std::max(0.0, std::round((level += m_steps[bin]) * 1000) / 1000);
        return means;
    }

private:
    void step(Ticks time, double by) {
        const double place = static_cast<double>(time - m_span.start) * m_binsPerTick;
        const auto bin = static_cast<std::size_t>(place);
        const double missed = place - static_cast<double>(bin);
        m_steps[bin] += by * (1 - missed);
        m_steps[bin + 1] += by * missed;
    }

    TimeRange m_span;
    double m_binsPerTick = readyBins / static_cast<double>(std::max<Ticks>(1, m_span.length()));
    std::vector<double> m_steps;
};

/// The scheduler's time for each task, as the file has it, before any offset. Empty if it has none.
PodVector<Ticks> schedulerTimes(const Scope& scope, std::string_view tickKey, std::string_view microsecondKey) {
    PodVector<Ticks> times;
    const auto set = [&](TaskId task, std::optional<Ticks> time) {
        if (times.empty())
            times = PodVector<Ticks>(scope.trace().taskCount(), notRecorded);
        if (time && *time > 0 && *time <= largestScaledDecimal)
            times[indexOf(task)] = *time;
    };
    // Parts of differing rates were brought to one clock, and these attributes were not.
    if (scope.document()->hasClockBuiltIn)
        return times;
    scope.forEachValue(tickKey, [&](TaskId task, const Value& tick) { set(task, toInteger(tick)); });
    scope.forEachValue(microsecondKey,
                       [&](TaskId task, const Value& time) { set(task, parseScaledDecimal(toText(time), 3)); });
    return times;
}

std::optional<CoreUse::Dispatching> measureDispatching(const Scope& scope, std::span<const LaneId> cores,
                                                       const Readiness& readiness, std::span<const Ticks> dispatches,
                                                       std::span<const Ticks> finishes) {
    CoreUse::Dispatching result;
    std::vector<TimeSet> undispatched;
    std::vector<TimeSet> idle;
    for (const LaneId core : cores) {
        const auto& parts = scope.document()->parts;
        const Ticks shift = parts.empty() ? 0 : parts[scope.partOf(core)].shift;
        std::vector<TimeRange> waits;
        TimeSet busy;
        Ticks free = scope.span().start;
        scope.forEachTaskInOrder(core, [&](TaskId id, const Task& task, TimeRange range) {
            busy.add(range);
            const Ticks previousEnd = std::exchange(free, std::max(free, range.end));
            if (dispatches[indexOf(id)] == notRecorded)
                return;
            const Ticks dispatch = dispatches[indexOf(id)] + shift;
            ++result.tasks;
            result.head = addSaturated(result.head, std::max<Ticks>(0, task.start - std::max(dispatch, previousEnd)));
            if (!finishes.empty() && finishes[indexOf(id)] != notRecorded)
                result.tail = addSaturated(result.tail, finishes[indexOf(id)] + shift - task.end);
            // With no timed producer, a task is ready when it is dispatched.
            if (const auto ready = readiness.of(id); ready > scope.span().start)
                waits.push_back({*ready, dispatch});
        });
        undispatched.push_back(TimeSet::of(std::move(waits)));
        idle.push_back(busy.gapsIn(scope.span()));
    }
    result.overhead = TimeSet::unionOf(std::move(undispatched)).intersected(TimeSet::unionOf(std::move(idle))).length();
    return result.tasks > 0 ? std::optional(result) : std::nullopt;
}

CoreUse measureKind(const Scope& scope, LaneKind kind, std::span<const LaneId> cores, const Readiness& readiness) {
    CoreUse use{kind, cores.size()};
    Coverage ready(scope.span());
    double squares = 0;
    for (const LaneId core : cores) {
        Ticks busy = 0;
        scope.forEachTask(core, [&](TaskId id, const Task& task, TimeRange range) {
            if (!isBusy(task.category))
                return;
            ++use.tasks;
            busy = addSaturated(busy, range.length());
            if (const auto time = readiness.of(id); time && *time < range.start)
                ready.add({*time, range.start});
        });
        use.busy = addSaturated(use.busy, busy);
        squares += static_cast<double>(busy) * static_cast<double>(busy);
        if (busy >= use.busiest) {
            use.busiest = busy;
            use.busiestCore = core;
        }
    }
    const auto count = static_cast<double>(cores.size());
    const double mean = static_cast<double>(use.busy) / count;
    if (scope.span().length() > 0)
        use.utilisation = mean / static_cast<double>(scope.span().length());
    if (mean > 0)
        use.balance = std::max(0.0, 1 - std::sqrt(std::max(0.0, squares / count - mean * mean)) / mean);
    if (readiness.isKnownAnywhere())
        use.readyTasks = ready.means();
    return use;
}

} // namespace

std::vector<CoreUse> measureCores(const Scope& scope, const Readiness& readiness) {
    if (scope.lanesWhere(isCore).empty())
        return {};
    const PodVector<Ticks> dispatches = schedulerTimes(scope, "dispatch_tick", "dispatch_time_us");
    const PodVector<Ticks> finishes = schedulerTimes(scope, "finish_tick", "finish_time_us");
    std::vector<CoreUse> uses;
    for (const LaneKind kind : {LaneKind::Cube, LaneKind::Vector, LaneKind::MixedCore}) {
        std::vector<LaneId> cores = scope.lanesWhere(isCore);
        std::erase_if(cores, [&](LaneId lane) { return scope.kindOf(lane) != kind; });
        if (cores.empty())
            continue;
        uses.push_back(measureKind(scope, kind, cores, readiness));
        if (!dispatches.empty())
            uses.back().dispatching = measureDispatching(scope, cores, readiness, dispatches, finishes);
    }
    return uses;
}

} // namespace npuscope::analysis
