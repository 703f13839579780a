#pragma once

#include "core/importers/hccl/microcode_log.h"
#include "core/importers/hccl/queue_builder.h"

namespace npuscope::hccl {

/// The operations in the log of hccl_vm, each with its streams, its verdict and, from newer builds, its CCU queues.
class VmLogReader {
public:
    VmLogReader(CheckerOutput& output, Diagnostics& diagnostics) : m_output(output), m_diagnostics(diagnostics) {}

    /// Whether the text holds a line of such a log.
    static bool recognises(std::string_view text) { return text.contains("[HCCL-VM-"); }

    Result<> read(std::string_view line, std::uint32_t number);
    void finish();

private:
    Result<> readCheckerLine(std::string_view text);
    void openOperation(std::string_view summary);
    void closeOperation();
    void startCcuQueue(std::string_view head);
    QueueBuilder& draft();

    CheckerOutput& m_output;
    Diagnostics& m_diagnostics;
    MicrocodeLog m_microcode;
    std::uint32_t m_line = 0;

    /// They are printed before their operation.
    decltype(Listing::bufferSizes) m_bufferSizes;
    std::optional<QueueBuilder> m_draft;
    std::uint32_t m_draftLine = 0;
    std::uint32_t m_rank = none;
    std::uint32_t m_ccuQueue = 0;
    /// The output's listings that are from this log.
    std::vector<std::size_t> m_listings;
};

} // namespace npuscope::hccl
