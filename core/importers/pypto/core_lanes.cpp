#include "core/importers/pypto/core_lanes.h"

#include "core/base/text.h"
#include "core/base/translation.h"
#include "core/cost_model/chip_catalog.h"

#include <format>

namespace npuscope::pypto {
namespace {

struct CoreSpelling {
    /// In upper case, less hyphens and underscores.
    std::string_view spelling;
    std::string_view lanePrefix;
    std::string_view group;
    LaneKind kind;
    int displayOrder;
};

// The first match wins, and "AICPU" begins with "AIC".
constexpr std::array coreSpellings{
    CoreSpelling{"AICPU", "AICPU", "AI CPU", LaneKind::AiCpu, 3},
    CoreSpelling{"AIC", "AIC", "Cube", LaneKind::Cube, 0},
    CoreSpelling{"AIV", "AIV", "Vector", LaneKind::Vector, 1},
    CoreSpelling{"MIX", "MIX", "Mixed", LaneKind::MixedCore, 2},
    CoreSpelling{"HUB", "HUB", "Hub", LaneKind::Other, 4},
    CoreSpelling{"FAKE", "Fake Core", "Invented bars", LaneKind::Derived, 6},
    CoreSpelling{"", "Core", "Other cores", LaneKind::Other, 5},
};

std::size_t typeIndexOf(std::string_view coreType) {
    std::string spelling = upperCased(trimmed(coreType));
    std::erase_if(spelling, [](char c) { return c == '-' || c == '_' || c == ' '; });
    return std::ranges::find_if(coreSpellings,
                                [&](const CoreSpelling& known) { return spelling.starts_with(known.spelling); }) -
           coreSpellings.begin();
}

} // namespace

void reportMissingStart(Diagnostics& diagnostics, Position position) {
    diagnostics.reportDataLoss(Tr::translate("a task whose start was not recorded is shown at its end, with length 0"),
                               position);
}

LaneKind laneKindOfCore(std::string_view coreType) {
    return coreSpellings[typeIndexOf(coreType)].kind;
}

void checkCoreType(std::string_view coreType, Diagnostics& diagnostics) {
    if (coreSpellings[typeIndexOf(coreType)].spelling.empty())
        diagnostics.warn(
            Tr::translate("a core of missing or unknown type is drawn, but not counted as a cube or vector core"));
}

ChipInfo describeChip(std::span<const std::string> types, std::optional<std::int64_t> counterHertz) {
    ChipInfo chip;
    if (counterHertz == systemCounterHertz)
        chip.name = "910B";
    else if (counterHertz == nanosecondsPerSecond)
        chip.name = "950";
    // A run may use only some of the cores, so the count tells the chip only if a chip has just that many.
    const std::int64_t cubeCoreCount = std::ranges::count(types, LaneKind::Cube, laneKindOfCore);
    if (std::ranges::any_of(getChipCatalog(), [&](const ChipSpecification& known) {
            return known.family == chip.name && known.cubeCoreCount == cubeCoreCount;
        }))
        chip.cubeCoreCount = cubeCoreCount;
    return chip;
}

std::string coreName(std::string_view coreType, std::int64_t number) {
    return std::format("{}_{}", coreSpellings[typeIndexOf(coreType)].lanePrefix, number);
}

LaneId CoreLanes::laneOf(std::string_view coreType, std::int64_t number) {
    const auto [lane, isNew] = m_lanes.try_emplace({typeIndexOf(coreType), number});
    if (isNew)
        lane->second = m_builder.addLane(describe(coreType, number));
    return lane->second;
}

Lane CoreLanes::describe(std::string_view coreType, std::int64_t number) {
    const auto [group, isNew] = m_groups.try_emplace(typeIndexOf(coreType));
    const CoreSpelling& type = coreSpellings[group->first];
    if (isNew)
        group->second = m_builder.addGroup(
            {.name = std::string(type.group), .parent = m_parentGroup, .sortKey = type.displayOrder});
    return {coreName(coreType, number), type.kind, group->second, number};
}

} // namespace npuscope::pypto
