#pragma once

#include "core/kernel/kernel_program.h"

namespace npuscope {

/// What decides a kernel's time.
struct Bottleneck {
    struct PipeLoad {
        std::string title;
        std::size_t instructions = 0;
        Ticks busy = 0;
        /// The part of `busy` that lies on the critical path.
        Ticks critical = 0;
    };
    struct Step {
        /// How long its pipe stood idle before it.
        Ticks waited = 0;
        /// The row whose end let it start; empty for one that starts at 0 or never.
        std::optional<std::uint32_t> releaser;
        /// "flag MTE2→V #0" or "tensor x", as a place in `causes`; empty where it only queued on its pipe.
        std::optional<std::uint32_t> cause;
        bool isCritical = false;
    };

    Ticks length = 0;
    /// In the order that data passes through them.
    std::vector<PipeLoad> pipes;
    /// One for each row.
    std::vector<Step> steps;
    std::vector<std::string> causes;
    /// Rows from cycle 0 to the end, each starting as the one before ends.
    std::vector<std::uint32_t> criticalPath;
};

Bottleneck bottleneckOf(const KernelProgram& program);

} // namespace npuscope
