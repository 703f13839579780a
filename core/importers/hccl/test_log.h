#pragma once

#include "core/importers/hccl/queue_builder.h"

namespace npuscope::hccl {

/// The listings and verdicts among the GoogleTest output of HCCL's system tests, in either of their dialects.
class TestLogReader {
public:
    TestLogReader(CheckerOutput& output, Diagnostics& diagnostics) : m_output(output), m_diagnostics(diagnostics) {}

    static bool recognises(std::string_view head);

    Result<> read(std::string_view line, std::uint32_t number);
    void finish();

private:
    /// A verdict, and how telling its reason is, so that the cause is kept and not the calls that it failed.
    struct Heard {
        CheckerVerdict verdict;
        int weight = 0;

        void hear(const Heard& other);
    };

    Result<> readStreamTask(std::string_view place, std::string_view task, bool hasIndex);
    Result<> readCcuTask(std::string_view task, bool isHead);
    bool readHeader(std::string_view line);
    void readTestLine(std::string_view line);
    void readVerdict(std::string_view line);

    /// The open listing, or a new one if there is none or `isNew` is set.
    QueueBuilder& draft(bool isNew = false);
    void announcePending();
    void closeListing();
    void closeCase(std::string_view result);

    CheckerOutput& m_output;
    Diagnostics& m_diagnostics;
    std::uint32_t m_line = 0;

    std::optional<Case> m_case;
    /// The open case's places among the output's cases.
    std::vector<std::size_t> m_ownEntries;
    Heard m_heardInCase;

    std::optional<QueueBuilder> m_draft;
    std::uint32_t m_draftLine = 0;
    Heard m_heardOfDraft;

    /// Headers open a listing or a CCU block, and only the next task tells which.
    struct Headers {
        std::vector<std::uint32_t> ranks;
        /// Rank, stream and number of tasks.
        std::vector<std::array<std::uint32_t, 3>> counts;
    } m_pending;
    std::uint32_t m_rank = none;
    std::uint32_t m_queue = 0;
    bool m_isInBlock = false;
};

} // namespace npuscope::hccl
