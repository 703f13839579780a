#include "core/analysis/run/steps.h"

#include "core/base/translation.h"
#include "core/model/trace_metadata.h"

#include <format>

namespace npuscope::analysis {
namespace {

using StepRanges = std::map<std::string, TimeRange, std::less<>>;

void widen(auto& ranges, const auto& key, TimeRange range) {
    TimeRange& known = ranges.try_emplace(key, range).first->second;
    known = known.unitedWith(range);
}

struct Mark {
    StringId name;
    TimeRange onHost;
    Ticks workEnd;
};

/// Of each part, in order of start.
std::vector<std::vector<Mark>> findMarks(const Scope& run, bool areDerived) {
    const Trace& trace = run.trace();
    std::vector<bool> isMark(trace.strings().size());
    for (const auto& [name, role] : trace.metadata().callRoles)
        isMark[indexOf(name)] = role == CallRole::StepMarker;
    std::vector<std::vector<Mark>> marks(std::max<std::size_t>(1, run.document()->parts.size()));
    if (!std::ranges::contains(isMark, true))
        return marks;
    for (const LaneId lane : trace.laneIds())
        if (!isOnDevice(run.kindOf(lane)) && (run.kindOf(lane) == LaneKind::Derived) == areDerived)
            for (const Task& task : trace.content(lane).tasks)
                if (task.counts() && isMark[indexOf(task.name)])
                    marks[run.partOf(lane)].push_back({task.name, task.range(), task.end});
    for (auto& ofPart : marks)
        std::ranges::sort(ofPart, {}, [](const Mark& mark) { return mark.onHost.start; });
    return marks;
}

void followLaunches(const Scope& run, LaneId lane, std::span<Mark> marks) {
    const Trace& trace = run.trace();
    const auto& calls = trace.content(lane).tasks;
    const std::size_t first = indexOf(trace.firstTaskOf(lane));
    for (const Edge& edge : trace.edges().from(idAt<TaskId>(first), idAt<TaskId>(first + calls.size()))) {
        const Ticks called = calls[indexOf(edge.from) - first].start;
        const auto after =
            std::ranges::upper_bound(marks, called, {}, [](const Mark& mark) { return mark.onHost.start; });
        if (edge.kind == EdgeKind::Launch && after != marks.begin() && called < after[-1].onHost.end)
            after[-1].workEnd = std::max(after[-1].workEnd, trace.task(edge.to).end);
    }
}

StepRanges stepsByMarks(const Scope& run, bool areDerived) {
    auto marks = findMarks(run, areDerived);
    for (const LaneId lane : run.lanesWhere([](LaneKind kind) { return !isOnDevice(kind); }))
        if (!areDerived && !marks[run.partOf(lane)].empty())
            followLaunches(run, lane, marks[run.partOf(lane)]);
    StepRanges ranges;
    for (const auto& ofPart : marks) {
        const Mark* previous = nullptr;
        for (const Mark& mark : ofPart) {
            const bool follows = previous && previous->onHost.end <= mark.onHost.start;
            const Ticks start =
                follows ? std::clamp(previous->workEnd, mark.onHost.start, mark.workEnd) : mark.onHost.start;
            widen(ranges, std::string(run.trace().text(mark.name)), {start, mark.workEnd});
            previous = &mark;
        }
    }
    return ranges;
}

StepRanges stepsByAttribute(const Scope& run, std::string_view key, std::string_view noun) {
    std::map<std::int64_t, TimeRange> byNumber;
    run.forEachValue(key, [&](TaskId id, const Value& value) {
        if (const auto number = toInteger(value))
            if (const Task& task = run.trace().task(id); task.counts())
                widen(byNumber, *number, task.range());
    });
    StepRanges ranges;
    for (const auto& [number, range] : byNumber)
        ranges[std::format("{} {}", noun, number)] = range;
    return ranges;
}

} // namespace

std::vector<Step> findSteps(const DocumentPtr& document) {
    const Scope run(document);
    if (!run.isTimed())
        return {};
    StepRanges ranges = stepsByMarks(run, false);
    if (ranges.empty())
        ranges = stepsByMarks(run, true);
    if (ranges.empty())
        ranges = stepsByAttribute(run, "Step Id", "Step");
    if (ranges.empty()) {
        ranges = stepsByAttribute(run, run.trace().conventions().batchKey, "Batch");
        if (ranges.size() == 1)
            return {};
    }
    std::vector<Step> steps;
    for (const auto& [name, range] : ranges)
        steps.push_back({name, range});
    std::ranges::stable_sort(steps, {}, [](const Step& step) { return step.range.start; });
    return steps;
}

Scope scopeOf(const DocumentPtr& document, const Step& step) {
    return Scope(document, TimeSelection{step.range, TimeSelection::wholeOf(*document->trace).lanes}, step.name);
}

Result<Step> stepNamed(std::span<const Step> steps, std::string_view name) {
    if (steps.empty())
        return fail(Tr::translate("the run has no steps; choose a range with --from and --to"));
    for (const Step& step : steps)
        if (step.name == name || step.name.substr(step.name.find_last_not_of("0123456789") + 1) == name)
            return step;
    return fail(
        Tr::translate("no step is named \"{}\"; they run from {} to {}", name, steps.front().name, steps.back().name));
}

} // namespace npuscope::analysis
