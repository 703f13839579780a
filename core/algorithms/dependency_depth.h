#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace npuscope {

/// An edge between nodes that are numbered from zero.
struct Arc {
    std::uint32_t from;
    std::uint32_t to;
};

struct DependencyDepths {
    /// The number of arcs on the longest path to each node. Arcs that close a cycle are not followed.
    std::vector<std::uint32_t> ofNode;
    /// The nodes of one cycle, in order; empty if there is none.
    std::vector<std::uint32_t> cycle;
};

/// Takes linear time, and no stack however long the paths.
DependencyDepths findDepths(std::size_t nodeCount, std::span<const Arc> arcs);

} // namespace npuscope
