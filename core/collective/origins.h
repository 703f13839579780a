#pragma once

#include "core/collective/task_graph.h"

namespace npuscope::hccl {

/// What a range of bytes holds: the bytes of INPUT that were copied or reduced into it.
struct Origins {
    /// Byte x holds byte x + `shift` of the INPUT of each of these ranks.
    struct Run {
        std::int64_t shift = 0;
        std::uint32_t firstRank = 0;
        std::uint32_t rankCount = 1;

        auto operator<=>(const Run&) const = default;
    };
    /// Why a reduction went wrong. It stays with the bytes wherever they go.
    enum class ReductionError : std::uint8_t { None, Undefined, Twice, MixedOps };

    /// Sorted, and as few as possible.
    std::vector<Run> runs;
    /// Empty for a plain copy.
    std::optional<ReduceOp> reduction;
    ReductionError flaw = ReductionError::None;

    bool isOfOneRank() const { return runs.size() == 1 && runs.front().rankCount == 1 && flaw == ReductionError::None; }
    /// The same bytes, held `distance` further on.
    Origins movedBy(std::int64_t distance) const;
    Origins reducedWith(const Origins& other, ReduceOp op) const;
    /// "the sum of INPUT [0, 64) of ranks 0-2, 5", for these bytes of the buffer that holds it.
    std::string text(const Slice& bytes) const;
    bool operator==(const Origins&) const = default;
};

/// "with an origin counted twice"
std::string_view describe(Origins::ReductionError flaw);

} // namespace npuscope::hccl
