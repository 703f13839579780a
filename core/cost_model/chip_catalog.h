#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace npuscope {

/// The capacities of one core's buffers, in bytes.
struct BufferSizes {
    std::int64_t unifiedBuffer;
    std::int64_t l1;
    std::int64_t l0c;
};

/// The published figures of one chip.
struct ChipSpecification {
    /// "910B3"
    std::string_view name;
    /// The name that the profiler writes, which does not tell the variant: "910B".
    std::string_view family;
    std::int64_t cubeCoreCount;
    /// Equal to `cubeCoreCount` where each core has a cube unit and a vector unit.
    std::int64_t vectorCoreCount;
    std::int64_t coreMegahertz;
    BufferSizes buffers;
    /// For the flags between one pair of pipes.
    std::int64_t eventIdCount = 8;

    bool hasUnifiedCores() const { return cubeCoreCount == vectorCoreCount; }
};

/// The most common family comes first.
std::span<const ChipSpecification> getChipCatalog();

/// Null if `name` is not a chip of the catalog. `name` is in the form of `canonicalChipName`.
const ChipSpecification* findChip(std::string_view name);

/// The family of a chip or family called `name`, which need not be in the catalog: "950" for "950DT_9581". Empty if
/// `name` is of no known family.
std::string_view findChipFamily(std::string_view name);

/// The chip called `name`, else the first chip of its family. Null if there is neither.
const ChipSpecification* findChipOrFamily(std::string_view name);

} // namespace npuscope
