#include "core/model/lane_content.h"

#include <numeric>

namespace npuscope {
namespace {

LaneTotals sumUp(std::span<const Task> tasks, bool isThread) {
    LaneTotals totals;
    TimeRange span;
    // The ends of the busy time and of the blocked time so far.
    Ticks busyEnd = INT64_MIN;
    Ticks blockedEnd = INT64_MIN;
    for (const Task& task : tasks) {
        totals.instants += task.kind == TaskKind::Instant ? 1 : 0;
        if (!task.counts())
            continue;
        if (totals.tasks++ == 0)
            span = {task.start, task.start};
        totals.total = addSaturated(totals.total, task.duration());
        if (isBusy(task.category)) {
            const Ticks countedEnd = std::max(busyEnd, blockedEnd);
            totals.busy += std::max(task.end, countedEnd) - std::max(task.start, countedEnd);
            busyEnd = std::max(busyEnd, task.end);
        } else if (task.category == TaskCategory::Wait && isThread && task.end <= busyEnd) {
            totals.busy -= std::max(task.end, blockedEnd) - std::max(task.start, blockedEnd);
            blockedEnd = std::max(blockedEnd, task.end);
        } else if (task.category == TaskCategory::Wait && isThread) {
            blockedEnd = std::max(blockedEnd, task.end);
        }
        span.end = std::max(span.end, task.end);
    }
    if (totals.tasks > 0)
        totals.span = span;
    return totals;
}

/// Hands out rows to tasks that come in start order.
class RowAllocator {
public:
    std::uint32_t place(const Task& task, std::uint32_t lowest) {
        const std::uint32_t row = freeRow(task.start, lowest);
        if (row == m_ends.size())
            m_ends.emplace_back();
        m_ends[row] = task.end;
        return row;
    }
    std::size_t size() const { return m_ends.size(); }

private:
    // Searching every row would be quadratic where thousands of tasks overlap. Those tend to end in the order that
    // they began, so past the nearest rows a cursor that circles the rest soon meets a free one.
    std::uint32_t freeRow(Ticks start, std::uint32_t lowest) {
        constexpr std::uint32_t probes = 64;
        const auto count = static_cast<std::uint32_t>(m_ends.size());
        const std::uint32_t nearEnd = std::min(count, lowest + probes);
        for (std::uint32_t row = lowest; row < nearEnd; ++row)
            if (m_ends[row] <= start)
                return row;
        for (std::uint32_t probe = 0; probe < probes && nearEnd < count; ++probe) {
            m_cursor = m_cursor + 1 < nearEnd || m_cursor + 1 >= count ? nearEnd : m_cursor + 1;
            if (m_ends[m_cursor] <= start)
                return m_cursor;
        }
        return count;
    }

    std::vector<Ticks> m_ends;
    std::uint32_t m_cursor = 0;
};

/// The chain of tasks that contain the latest one.
class Containers {
public:
    struct Entry {
        Ticks end;
        std::uint32_t row;
        std::uint32_t position;
    };

    const Entry* innermostAround(const Task& task) {
        while (!m_chain.empty() && (m_chain.back().end < task.end || m_chain.back().end <= task.start))
            m_chain.pop_back();
        return m_chain.empty() ? nullptr : &m_chain.back();
    }
    void enter(Entry entry) { m_chain.push_back(entry); }

private:
    std::vector<Entry> m_chain;
};

void spreadOverRows(std::span<const Task> tasks, LaneContent& content) {
    PodVector<std::uint32_t> rows(tasks.size());
    std::vector<std::uint32_t> next;
    RowAllocator allocator;
    Containers containers;
    for (std::size_t index = 0; index < tasks.size(); ++index) {
        const auto* parent = containers.innermostAround(tasks[index]);
        rows[index] = allocator.place(tasks[index], parent ? parent->row + 1 : 0);
        containers.enter({tasks[index].end, rows[index], 0});
        next.resize(allocator.size());
        ++next[rows[index]];
    }
    std::partial_sum(next.begin(), next.end(), std::back_inserter(content.rowOffsets));
    next = content.rowOffsets;

    content.tasks.resize(tasks.size());
    content.parents.resize(tasks.size());
    containers = {};
    for (std::size_t index = 0; index < tasks.size(); ++index) {
        const std::uint32_t position = next[rows[index]]++;
        const auto* parent = containers.innermostAround(tasks[index]);
        content.tasks[position] = tasks[index];
        content.parents[position] = parent ? parent->position : LaneContent::noParent;
        containers.enter({tasks[index].end, rows[index], position});
    }
}

} // namespace

LaneContent packRows(PodVector<Task> tasks, LaneKind kind) {
    LaneContent content;
    content.totals = sumUp(tasks, !isOnDevice(kind));
    const auto overlap = [](const Task& task, const Task& next) { return next.start < task.end; };
    if (std::ranges::adjacent_find(tasks, overlap) != tasks.end()) {
        spreadOverRows(tasks, content);
    } else if (!tasks.empty()) {
        content.rowOffsets.push_back(static_cast<std::uint32_t>(tasks.size()));
        content.tasks = std::move(tasks);
    }
    return content;
}

std::span<const Task> tasksNear(std::span<const Task> row, TimeRange range) {
    // A row is sorted and free of overlaps, so its end times are sorted too.
    const auto first = std::ranges::lower_bound(row, range.start, {}, &Task::end);
    return {first, std::ranges::upper_bound(first, row.end(), range.end, {}, &Task::start)};
}

} // namespace npuscope
