#pragma once

#include "core/kernel/kernel_program.h"

namespace npuscope {

/// Something that would keep a kernel from running as scheduled.
struct KernelFault {
    /// "deadlock", "unmatched_wait", "unmatched_post", "flag_set_twice", "invalid_event_id",
    /// "invalid_pipe_pair", "memory_conflict" or "buffer_overflow".
    std::string_view kind;
    Severity severity;
    std::string message;
    /// The one to look at comes first.
    std::vector<std::uint32_t> rows;
};

/// The turns of a repeated block that have the same fault count as one, and the message says how many they are.
std::vector<KernelFault> findFaults(const KernelProgram& program, const JobContext& job = {});

} // namespace npuscope
