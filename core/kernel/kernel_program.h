#pragma once

#include "core/algorithms/lane_execution.h"
#include "core/kernel/kernel.h"

namespace npuscope {

/// A priced kernel run as lanes: step n is row n, and each key is a flag or a tensor.
struct KernelProgram {
    struct CorePipe {
        StringId core;
        Pipe pipe;
        auto operator<=>(const CorePipe&) const = default;
    };
    /// A use of a tensor, whether or not it orders anything.
    struct Access {
        std::uint32_t row;
        std::uint32_t key;
        bool writes;
    };

    /// It must outlive this.
    const KernelEstimate& priced;
    LaneProgram program;
    std::vector<CorePipe> lanes;
    /// "MTE2→V #0", or the tensor's name.
    std::vector<std::string> keyLabels;
    /// In program order.
    std::vector<Access> accesses;
    Execution execution;

    explicit KernelProgram(const KernelEstimate& kernel);
    bool isFlag(std::uint32_t key) const { return program.keys()[key] == LaneProgram::KeyKind::Counting; }
    std::uint32_t laneOf(std::size_t row) const { return program.steps()[row].lane; }
    /// "PIPE-V", "aiv0-PIPE-V"
    std::string laneTitle(std::uint32_t lane) const;
    /// The latest end.
    Ticks length() const;
};

} // namespace npuscope
