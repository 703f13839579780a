#include "core/analysis/selection/neighbors.h"

#include <deque>

namespace npuscope {
namespace {

/// Calls `visit(edge, lastTimed, otherEnd, direction)` outwards from `task` on each side.
void walkAround(const Trace& trace, TaskId task, int depth, std::size_t limit, auto visit) {
    struct Stop {
        TaskId task;
        TaskId lastTimed;
        int steps;
    };
    for (const Direction direction : {Direction::Incoming, Direction::Outgoing}) {
        std::deque<Stop> queue{{task, task, 0}};
        tsl::robin_set<TaskId> seen{task};
        for (std::size_t count = 0; !queue.empty() && count < limit;) {
            const Stop stop = queue.front();
            queue.pop_front();
            if (stop.steps >= depth)
                continue;
            trace.edges().forEachAt(stop.task, direction, [&](const Edge& edge, TaskId other) {
                if (other == stop.task || ++count > limit)
                    return;
                visit(edge, stop.lastTimed, other, direction);
                if (!seen.insert(other).second)
                    return;
                if (trace.laneOf(other))
                    queue.push_back({other, other, stop.steps + 1});
                else
                    queue.push_front({other, stop.lastTimed, stop.steps});
            });
        }
    }
}

} // namespace

std::optional<TaskId> taskAt(const Trace& trace, LaneId lane, std::size_t row, Ticks time, Ticks tolerance) {
    const LaneContent& content = trace.content(lane);
    if (row >= content.rowCount())
        return std::nullopt;
    // The answer is among the few tasks on either side of `time`, however many share its pixel.
    constexpr std::ptrdiff_t reach = 2;
    const auto tasks = content.row(row);
    const auto after = std::ranges::upper_bound(tasks, time, {}, &Task::start);
    const std::span near(after - std::min(reach, after - tasks.begin()), after + std::min(reach, tasks.end() - after));
    const auto distanceOf = [time](const Task& task) {
        return std::max({task.start - time, time - task.end, Ticks{0}});
    };
    const Task& best = *std::ranges::min_element(near, {}, [&](const Task& task) {
        return std::tuple(distanceOf(task) > tolerance, task.duration() > 0, distanceOf(task), task.end == time);
    });
    return distanceOf(best) <= tolerance ? std::optional(trace.idOf(lane, best)) : std::nullopt;
}

std::optional<TimeRange> gapAt(const Trace& trace, LaneId lane, Ticks time) {
    const LaneContent& content = trace.content(lane);
    TimeRange gap{INT64_MIN, INT64_MAX};
    for (std::size_t index = 0; index < content.rowCount(); ++index) {
        const auto row = content.row(index);
        const auto after = std::ranges::upper_bound(row, time, {}, &Task::start);
        if (after != row.begin())
            gap.start = std::max(gap.start, std::prev(after)->end);
        if (after != row.end())
            gap.end = std::min(gap.end, after->start);
    }
    return gap.start == INT64_MIN || gap.end == INT64_MAX || gap.start > time ? std::nullopt : std::optional(gap);
}

std::optional<TaskId> besideInRow(const Trace& trace, TaskId task, bool backwards) {
    const auto lane = trace.laneOf(task);
    if (!lane)
        return std::nullopt;
    const auto row = trace.content(*lane).row(trace.rowOf(task));
    if (task == trace.idOf(*lane, backwards ? row.front() : row.back()))
        return std::nullopt;
    return TaskId{backwards ? indexOf(task) - 1 : indexOf(task) + 1};
}

std::optional<TaskId> followEdge(const Trace& trace, TaskId task, Direction direction) {
    constexpr std::size_t mostEdges = 1 << 20;
    std::optional<TaskId> best;
    std::pair<bool, Ticks> bestRank;
    walkAround(trace, task, 1, mostEdges, [&](const Edge& edge, TaskId, TaskId other, Direction side) {
        if (side != direction || !trace.laneOf(other))
            return;
        // What a task waited for matters more than what launched it.
        const bool isLaunch = edge.kind == EdgeKind::Launch;
        const Task& far = trace.task(other);
        const Ticks lateness = isLaunch ? far.start : far.end;
        if (const std::pair rank(!isLaunch, direction == Direction::Incoming ? lateness : -far.start);
            !best || rank > bestRank) {
            best = other;
            bestRank = rank;
        }
    });
    return best;
}

std::optional<TaskId> releaserOf(const Trace& trace, TaskId task) {
    std::optional<TaskId> last;
    for (const Edge& edge : trace.edges().to(task))
        if (edge.kind == EdgeKind::Sync && (!last || trace.task(edge.from).end > trace.task(*last).end))
            last = edge.from;
    return last;
}

std::vector<const Edge*> edgesAround(const Trace& trace, TaskId task, int depth, std::size_t limit) {
    std::vector<const Edge*> edges;
    tsl::robin_set<std::size_t> seen;
    walkAround(trace, task, depth, limit, [&](const Edge& edge, TaskId, TaskId, Direction) {
        if (seen.insert(&edge - trace.edges().all().data()).second)
            edges.push_back(&edge);
    });
    return edges;
}

std::vector<Link> linksAround(const Trace& trace, TaskId task, int depth, std::size_t limit) {
    std::vector<Link> links;
    walkAround(trace, task, depth, limit, [&](const Edge& edge, TaskId near, TaskId far, Direction direction) {
        if (trace.laneOf(near) && trace.laneOf(far))
            links.push_back(direction == Direction::Outgoing ? Link{near, far, &edge} : Link{far, near, &edge});
    });
    return links;
}

} // namespace npuscope
