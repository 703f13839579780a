#pragma once

#include "core/algorithms/happens_before.h"

namespace npuscope {

/// A step reads or writes the bytes [begin, end) of a buffer.
struct MemoryAccess {
    std::uint32_t step;
    std::uint32_t buffer;
    std::uint64_t begin;
    std::uint64_t end;
    bool writes;
};

/// Two accesses, by their numbers, that overlap with nothing to order their steps. At least one writes.
struct Hazard {
    std::uint32_t first;
    std::uint32_t second;
    auto operator<=>(const Hazard&) const = default;
};

/// Each access is held against the latest write of its bytes, and a write also against the reads since. So every
/// hazard found is real, and some are found if there are any, but one that others imply may be left out.
std::vector<Hazard> findHazards(const HappensBefore& order, std::span<const MemoryAccess> accesses,
                                const JobContext& job = {});

} // namespace npuscope
