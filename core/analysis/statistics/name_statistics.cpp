#include "core/analysis/statistics/name_statistics.h"

#include "core/base/parallel.h"
#include "core/base/sorted_runs.h"

#include <map>

namespace npuscope {
namespace {

Ticks unionLength(std::vector<TimeRange> ranges) {
    std::ranges::sort(ranges, {}, &TimeRange::start);
    Ticks length = 0;
    Ticks reached = ranges.front().start;
    for (const TimeRange range : ranges) {
        length += std::max(range.end, reached) - std::max(range.start, reached);
        reached = std::max(reached, range.end);
    }
    return length;
}

class Collector {
public:
    Collector(const Trace& trace, TimeRange range)
        : m_trace(trace), m_range(range), m_slots(2 * trace.strings().size(), 0) {}

    void addLane(LaneId lane) {
        const bool onDevice = isOnDevice(m_trace.lane(lane).kind);
        forEachTaskIn(m_trace, lane, m_range, [&](TaskId id, const Task& task) {
            if (!task.counts())
                return;
            const Ticks length = lengthOf(task);
            NameStatistics& row = m_rows[rowOf(task, onDevice)];
            if (row.count++ == 0 || length > row.longest) {
                row.longest = length;
                row.longestTask = id;
            }
            row.shortest = row.count == 1 ? length : std::min(row.shortest, length);
            row.durationSum = addSaturated(row.durationSum, length);
            row.total = addSaturated(row.total, length);
            row.self = addSaturated(row.self, length);
        });
        subtractChildren(m_trace.content(lane), onDevice);
        if (!onDevice)
            subtractRecursion(m_trace.content(lane));
    }

    void addPercentiles(std::span<const LaneId> lanes, const JobContext& job) {
        std::vector<std::size_t> ends;
        ends.reserve(m_rows.size());
        std::size_t total = 0;
        for (const NameStatistics& row : m_rows)
            ends.push_back(std::exchange(total, total + row.count));
        PodVector<Ticks> lengths(total);
        for (const LaneId lane : lanes) {
            if (job.isCancelled())
                return;
            const bool onDevice = isOnDevice(m_trace.lane(lane).kind);
            forEachTaskIn(m_trace, lane, m_range, [&](TaskId, const Task& task) {
                if (task.counts())
                    lengths[ends[rowOf(task, onDevice)]++] = lengthOf(task);
            });
        }
        parallelFor(m_rows.size(), [&](std::size_t index) {
            NameStatistics& row = m_rows[index];
            const auto own = std::span(lengths).subspan(ends[index] - row.count, row.count);
            const auto atRank = [&](std::size_t percent) {
                const auto nth = own.begin() + static_cast<std::ptrdiff_t>((percent * own.size() + 99) / 100 - 1);
                std::ranges::nth_element(own, nth);
                return *nth;
            };
            row.p50 = atRank(50);
            row.p95 = atRank(95);
        });
    }

    std::vector<NameStatistics> finish() && {
        // Tasks on a device run side by side, so one within another's time is no part of it.
        std::array<double, 2> timeBySide{};
        for (const NameStatistics& row : m_rows)
            if (!row.onDevice || isBusy(row.category))
                timeBySide[row.onDevice] += static_cast<double>(row.onDevice ? row.total : row.self);
        for (NameStatistics& row : m_rows)
            if (timeBySide[row.onDevice] > 0 && isBusy(row.category))
                row.share = std::min(1.0, static_cast<double>(row.total) / timeBySide[row.onDevice]);
        std::ranges::stable_sort(m_rows, std::greater{}, [](const NameStatistics& row) {
            return std::tuple(row.onDevice, isBusy(row.category), row.total);
        });
        return std::move(m_rows);
    }

private:
    Ticks lengthOf(const Task& task) const { return task.range().clippedTo(m_range).length(); }

    std::size_t rowOf(const Task& task, bool onDevice) {
        std::uint32_t& slot = m_slots[2 * std::size_t{indexOf(task.name)} + (onDevice ? 1 : 0)];
        if (slot == 0) {
            m_rows.push_back({task.name, onDevice, task.category});
            slot = static_cast<std::uint32_t>(m_rows.size());
        }
        return slot - 1;
    }

    /// A sum that has saturated stays so, or it could go on to overflow the other way.
    static void takeAway(Ticks& sum, Ticks length) { sum -= sum == INT64_MAX ? 0 : length; }

    /// Keeps each name's outermost calls: a call that lies within the last one of its name on the lane is recursive.
    void subtractRecursion(const LaneContent& content) {
        if (content.rowCount() <= 1)
            return;
        PodVector<const Task*> tasks;
        for (std::size_t row = 0; row < content.rowCount(); ++row)
            for (const Task& task : tasksNear(content.row(row), m_range))
                if (task.counts() && lengthOf(task) > 0)
                    tasks.push_back(&task);
        mergeSortedRuns(std::span(tasks),
                        [](const Task* left, const Task* right) { return StartsFirst{}(*left, *right); });
        m_outerCalls.resize(m_rows.size());
        for (const Task* task : tasks) {
            const std::size_t row = rowOf(*task, false);
            if (auto& [lane, end] = m_outerCalls[row]; lane == &content && task->end <= end)
                takeAway(m_rows[row].total, lengthOf(*task));
            else
                m_outerCalls[row] = {&content, task->end};
        }
    }

    // Children on the row right below their parent are disjoint. Only those that were pushed further down can overlap
    // their siblings, and need a union.
    void subtractChildren(const LaneContent& content, bool onDevice) {
        const auto parentOf = [&](const Task& task) { return content.parents[&task - content.tasks.data()]; };
        const auto isChild = [&](const Task& task) {
            return parentOf(task) != LaneContent::noParent && task.counts() && content.tasks[parentOf(task)].counts() &&
                   lengthOf(task) > 0;
        };
        std::map<std::uint32_t, std::vector<TimeRange>> pushedDown;
        for (std::size_t row = 1; row < content.rowCount(); ++row) {
            for (const Task& task : tasksNear(content.row(row), m_range)) {
                if (!isChild(task))
                    continue;
                if (parentOf(task) >= content.rowOffsets[row - 1])
                    takeAway(m_rows[rowOf(content.tasks[parentOf(task)], onDevice)].self, lengthOf(task));
                else
                    pushedDown[parentOf(task)].push_back(task.range().clippedTo(m_range));
            }
        }
        for (auto& [parent, children] : pushedDown) {
            Ticks& self = m_rows[rowOf(content.tasks[parent], onDevice)].self;
            const auto rowBelow = std::ranges::upper_bound(content.rowOffsets, parent) - content.rowOffsets.begin();
            for (const Task& task : tasksNear(content.row(rowBelow), content.tasks[parent].range())) {
                if (parentOf(task) == parent && isChild(task)) {
                    self = addSaturated(self, lengthOf(task));
                    children.push_back(task.range().clippedTo(m_range));
                }
            }
            takeAway(self, unionLength(std::move(children)));
        }
    }

    const Trace& m_trace;
    TimeRange m_range;
    /// By name and side: the row's index plus one, or zero.
    PodVector<std::uint32_t> m_slots;
    std::vector<NameStatistics> m_rows;
    /// By row: the lane and the end of the last call that was not recursive.
    std::vector<std::pair<const LaneContent*, Ticks>> m_outerCalls;
};

} // namespace

std::vector<NameStatistics> statisticsByName(const Trace& trace, const TimeSelection& area, Percentiles percentiles,
                                             const JobContext& job) {
    Collector collector(trace, area.range);
    for (const LaneId lane : area.lanes)
        if (!job.isCancelled())
            collector.addLane(lane);
    if (percentiles == Percentiles::Compute)
        collector.addPercentiles(area.lanes, job);
    return job.isCancelled() ? std::vector<NameStatistics>() : std::move(collector).finish();
}

Histogram histogramOf(const Trace& trace, std::span<const TaskId> tasks, TimeRange range, std::size_t mostBins) {
    if (tasks.empty())
        return {};
    const auto lengths =
        tasks | std::views::transform([&](TaskId id) { return trace.task(id).range().clippedTo(range).length(); }) |
        std::ranges::to<std::vector>();
    const auto [shortest, longest] = std::ranges::minmax(lengths);
    Histogram histogram{{shortest, longest}, (longest - shortest) / static_cast<Ticks>(mostBins) + 1};
    histogram.counts.resize((longest - shortest) / histogram.binWidth + 1);
    for (const Ticks length : lengths)
        ++histogram.counts[(length - shortest) / histogram.binWidth];
    return histogram;
}

} // namespace npuscope
