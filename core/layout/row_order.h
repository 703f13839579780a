#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace npuscope {

struct RowLink {
    std::uint32_t from;
    std::uint32_t to;
};

/// The rows in an order in which the links are shorter in sum, or else as they are. Each row has its group in `groups`,
/// and a run of one group keeps its place.
std::vector<std::uint32_t> orderRows(std::span<const std::uint32_t> groups, std::span<const RowLink> links);

} // namespace npuscope
