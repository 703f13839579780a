#include "core/cost_model/chip_catalog.h"

#include <algorithm>
#include <array>

namespace npuscope {
namespace {

constexpr BufferSizes buffers910B{196'608, 524'288, 131'072};
constexpr BufferSizes buffers950{253'952, 524'288, 262'144};
constexpr BufferSizes unifiedCoreBuffers{262'144, 1'048'576, 262'144};

// From src/platform/platform_config in hicann/runtime (CANN Open Software License 2.0). The clocks of the 910B4 and the
// 310P are those that profiles count; the files say 1500 and 1060 MHz.
constexpr auto catalog = std::to_array<ChipSpecification>({
    {"910B1", "910B", 24, 48, 1850, buffers910B},
    {"910B2", "910B", 24, 48, 1800, buffers910B},
    {"910B2C", "910B", 24, 48, 1800, buffers910B},
    {"910B3", "910B", 20, 40, 1800, buffers910B},
    {"910B4", "910B", 20, 40, 1650, buffers910B},
    {"910B4-1", "910B", 20, 40, 1650, buffers910B},
    {"910_9391", "910B", 24, 48, 1850, buffers910B},
    {"910_9392", "910B", 24, 48, 1850, buffers910B},
    {"910_9381", "910B", 24, 48, 1800, buffers910B},
    {"910_9382", "910B", 24, 48, 1800, buffers910B},
    {"910_9372", "910B", 20, 40, 1800, buffers910B},
    {"910_9362", "910B", 20, 40, 1500, buffers910B},
    {"910_9363", "910B", 20, 40, 1500, buffers910B},
    {"950PR_9579", "950", 28, 56, 1650, buffers950},
    {"950PR_9589", "950", 32, 64, 1650, buffers950},
    {"950PR_9599", "950", 36, 72, 1800, buffers950},
    {"310P3", "310P", 8, 8, 1080, unifiedCoreBuffers},
    {"910A", "910A", 32, 32, 1000, unifiedCoreBuffers, 4},
});

struct FamilyPrefix {
    std::string_view prefix;
    std::string_view family;
};

constexpr auto familyPrefixes = std::to_array<FamilyPrefix>(
    {{"910B", "910B"}, {"910_93", "910B"}, {"910_95", "950"}, {"950", "950"}, {"310P", "310P"}, {"910A", "910A"}});

} // namespace

std::span<const ChipSpecification> getChipCatalog() {
    return catalog;
}

const ChipSpecification* findChip(std::string_view name) {
    const auto* found = std::ranges::find(catalog, name, &ChipSpecification::name);
    return found == catalog.end() ? nullptr : found;
}

std::string_view findChipFamily(std::string_view name) {
    const auto* found = std::ranges::find_if(
        familyPrefixes, [name](const FamilyPrefix& entry) { return name.starts_with(entry.prefix); });
    return found == familyPrefixes.end() ? std::string_view() : found->family;
}

const ChipSpecification* findChipOrFamily(std::string_view name) {
    if (const ChipSpecification* chip = findChip(name))
        return chip;
    const auto* found = std::ranges::find(catalog, findChipFamily(name), &ChipSpecification::family);
    return found == catalog.end() ? nullptr : found;
}

} // namespace npuscope
