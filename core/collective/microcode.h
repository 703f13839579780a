#pragma once

#include "core/collective/task_graph.h"

namespace npuscope::hccl {

/// A CCU's instructions as HCCL logged them. The log has no launch arguments, so they are listed and never run.
struct Microcode {
    struct Instruction {
        std::uint32_t id = 0;
        std::string text;
        /// Another process wrote into the middle of its line.
        bool isTorn = false;
    };

    std::uint32_t rank = none;
    std::uint32_t firstId = 0;
    /// As the log announces it; lines can be missing.
    std::uint32_t statedCount = 0;
    /// By id.
    std::vector<Instruction> instructions;

    bool holds(std::uint32_t id) const { return id >= firstId && id - firstId < statedCount; }
    /// Those with ids from `first` on, up to `count` of them.
    std::span<const Instruction> range(std::uint32_t first, std::uint32_t count) const;
};

/// One launch entry of a CCU task.
struct Launch {
    std::uint32_t die = 0;
    std::uint32_t mission = 0;
    std::uint32_t firstInstruction = 0;
    std::uint32_t instructionCount = 0;
    /// Among the log's microcode, or `none`.
    std::uint32_t program = none;
};

/// What an instruction's text says of order.
struct InstructionFacts {
    struct Mask {
        std::uint32_t cke = 0;
        std::uint32_t bits = 0;
        bool isRemote = false;
    };

    /// "load", "jump", "transfer", "reduce", "sync", "wait", "set", "loop" or "loop group".
    std::string_view kind;
    /// Only masks with a bit.
    std::vector<Mask> waits;
    std::vector<Mask> sets;
    /// The first and last instruction of a loop's body.
    std::optional<std::pair<std::uint32_t, std::uint32_t>> body;
    /// The first loop of a loop group.
    std::optional<std::uint32_t> firstLoop;

    static InstructionFacts of(std::string_view text);
};

/// "CKE 256 mask 0x7, remote CKE 3 mask 0x1"
std::string describe(std::span<const InstructionFacts::Mask> masks);

} // namespace npuscope::hccl
