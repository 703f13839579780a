#include "core/analysis/critical_path/critical_path.h"

namespace npuscope::analysis {
namespace {

/// Two cores' counters may disagree by this much.
constexpr Ticks clockTolerance = 2;

/// A task that started while its dependency still ran cannot have waited for it.
bool wasWaitedFor(const Schedule& schedule, Input input, const Segment& segment) {
    return input.reason != Reason::Dependency || schedule.segments[input.segment].end <= segment.start + clockTolerance;
}

TimeRange wholeRangeOf(const Schedule& schedule, const Segment& segment) {
    return segment.kind == SegmentKind::SplitCore ? schedule.splitTasks.at(segment.task).range
                                                  : TimeRange{segment.start, segment.end};
}

/// The steps that lead to `segment`. `choose(segment)` gives the input to follow, or null at the start.
PodVector<PathStep> walkBack(const Schedule& schedule, std::uint32_t segment, auto choose) {
    PodVector<PathStep> steps;
    Ticks cutAt = INT64_MAX;
    // Split tasks of no length could lead in a circle.
    for (std::size_t left = schedule.segments.size(); left > 0; --left) {
        // The walk skips about too much for the processor to read ahead by itself.
        const std::size_t ahead = segment - std::min<std::size_t>(segment, 256);
        __builtin_prefetch(&schedule.segments[ahead]);
        __builtin_prefetch(&schedule.offsets[ahead]);
        const Segment& own = schedule.segments[segment];
        const Input* const input = choose(segment);
        if (!own.isJoint()) {
            TimeRange range = wholeRangeOf(schedule, own);
            // Where the device's clock runs behind, a kernel seems to start before the calls that led to it.
            range.start = own.isOnHost() ? std::min(range.start, cutAt) : range.start;
            range.end = std::max(range.start, std::min(range.end, cutAt));
            steps.push_back({.task = own.task, .name = own.name, .range = range, .kind = own.kind});
            if (input)
                steps.back().reason = Reason{input->reason};
            cutAt = input && (input->reason > Reason::Dependency || own.isOnHost()) ? range.start : INT64_MAX;
        } else if (own.kind == SegmentKind::LaunchStart && !steps.empty()) {
            steps.back().reason.reset();
        }
        if (!input)
            break;
        if (!steps.empty())
            steps.back().isInferred |= input->isInferred;
        segment = input->segment;
    }
    std::ranges::reverse(steps);
    if (!steps.empty())
        steps[0].reason.reset();
    return steps;
}

bool isWork(SegmentKind kind) {
    return kind <= SegmentKind::Transfer || kind == SegmentKind::Host;
}

void addStall(Path& path, const PathStep& step) {
    if (!step.reason) {
        path.betweenLaunches += path.tasks > 0 ? step.stall : 0;
        path.frontGap += step.stall;
    } else if (step.reason != Reason::Lane) {
        path.dataWait += step.stall;
    } else {
        path.coreWait += step.stall;
        path.untracedTime += step.kind >= SegmentKind::Host ? step.stall : 0;
    }
}

/// The time of a task that does no work becomes a stall.
void addOwnTime(Path& path, PathStep& step) {
    if (isWork(step.kind)) {
        path.compute += step.compute;
        path.deviceTime += step.kind == SegmentKind::Host ? 0 : step.compute;
        return;
    }
    const bool isWait = step.kind == SegmentKind::DeviceWait || step.kind == SegmentKind::HostWait;
    (isWait ? path.dataWait : path.coreWait) += step.compute;
    path.untracedTime += step.kind == SegmentKind::Untraced ? step.compute : 0;
    path.unexplainedWait += step.kind == SegmentKind::HostWait && step.reason != Reason::Signal ? step.compute : 0;
    step.stall += std::exchange(step.compute, 0);
}

/// Joins the segments of a task that follow each other, and adds them all up.
Path sumUp(PodVector<PathStep> steps) {
    Path path;
    std::size_t kept = 0;
    std::vector<bool> isCounted;
    tsl::robin_map<StringId, Path::Name> names;
    for (PathStep step : steps) {
        if (step.isInferred) {
            ++path.inferredEdges;
            path.restsOnInference = path.length();
        }
        const bool continuesTask = kept > 0 && steps[kept - 1].task == step.task && step.stall == 0;
        addStall(path, step);
        addOwnTime(path, step);
        Path::Name& name = names.try_emplace(step.name, Path::Name{step.name}).first.value();
        name.time += step.compute;
        if (step.compute > name.longestTime) {
            name.longestTime = step.compute;
            name.longest = step.task;
        }
        if (indexOf(step.task) >= isCounted.size())
            isCounted.resize(2 * std::size_t{indexOf(step.task)} + 1);
        if (!isCounted[indexOf(step.task)]) {
            isCounted[indexOf(step.task)] = true;
            ++path.tasks;
            ++name.tasks;
        }
        if (continuesTask) {
            steps[kept - 1].stall += step.stall;
            steps[kept - 1].range.end = step.range.end;
            steps[kept - 1].compute += step.compute;
        } else {
            steps[kept++] = step;
        }
    }
    steps.resize(kept);
    path.steps = std::move(steps);
    for (const auto& [id, name] : names)
        if (name.time > 0)
            path.names.push_back(name);
    std::ranges::sort(path.names, {}, [](const Path::Name& name) { return std::pair(-name.time, name.name); });
    return path;
}

} // namespace

Path observedPath(const Schedule& schedule) {
    std::optional<std::uint32_t> last;
    for (auto segment = static_cast<std::uint32_t>(schedule.segments.size()); !last && segment-- > 0;)
        if (schedule.segments[segment].isForeground() && schedule.segments[segment].end == schedule.foregroundEnd)
            last = segment;
    if (!last)
        return {.coreWait = schedule.span.length()};
    PodVector<PathStep> steps = walkBack(schedule, *last, [&](std::uint32_t index) {
        if (const Segment& bar = schedule.segments[index]; bar.kind == SegmentKind::SplitCore)
            index = schedule.splitTasks.at(bar.task).firstSegment;
        const Segment& segment = schedule.segments[index];
        // Of two that tie, data explains more than the lane does, and a stated edge more than a guess.
        const auto rankOf = [&](const Input& input) {
            const Ticks time = input.reason == Reason::Dependency ? schedule.segments[input.segment].end
                                                                  : schedule.releaseOf(input, segment);
            return std::tuple(schedule.constraintOf(input, segment), time, input.reason != Reason::Lane,
                              !input.isInferred);
        };
        const Input* latest = nullptr;
        for (const Input& input : schedule.inputsOf(index))
            if (wasWaitedFor(schedule, input, segment) && (!latest || rankOf(input) > rankOf(*latest)))
                latest = &input;
        return latest;
    });
    Ticks frontier = schedule.span.start;
    for (PathStep& step : steps) {
        step.stall = std::max<Ticks>(0, step.range.start - frontier);
        step.compute = std::max<Ticks>(0, step.range.end - std::max(step.range.start, frontier));
        frontier = std::max(frontier, step.range.end);
    }
    Path path = sumUp(std::move(steps));
    // Only background tasks run after the last step.
    path.coreWait += schedule.span.end - frontier;
    return path;
}

Path staticPath(const Schedule& schedule) {
    if (schedule.segments.empty())
        return {};
    // The longest chain that ends with each segment.
    PodVector<Ticks> lengths(schedule.segments.size());
    const auto isLaterBar = [&](std::uint32_t index) {
        const Segment& segment = schedule.segments[index];
        return segment.kind == SegmentKind::SplitCore && schedule.splitTasks.at(segment.task).firstSegment != index;
    };
    const auto longestInput = [&](std::uint32_t index) {
        const Segment& segment = schedule.segments[index];
        std::pair<Ticks, const Input*> longest{0, nullptr};
        for (const Input& input : schedule.inputsOf(index)) {
            if ((input.reason == Reason::Lane && segment.isOnCore()) || !wasWaitedFor(schedule, input, segment))
                continue;
            Ticks length = lengths[input.segment];
            if (input.reason > Reason::Dependency)
                length -= schedule.segments[input.segment].end - schedule.releaseOf(input, segment);
            if (length > longest.first)
                longest = {length, &input};
        }
        return longest;
    };
    for (std::uint32_t index = 0; index < schedule.segments.size(); ++index)
        lengths[index] =
            isLaterBar(index) || schedule.segments[index].kind == SegmentKind::Background
                ? 0
                : addSaturated(longestInput(index).first, wholeRangeOf(schedule, schedule.segments[index]).length());
    const auto last = static_cast<std::uint32_t>(std::ranges::max_element(lengths) - lengths.begin());
    PodVector<PathStep> steps =
        walkBack(schedule, last, [&](std::uint32_t index) { return longestInput(index).second; });
    for (PathStep& step : steps)
        step.compute = step.range.length();
    return sumUp(std::move(steps));
}

PodVector<Ticks> slackOfSegments(const Schedule& schedule) {
    PodVector<Ticks> slack(schedule.segments.size(), noSlack);
    for (std::size_t index = schedule.segments.size(); index-- > 0;) {
        // Inputs lie further on than the processor reads ahead by itself.
        const std::size_t ahead = index - std::min<std::size_t>(index, 4096);
        __builtin_prefetch(&schedule.segments[ahead]);
        __builtin_prefetch(&slack[ahead]);
        const Segment& segment = schedule.segments[index];
        const Ticks end = segment.isForeground() ? schedule.foregroundEnd : schedule.span.end;
        const Ticks own = slack[index] = std::min(slack[index], end - segment.end);
        const Ticks ready = schedule.margins.empty() ? schedule.readyAt(index) : segment.start;
        for (const Input& input :
             segment.kind == SegmentKind::Background ? std::span<const Input>() : schedule.inputsOf(index))
            slack[input.segment] = std::min(slack[input.segment], own + ready - schedule.constraintOf(input, segment));
    }
    return slack;
}

PodVector<Ticks> slackOfTasks(const Schedule& schedule, std::span<const Ticks> ofSegments, std::size_t taskCount) {
    PodVector<Ticks> slack(taskCount, noSlack);
    for (std::size_t index = 0; index < ofSegments.size(); ++index)
        if (const Segment& segment = schedule.segments[index]; !segment.isJoint())
            slack[indexOf(segment.task)] = std::min(slack[indexOf(segment.task)], ofSegments[index]);
    for (const Schedule::AnchoredTask& anchored : schedule.anchoredTasks)
        if (anchored.endAnchor != noId<TaskId>)
            slack[indexOf(anchored.task)] = slack[indexOf(anchored.endAnchor)];
    return slack;
}

} // namespace npuscope::analysis
