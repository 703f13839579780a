#pragma once

#include "core/base/pod_vector.h"
#include "core/model/task.h"

#include <vector>

namespace npuscope {

/// One task of a row, or a run of tasks that is too short to take apart on screen.
struct Piece {
    Ticks start;
    Ticks end;
    Ticks busy;
    /// The longest task, as an index into the row, and its name.
    std::uint32_t longest;
    StringId name;
};

/// Summaries of a row's tasks in runs of 8, 32, 128 and so on, so that painting costs by the pixel, not by the task.
class RowPyramid {
public:
    /// The row must outlive the pyramid.
    explicit RowPyramid(std::span<const Task> row);

    std::span<const Task> tasks() const { return m_row; }

    /// Calls `visit(piece, first, count)` in time order for pieces that cover all the tasks near `range`.
    /// A piece of several tasks is no longer than `resolution`.
    void forEachPiece(TimeRange range, Ticks resolution, auto&& visit) const {
        if (m_levels.empty())
            visitTasks(0, m_row.size(), range, visit);
        else
            visitLevel(m_levels.size() - 1, 0, range, resolution, visit);
    }

private:
    static constexpr unsigned leafBits = 3;
    static constexpr unsigned branchBits = 2;

    void visitTasks(std::size_t first, std::size_t last, TimeRange range, auto& visit) const {
        for (auto index = static_cast<std::uint32_t>(first); index < last; ++index)
            if (const Task& task = m_row[index]; task.end >= range.start && task.start <= range.end)
                visit(Piece{task.start, task.end, task.duration(), index, task.name}, index, 1U);
    }

    /// Visits the children of the node `parent` of the level above.
    void visitLevel(std::size_t level, std::size_t parent, TimeRange range, Ticks resolution, auto& visit) const {
        const PodVector<Piece>& nodes = m_levels[level];
        const std::size_t shift = leafBits + branchBits * level;
        const std::size_t end = std::min((parent + 1) << branchBits, nodes.size());
        for (std::size_t index = parent << branchBits; index < end; ++index) {
            const Piece& node = nodes[index];
            if (node.end < range.start || node.start > range.end)
                continue;
            const std::size_t first = index << shift;
            const std::size_t last = std::min((index + 1) << shift, m_row.size());
            if (node.end - node.start <= resolution)
                visit(node, static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(last - first));
            else if (level == 0)
                visitTasks(first, last, range, visit);
            else
                visitLevel(level - 1, index, range, resolution, visit);
        }
    }

    std::span<const Task> m_row;
    /// The finest first.
    std::vector<PodVector<Piece>> m_levels;
};

} // namespace npuscope
