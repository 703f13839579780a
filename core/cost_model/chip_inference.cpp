#include "core/cost_model/chip_inference.h"

#include "core/cost_model/chip_catalog.h"

#include <algorithm>
#include <ranges>
#include <vector>

namespace npuscope {
namespace {

using Candidates = std::vector<ChipSpecification>;

/// Keeps the candidates that `fits` accepts. Returns false, and keeps all, if it accepts none.
bool narrowCandidates(Candidates& candidates, auto fits) {
    if (std::ranges::none_of(candidates, fits))
        return false;
    std::erase_if(candidates, std::not_fn(fits));
    return true;
}

/// The vendor's operators launch one block for each core whenever the work is large enough.
void narrowByBlockCounts(const KernelEvidence& evidence, Candidates& candidates) {
    constexpr std::int64_t minKernelCount = 3;
    const auto countKernels = [](const std::map<std::int64_t, std::int64_t>& counts, std::int64_t blockCount) {
        const auto found = counts.find(blockCount);
        return found == counts.end() ? 0 : found->second;
    };
    const auto countVotes = [&](const ChipSpecification& chip) {
        return countKernels(evidence.cubeKernelCounts, chip.cubeCoreCount) +
               countKernels(evidence.vectorKernelCounts, chip.vectorCoreCount);
    };
    const ChipSpecification best = std::ranges::max(candidates, {}, countVotes);
    const auto agrees = [&](const ChipSpecification& chip) { return chip.cubeCoreCount == best.cubeCoreCount; };
    const auto isOutvoted = [&](const ChipSpecification& chip) {
        return agrees(chip) || 2 * countVotes(chip) <= countVotes(best);
    };
    if (countVotes(best) >= minKernelCount && std::ranges::all_of(candidates, isOutvoted))
        narrowCandidates(candidates, agrees);
}

} // namespace

void inferChip(const KernelEvidence& evidence, ChipInfo& chip) {
    Candidates candidates(std::from_range, getChipCatalog());
    const bool isFamilyKnown =
        narrowCandidates(candidates, [&](const auto& each) { return each.family == findChipFamily(chip.name); });
    if (!isFamilyKnown && !chip.name.empty())
        return;
    narrowCandidates(candidates, [&](const auto& each) { return each.name == chip.name; });
    narrowCandidates(candidates, [&](const auto& each) { return each.hasUnifiedCores() == evidence.hasUnifiedCores; });
    if (chip.cubeCoreCount &&
        !narrowCandidates(candidates, [&](const auto& each) { return each.cubeCoreCount == chip.cubeCoreCount; }))
        return;
    constexpr std::int64_t clockToleranceHertz = 22'000'000;
    narrowCandidates(candidates, [&](const auto& each) {
        return chip.coreHertz && std::abs(each.coreMegahertz * 1'000'000 - *chip.coreHertz) <= clockToleranceHertz;
    });
    narrowByBlockCounts(evidence, candidates);

    const ChipSpecification& first = candidates.front();
    if (chip.name.empty() &&
        std::ranges::all_of(candidates, [&](const auto& each) { return each.family == first.family; }))
        chip.name = first.family;
    if (std::ranges::all_of(candidates, [&](const auto& each) { return each.cubeCoreCount == first.cubeCoreCount; })) {
        chip.cubeCoreCount = first.cubeCoreCount;
        chip.vectorCoreCount = chip.vectorCoreCount.value_or(first.vectorCoreCount);
    }
}

} // namespace npuscope
