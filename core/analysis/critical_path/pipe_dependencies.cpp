#include "core/analysis/critical_path/pipe_dependencies.h"

#include "core/base/sorted_runs.h"

namespace npuscope::analysis {
namespace {

struct InstructionEnd {
    Ticks time;
    TaskId task;
    LaneId lane;
};

void inferOnCore(const Scope& scope, std::span<const LaneId> pipes, std::vector<ImpliedEdge>& edges) {
    constexpr std::ptrdiff_t maxEndsCompared = 64;
    PodVector<InstructionEnd> ends;
    for (const LaneId lane : pipes)
        scope.forEachTask(lane, [&](TaskId id, const Task& task, TimeRange) {
            if (isBusy(task.category) && task.duration() > 0)
                ends.push_back({task.end, id, lane});
        });
    mergeSortedRuns(std::span(ends),
                    [](const InstructionEnd& left, const InstructionEnd& right) { return left.time < right.time; });
    // The last instruction on another pipe that ended in (range.start, range.end].
    const auto addEdge = [&](LaneId lane, TaskId target, TimeRange range, bool releases) {
        const std::span earlier(ends.begin(), std::ranges::upper_bound(ends, range.end, {}, &InstructionEnd::time));
        auto latest = earlier | std::views::reverse | std::views::take(maxEndsCompared);
        const auto source =
            std::ranges::find_if(latest, [lane](const InstructionEnd& end) { return end.lane != lane; });
        if (source != latest.end() && (*source).time > range.start)
            edges.push_back({(*source).task, target, releases});
    };
    for (const LaneId lane : pipes) {
        Ticks freeTime = scope.span().start;
        scope.forEachTaskInOrder(lane, [&](TaskId id, const Task& task, TimeRange) {
            const TimeRange idle{std::exchange(freeTime, std::max(freeTime, task.end)), task.start};
            const bool mayBlock = task.category == TaskCategory::Wait && task.duration() > 0;
            if ((idle.length() <= 0 && !mayBlock) || !scope.trace().edges().to(id).empty())
                return;
            if (idle.length() > 0)
                addEdge(lane, id, idle, false);
            if (mayBlock)
                addEdge(lane, id, task.range(), true);
        });
    }
}

} // namespace

std::vector<ImpliedEdge> inferPipeDependencies(const Scope& scope) {
    std::vector<ImpliedEdge> edges;
    // The schedule of a modelled kernel states every order that it has.
    if (scope.trace().clock().kind != TimeKind::Simulated)
        return edges;
    const std::vector<LaneId> pipes = scope.lanesWhere([](LaneKind kind) { return kind == LaneKind::Pipe; });
    const auto isSameCore = [&](LaneId left, LaneId right) {
        return scope.trace().lane(left).group == scope.trace().lane(right).group;
    };
    for (const std::span<const LaneId> core : std::span(pipes) | std::views::chunk_by(isSameCore))
        inferOnCore(scope, core, edges);
    return edges;
}

} // namespace npuscope::analysis
