#pragma once

#include "core/kernel/kernel_source.h"

namespace npuscope::pypto {

/// An operation of a leaf function, with program.json's own numbers.
struct LeafOperation {
    std::string opcode;
    std::vector<std::int64_t> reads;
    std::vector<std::int64_t> writes;
    std::optional<std::int64_t> sourcePipe;
    std::optional<std::int64_t> destinationPipe;
    std::int64_t eventId = 0;
};

struct LeafOperand {
    /// "[16,128]"
    std::string shape;
    std::string dtype;
    std::optional<std::int64_t> memory;
};

/// A row for each operation, in issue order. Those that cost nothing become comments, and those that the model lacks
/// keep their opcode.
Kernel kernelOfLeaf(std::span<const LeafOperation> operations,
                    const std::function<LeafOperand(std::int64_t)>& operandOf);

} // namespace npuscope::pypto
