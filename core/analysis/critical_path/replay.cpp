#include "core/analysis/critical_path/replay.h"

#include "core/analysis/critical_path/prediction_mark.h"
#include "core/base/parallel.h"
#include "core/base/translation.h"
#include "core/model/trace_builder.h"
#include "core/model/trace_metadata.h"

#include <cmath>
#include <format>

namespace npuscope::analysis {
namespace {

constexpr double gainFactor = 0.9;

Ticks scaled(Ticks length, double factor) {
    if (factor == 1)
        return length;
    return std::llround(std::min(static_cast<double>(length) * factor, static_cast<double>(largestScaledDecimal)));
}

/// Plays several variants of the run in one pass, since following the inputs costs more than the sums do, and returns
/// their spans. `lengthOf(segment, variant)` gives the new lengths, and `visit(segment, TimeRange)` gets each new time.
template <std::size_t Variants>
std::array<Ticks, Variants> play(const Schedule& schedule, bool removesDelay, auto lengthOf, auto visit) {
    using Times = std::array<Ticks, Variants>;
    // How much later than it did each segment now ends.
    RecentValues<Times> shifts(schedule);
    const Ticks origin = schedule.span.start;
    // Keeps every sum below in range, whatever the factors.
    const Ticks latest = std::max(largestScaledDecimal, schedule.span.end);
    Times spans{};
    for (std::size_t index = 0; index < schedule.segments.size(); ++index) {
        const Segment segment = schedule.segments[index];
        const auto inputs = schedule.inputsOf(index);
        // The host's gaps are work that was not traced, and it decides when a program is launched.
        const bool dropsDelay = removesDelay && (segment.isOnDevice() || segment.kind == SegmentKind::Joint);
        Ticks wasReady = origin;
        Times ready;
        ready.fill(inputs.empty() ? origin : -largestScaledDecimal);
        for (const Input& input : inputs) {
            const Ticks release =
                dropsDelay ? schedule.releaseOf(input, segment) : schedule.constraintOf(input, segment);
            wasReady = std::max(wasReady, release);
#pragma GCC unroll 4
            for (std::size_t variant = 0; variant < Variants; ++variant)
                ready[variant] = std::max(ready[variant], release + shifts[input.segment][variant]);
        }
        const Ticks delay = dropsDelay ? 0 : segment.start - wasReady;
#pragma GCC unroll 4
        for (std::size_t variant = 0; variant < Variants; ++variant) {
            const Ticks start = std::max(origin, std::min(addSaturated(ready[variant], delay), latest));
            const Ticks end = std::min(addSaturated(start, lengthOf(segment, variant)), latest);
            shifts[index][variant] = end - segment.end;
            if (segment.isForeground())
                spans[variant] = std::max(spans[variant], end - origin);
            visit(segment, TimeRange{start, end});
        }
    }
    for (Ticks& span : spans)
        span = addSaturated(span, schedule.span.end - schedule.foregroundEnd);
    return spans;
}

constexpr auto ignoreTimes = [](const Segment&, TimeRange) {};

bool isKernel(const Segment& segment) {
    return segment.kind <= SegmentKind::Kernel;
}

constexpr std::size_t gainsAtOnce = 4;

void replayGains(const Schedule& schedule, std::span<PredictedSaving> gains) {
    std::array<StringId, gainsAtOnce> names{};
    std::ranges::transform(gains, names.begin(), &PredictedSaving::name);
    const auto lengthOf = [names](const Segment& segment, std::size_t variant) {
        return segment.name == names[variant] && isKernel(segment) ? scaled(segment.length(), gainFactor)
                                                                   : segment.length();
    };
    const auto spans = play<gainsAtOnce>(schedule, false, lengthOf, ignoreTimes);
    for (std::size_t variant = 0; variant < gains.size(); ++variant)
        gains[variant].saving = schedule.span.length() - spans[variant];
}

/// The cube and vector halves of a mixed task wait for each other, so a factor for one holds for all its bars.
void spreadOverSplitTasks(const Schedule& schedule, PodVector<double>& factors) {
    tsl::robin_map<std::uint32_t, double> factorOfUnit;
    for (const auto& [bar, unit] : schedule.splitTasks) {
        if (const double factor = factors[indexOf(bar)]; factor != 1) {
            double& largest = factorOfUnit.try_emplace(unit.firstSegment, factor).first.value();
            largest = std::max(largest, factor);
        }
    }
    for (const auto& [bar, unit] : schedule.splitTasks)
        if (const auto found = factorOfUnit.find(unit.firstSegment);
            found != factorOfUnit.end() && factors[indexOf(bar)] == 1)
            factors[indexOf(bar)] = found->second;
}

void placeAnchoredTasks(const Scope& scope, const Schedule& schedule, PodVector<TimeRange>& times) {
    constexpr TimeRange noRange{INT64_MAX, INT64_MIN};
    tsl::robin_map<TaskId, TimeRange> observed;
    for (const Schedule::AnchoredTask& anchored : schedule.anchoredTasks)
        for (const TaskId anchor : {anchored.startAnchor, anchored.endAnchor})
            observed.try_emplace(anchor, noRange);
    for (const Segment& segment : schedule.segments)
        if (const auto anchor = segment.isJoint() ? observed.end() : observed.find(segment.task);
            anchor != observed.end())
            anchor.value() = anchor->second.unitedWith({segment.start, segment.end});
    const auto mapTime = [&](Ticks time, TaskId anchor) {
        const TimeRange before = observed.at(anchor);
        if (before == noRange)
            return time;
        const TimeRange after = times[indexOf(anchor)];
        if (time <= before.start || time >= before.end)
            return time <= before.start ? after.start - (before.start - time) : after.end + (time - before.end);
        return after.start + scaleRounded(time - before.start, after.length(), before.length());
    };
    // A polling wait is the anchor of its own first poll, so no time is replaced until all are known.
    std::vector<TimeRange> ranges;
    for (const auto& [task, startAnchor, endAnchor] : schedule.anchoredTasks) {
        const TimeRange range = scope.trace().task(task).range().clippedTo(scope.range());
        const Ticks start = std::max(schedule.span.start, mapTime(range.start, startAnchor));
        ranges.push_back({start, std::max(start, mapTime(range.end, endAnchor))});
    }
    for (const auto& [anchored, range] : std::views::zip(schedule.anchoredTasks, ranges))
        times[indexOf(anchored.task)] = range;
}

/// For a trace whose records are the task ids of `trace`.
void copyMetadata(const Trace& trace, TraceMetadata& copy) {
    const TraceMetadata& metadata = trace.metadata();
    const auto toNewRecord = [&](RecordId record) {
        return RecordId{indexOf(trace.taskOf(record).value_or(noId<TaskId>))};
    };
    copy.devices = metadata.devices;
    copy.callRoles = metadata.callRoles;
    copy.kernels.signatures = metadata.kernels.signatures;
    for (const auto [record, signature] : metadata.kernels.rows)
        copy.kernels.rows.push_back({toNewRecord(record), signature});
    std::ranges::sort(copy.kernels.rows, {}, &KernelTable::Row::record);
    copy.collectives.instanceEnds = metadata.collectives.instanceEnds;
    for (const auto [record, name] : metadata.collectives.participants)
        copy.collectives.participants.push_back({toNewRecord(record), name});
}

Result<PodVector<double>> factorsOfTasks(const Scope& scope, const WhatIf& whatIf) {
    const Trace& trace = scope.trace();
    tsl::robin_map<StringId, double> ofName;
    for (const auto& [name, factor] : whatIf.factors)
        if (const auto id = trace.strings().find(name))
            ofName[*id] = factor;
    tsl::robin_set<StringId> found;
    PodVector<double> factors(trace.taskCount(), 1.0);
    for (const LaneId lane : scope.lanes()) {
        const auto& parents = trace.content(lane).parents;
        const std::uint32_t first = indexOf(trace.firstTaskOf(lane));
        const bool nests = !parents.empty() && !isOnDevice(scope.kindOf(lane));
        scope.forEachTask(lane, [&](TaskId id, const Task& task, TimeRange) {
            if (const auto own = ofName.find(task.name); own != ofName.end()) {
                factors[indexOf(id)] = own->second;
                found.insert(own->first);
            } else if (nests && parents[indexOf(id) - first] != LaneContent::noParent) {
                factors[indexOf(id)] = factors[first + parents[indexOf(id) - first]];
            }
        });
    }
    for (const auto& [name, factor] : whatIf.factors)
        if (const auto id = trace.strings().find(name); !id || !found.contains(*id))
            return fail(Tr::translate("no task of {} is named \"{}\"", scope.title(), name));
    return factors;
}

} // namespace

Result<> WhatIf::addFactor(std::string_view text) {
    const std::size_t equals = text.rfind('=');
    const auto factor =
        equals == std::string_view::npos ? std::nullopt : parseNumber<double>(trimmed(text.substr(equals + 1)));
    if (!factor || std::isnan(*factor) || *factor < 0 || *factor > largestFactor)
        return fail(Tr::translate("\"{}\" is not NAME=FACTOR with a factor from 0 to {}, such as MatMul=0.5", text,
                                  largestFactor));
    factors[std::string(text.substr(0, equals))] = *factor;
    return {};
}

std::string WhatIf::describe() const {
    std::string text;
    for (const auto& [name, factor] : factors)
        text += std::format("{}{} × {}", text.empty() ? "" : ", ", name, factor);
    if (removesDelay)
        text += text.empty() ? Tr::translate("no scheduling delay") : Tr::translate(", no scheduling delay");
    return text.empty() ? Tr::translate("no change") : text;
}

Result<Replay> replay(const Scope& scope, const Schedule& schedule, const WhatIf& whatIf) {
    if (!scope.isTimed())
        return fail(Tr::translate("it has an order but no times, so it cannot be replayed"));
    if (!scope.hasStartTimes())
        return fail(Tr::translate("the start times have lost their digits, so the run cannot be replayed"));
    auto factors = factorsOfTasks(scope, whatIf);
    RETURN_IF_FAILED(factors);
    spreadOverSplitTasks(schedule, *factors);
    Replay result{.times = PodVector<TimeRange>(scope.trace().taskCount(), {INT64_MAX, INT64_MIN})};
    result.span = play<1>(
                      schedule, whatIf.removesDelay,
                      [&](const Segment& segment, std::size_t) {
                          return segment.isJoint() ? 0 : scaled(segment.length(), (*factors)[indexOf(segment.task)]);
                      },
                      [&](const Segment& segment, TimeRange range) {
                          if (!segment.isJoint())
                              result.times[indexOf(segment.task)] =
                                  result.times[indexOf(segment.task)].unitedWith(range);
                      })
                      .front();
    if (!schedule.anchoredTasks.empty())
        placeAnchoredTasks(scope, schedule, result.times);
    return result;
}

Ticks spanWithoutDelay(const Schedule& schedule) {
    return play<1>(
               schedule, true, [](const Segment& segment, std::size_t) { return segment.length(); }, ignoreTimes)
        .front();
}

std::vector<PredictedSaving> rankSavings(const Schedule& schedule, std::span<const Ticks> slack, std::size_t nameCount,
                                         const JobContext& job) {
    std::vector<PredictedSaving> gains;
    PodVector<std::uint32_t> placeOfName(nameCount, UINT32_MAX);
    for (std::size_t index = 0; index < slack.size(); ++index) {
        const Segment& segment = schedule.segments[index];
        if (!isKernel(segment))
            continue;
        std::uint32_t& place = placeOfName[indexOf(segment.name)];
        if (place == UINT32_MAX) {
            place = static_cast<std::uint32_t>(gains.size());
            gains.push_back({segment.name});
        }
        PredictedSaving& gain = gains[place];
        gain.total = addSaturated(gain.total, segment.length());
        if (segment.length() > gain.longestLength) {
            gain.longestLength = segment.length();
            gain.longest = segment.task;
        }
        if (slack[index] == 0)
            gain.atMost = addSaturated(gain.atMost, segment.length() - scaled(segment.length(), gainFactor));
    }

    // The most promising names are replayed, for as long as the budget lasts.
    constexpr std::size_t segmentsToReplay = 15'000'000;
    const std::size_t mostPasses = std::max<std::size_t>(1, segmentsToReplay / (schedule.segments.size() + 1));
    std::ranges::stable_sort(gains, std::greater{}, &PredictedSaving::atMost);
    const std::span promising(gains.begin(), std::ranges::find(gains, 0, &PredictedSaving::atMost));
    for (PredictedSaving& gain : std::span(gains).subspan(promising.size()))
        gain.saving = 0;
    parallelFor(std::min(mostPasses, (promising.size() + gainsAtOnce - 1) / gainsAtOnce), [&](std::size_t pass) {
        const auto rest = promising.subspan(pass * gainsAtOnce);
        if (!job.isCancelled())
            replayGains(schedule, rest.first(std::min(rest.size(), gainsAtOnce)));
    });
    std::ranges::stable_sort(gains, std::greater{}, [](const PredictedSaving& gain) {
        return std::tuple(gain.saving.value_or(0), !gain.saving, gain.atMost, gain.total);
    });
    return gains;
}

DocumentPtr predictedDocument(const Scope& scope, const Replay& replay) {
    const Trace& trace = scope.trace();
    TraceBuilder builder;
    builder.clock = trace.clock();
    copyMetadata(trace, builder.metadata());
    for (const StringId text : idsBelow<StringId>(trace.strings().size()))
        builder.intern(trace.text(text));
    for (const GroupId id : idsBelow<GroupId>(trace.groups().size())) {
        Group group = trace.group(id);
        group.badge = Tr::translate("predicted");
        builder.addGroup(std::move(group));
    }
    // A task's record is its id in the measured run.
    while (builder.recordCount() < trace.taskCount())
        builder.addRecord();
    for (const LaneId lane : scope.lanes()) {
        PodVector<Task>& tasks = builder.tasks(builder.addLane(trace.lane(lane)));
        scope.forEachTask(lane, [&](TaskId id, const Task& task, TimeRange) {
            const auto [start, end] = replay.times[indexOf(id)];
            tasks.push_back(Task{start, end, task.name, task.kind, RecordId{indexOf(id)}, task.category});
        });
    }
    for (std::size_t id = trace.timedTaskCount(); id < trace.taskCount(); ++id)
        builder.addUntimed(trace.task(idAt<TaskId>(id)).name, idAt<RecordId>(id));
    for (const Edge& edge : trace.edges().all())
        builder.edges().push_back(
            {RecordId{indexOf(edge.from)}, RecordId{indexOf(edge.to)}, edge.label, edge.kind, edge.certainty});

    // Times are shown from the first task, and must read the same in both runs.
    if (trace.origin() < scope.span().start) {
        const GroupId last = builder.addGroup({.name = "Reference", .sortKey = INT64_MAX});
        builder.tasks(builder.addLane({"Origin", LaneKind::Derived, last}))
            .push_back(
                Task{trace.origin(), trace.origin(), builder.intern("origin"), TaskKind::Work, builder.addRecord()});
    }

    const Document& measured = *scope.document();
    const auto predicted =
        std::make_shared<Document>(Document{.paths = measured.paths,
                                            .sources = measured.sources,
                                            .settings = measured.settings,
                                            .chip = measured.chip,
                                            .trace = std::make_shared<Trace>(std::move(builder).finish()),
                                            .sourceClock = measured.sourceClock});
    predicted->annexes.put(std::make_shared<PredictionMark>());
    return predicted;
}

} // namespace npuscope::analysis
