#include "core/layout/row_pyramid.h"

namespace npuscope {

RowPyramid::RowPyramid(std::span<const Task> row) : m_row(row) {
    if (row.size() <= (1U << leafBits))
        return;
    // The length of each node's longest task is needed only while building.
    PodVector<Ticks> longest(((row.size() - 1) >> leafBits) + 1);
    const auto addLevel = [&](std::size_t count, unsigned bits, auto childAt) {
        PodVector<Piece> level(((count - 1) >> bits) + 1);
        for (std::size_t index = 0; index < level.size(); ++index) {
            auto [node, length] = childAt(index << bits);
            for (std::size_t child = (index << bits) + 1; child < std::min((index + 1) << bits, count); ++child) {
                const auto [next, nextLength] = childAt(child);
                node.end = next.end;
                node.busy += next.busy;
                if (nextLength > length) {
                    length = nextLength;
                    node.longest = next.longest;
                    node.name = next.name;
                }
            }
            level[index] = node;
            longest[index] = length;
        }
        m_levels.push_back(std::move(level));
    };
    addLevel(row.size(), leafBits, [&](std::size_t index) {
        const Task& task = row[index];
        return std::pair(Piece{task.start, task.end, task.duration(), static_cast<std::uint32_t>(index), task.name},
                         task.duration());
    });
    while (m_levels.back().size() > (1U << branchBits))
        addLevel(m_levels.back().size(), branchBits,
                 [&](std::size_t index) { return std::pair(m_levels.back()[index], longest[index]); });
}

} // namespace npuscope
