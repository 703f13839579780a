#pragma once

#include "core/cost_model/pricing.h"
#include "core/kernel/kernel_unrolling.h"

namespace npuscope {

/// Where one instruction runs and what it touches. Its names are ids in the unrolled table's strings.
struct KernelRow {
    StringId core{};
    StringId flagSourceCore{};
    StringId flagDestinationCore{};
    /// Tensors, separated by spaces.
    StringId reads{};
    StringId readsReady{};
    StringId writes{};
};

/// A price for each row. Rows with the same operands share one, which is what makes a long kernel quick.
struct RowPrices {
    std::vector<Price> distinct;
    std::vector<std::uint32_t> indices;

    std::size_t size() const { return indices.size(); }
    const Price& operator[](std::size_t row) const { return distinct[indices[row]]; }
};

/// A kernel's instructions in program order, each with its price. Rows are those of the unrolled table.
struct KernelEstimate {
    /// As written.
    std::shared_ptr<const Kernel> kernel;
    /// Owns the prices' curves.
    std::shared_ptr<const ChipModel> model;
    UnrolledKernel unrolled;
    std::vector<KernelRow> rows;
    /// One for each of the distinct prices.
    std::vector<Instruction> instructions;
    RowPrices prices;

    const Kernel& table() const { return *unrolled.table; }
    const Instruction& instructionOf(std::size_t row) const { return instructions[prices.indices[row]]; }
    Position positionOf(std::size_t row) const;
    std::size_t unpricedCount() const;
};

/// Unrolls and prices. A cell that cannot be read spoils only its row. Refusals and notes go to `diagnostics`, by line.
Result<KernelEstimate> priceKernel(std::shared_ptr<const Kernel> kernel, std::shared_ptr<const ChipModel> model,
                                   double l2HitRatio, const ParameterValues& parameters, Diagnostics& diagnostics);

} // namespace npuscope
