#pragma once

#include "core/cost_model/chip_model.h"
#include "core/cost_model/instruction.h"

namespace npuscope {

/// An instruction's ideal cost: back-to-back throughput on one core, with no issue or latency term.
struct Price {
    /// Set where it is known, even without a price.
    std::optional<Pipe> pipe;
    std::optional<std::int64_t> cycles;
    /// Why there are no cycles.
    std::string errorReason;
    /// Substitutions and doubts about a price that was given.
    std::vector<std::string> notes;

    /// Bytes moved, elements processed, or m·k·n.
    std::optional<std::int64_t> size;
    CurveAxis sizeUnit = CurveAxis::Elements;
    /// Bytes per cycle, or for MMAD operations per cycle, after the L2 hit ratio.
    std::optional<double> rate;
    /// The curve that was read and the point on it, before the L2 hit ratio. It lasts as long as the model.
    const Curve* curve = nullptr;
    CurvePoint point{};

    /// Whether `cycles` is the instruction's own figure; `modelCycles` is then the one that it replaces.
    bool isGiven = false;
    std::optional<std::int64_t> modelCycles;
    /// A buffer that one operand alone is too large for.
    std::string_view overfilled;
};

/// `l2HitRatio` serves where the instruction has none of its own.
Price estimateCost(const Instruction& instruction, const ChipModel& model, double l2HitRatio);

/// One instruction for each thing that the model can price, at a telling size.
std::vector<Instruction> catalogueOf(const ChipModel& model);

} // namespace npuscope
