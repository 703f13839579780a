#pragma once

#include "core/collective/listing.h"
#include "core/model/diagnostics.h"

namespace npuscope::hccl {

/// The microcode and the launches that the ranks' processes write into hccl_vm's log, between each other's lines.
class MicrocodeLog {
public:
    void read(std::string_view line);
    /// Adds the microcode to the output, and deals each rank's launches to the CCU tasks of these listings in turn.
    void finish(CheckerOutput& output, std::span<const std::size_t> listings, Diagnostics& diagnostics);

private:
    struct Process {
        std::uint32_t rank = none;
        std::vector<Microcode> programs;
        /// Their programs are numbered within the process.
        std::vector<Launch> launches;
    };

    static void addInstruction(Microcode& program, std::string_view text);

    std::map<std::uint32_t, Process> m_processes;
};

} // namespace npuscope::hccl
