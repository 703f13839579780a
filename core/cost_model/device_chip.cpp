#include "core/cost_model/device_chip.h"

#include "core/cost_model/chip_catalog.h"
#include "core/cost_model/chip_model.h"

namespace npuscope {

ResolvedChip resolveChip(const ChipInfo& stated, const ChipModel& assumedModel) {
    constexpr std::int64_t hertzPerMegahertz = 1'000'000;
    const std::string& assumedName = assumedModel.targetName();
    const auto computeScore = [&](const ChipSpecification& chip) {
        return std::tuple(chip.name == stated.name, chip.family == findChipFamily(stated.name),
                          chip.cubeCoreCount == stated.cubeCoreCount,
                          chip.coreMegahertz * hertzPerMegahertz == stated.coreHertz, chip.name == assumedName,
                          chip.family == findChipFamily(assumedName));
    };
    const ChipSpecification& chip = *std::ranges::max_element(getChipCatalog(), {}, computeScore);
    const bool isNamed = chip.name == stated.name;
    const bool tellsNothing = stated.name.empty() && !stated.cubeCoreCount;
    // A chip model file may have a clock of its own.
    const std::int64_t assumedHertz = !isNamed && (tellsNothing || chip.name == assumedName)
                                          ? assumedModel.hertz
                                          : chip.coreMegahertz * hertzPerMegahertz;
    return {stated.cubeCoreCount.value_or(chip.cubeCoreCount), stated.vectorCoreCount.value_or(chip.vectorCoreCount),
            stated.coreHertz.value_or(assumedHertz), !isNamed && !(stated.cubeCoreCount && stated.vectorCoreCount),
            !isNamed && !stated.coreHertz};
}

ResolvedChip resolveChip(const Document& document, std::optional<DeviceId> device) {
    const std::vector<Device>& devices = document.trace->metadata().devices;
    const std::size_t index = device ? indexOf(*device) : 0;
    return resolveChip(index < devices.size() ? devices[index].chip : ChipInfo(), *document.chip);
}

} // namespace npuscope
