#include "core/cost_model/chip_model.h"

#include "core/base/translation.h"
#include "core/cost_model/lower_bound.h"
#include "core/cost_model/short_name.h"

#include <algorithm>
#include <bit>
#include <format>

namespace npuscope {
namespace {

std::size_t firstSlotOf(ShortName instruction, ShortName from, ShortName to) {
    return (instruction.hash() + 3 * from.hash() + 5 * to.hash()) >> 44;
}

} // namespace

void ChipModel::sortCurves() {
    std::ranges::sort(curves, {}, [](const Curve& curve) {
        return std::tie(curve.instruction, curve.from, curve.to, curve.transposed, curve.axis);
    });
    curveSlots.assign(std::bit_ceil(4 * curves.size() + 1), 0);
    for (std::uint32_t place = 0; const Curve& curve : curves) {
        std::size_t slot = firstSlotOf(ShortName(curve.instruction), ShortName(curve.from), ShortName(curve.to));
        while (curveSlots[slot & (curveSlots.size() - 1)] != 0)
            ++slot;
        curveSlots[slot & (curveSlots.size() - 1)] = ++place;
    }
    capacities.clear();
    for (const auto& [memory, bytes] : bufferBytes)
        capacities.emplace_back(ShortName(memory).hash(), bytes);
}

std::span<const Curve> ChipModel::curvesOf(std::string_view instruction) const {
    return std::ranges::equal_range(curves, instruction, {},
                                    [](const Curve& curve) { return std::string_view(curve.instruction); });
}

const Curve* ChipModel::findCurve(std::string_view instruction, std::string_view from, std::string_view to,
                                  CurveAxis axis, bool transposed) const {
    const std::array names{ShortName(instruction), ShortName(from), ShortName(to)};
    const auto isSame = [&](std::string_view known, std::string_view wanted, std::size_t index) {
        return ShortName(known) == names[index] && (wanted.size() <= 8 || known == wanted);
    };
    for (std::size_t slot = firstSlotOf(names[0], names[1], names[2]); !curveSlots.empty(); ++slot) {
        const std::uint32_t place = curveSlots[slot & (curveSlots.size() - 1)];
        if (place == 0)
            break;
        const Curve& curve = curves[place - 1];
        if (curve.axis == axis && curve.transposed == transposed && isSame(curve.instruction, instruction, 0) &&
            isSame(curve.from, from, 1) && isSame(curve.to, to, 2))
            return &curve;
    }
    return nullptr;
}

std::optional<std::int64_t> ChipModel::capacityOf(std::string_view memory) const {
    const auto found =
        std::ranges::find(capacities, ShortName(memory).hash(), &std::pair<std::uint64_t, std::int64_t>::first);
    return found == capacities.end() ? std::nullopt : std::optional(found->second);
}

std::optional<double> ChipModel::theoreticalPeakOf(const Curve& curve) const {
    if (curve.axis == CurveAxis::Macs)
        return 2 * cubeMacsPerCycle;
    if (curve.axis == CurveAxis::Elements)
        return curve.peak <= peak::vectorBytes ? std::optional(peak::vectorBytes) : std::nullopt;
    const auto found = theoreticalRates.find(std::format("{}->{}", curve.from, curve.to));
    return found == theoreticalRates.end() ? std::nullopt : std::optional(found->second);
}

std::string ChipModel::title() const {
    return standsInFor.empty() ? name : Tr::translate("{} (with {} curves)", standsInFor, name);
}

} // namespace npuscope
