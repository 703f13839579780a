#pragma once

#include "core/cost_model/curve.h"

#include <cstdint>
#include <map>
#include <optional>

namespace npuscope {

/// One core's throughputs and sizes.
struct ChipModel {
    template <class T>
    using ByName = std::map<std::string, T, std::less<>>;

    /// The chip that the curves were measured on.
    std::string name;
    /// The core clock, which is another chip's where that one borrows the curves.
    std::int64_t hertz = 0;
    std::string credit;
    /// How much slower a move is when it misses the L2 cache.
    double l2MissDivisor = 1;
    double cubeMacsPerCycle = 0;
    ByName<std::int64_t> fixedCycles;
    ByName<std::int64_t> bufferBytes;
    /// Bytes per cycle, by path: "GM->UB".
    ByName<double> theoreticalRates;
    /// The clocks of chips that may borrow the curves.
    ByName<std::int64_t> relatedClocks;
    /// The chip whose clock and own curves were put in place of the model's, if any.
    std::string standsInFor;
    /// Sorted by `sortCurves`.
    std::vector<Curve> curves;

    /// Call it after any change to the curves or the buffers, which it also indexes.
    void sortCurves();
    std::span<const Curve> curvesOf(std::string_view instruction) const;
    const Curve* findCurve(std::string_view instruction, std::string_view from, std::string_view to, CurveAxis axis,
                           bool transposed = false) const;
    /// Empty for a memory with no limit.
    std::optional<std::int64_t> capacityOf(std::string_view memory) const;
    /// What the hardware allows at most on this curve's path or unit, in the curve's own unit.
    std::optional<double> theoreticalPeakOf(const Curve& curve) const;
    /// The chip that prices are for.
    const std::string& targetName() const { return standsInFor.empty() ? name : standsInFor; }
    /// "910B1", or "910B3 (with 910B1 curves)".
    std::string title() const;

    /// Made by `sortCurves`: an open-addressed table of places in `curves`, plus one.
    std::vector<std::uint32_t> curveSlots;
    /// Likewise: sizes by the hash of a memory's name.
    std::vector<std::pair<std::uint64_t, std::int64_t>> capacities;
};

} // namespace npuscope
