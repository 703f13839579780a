#pragma once

#include "core/collective/checked_log.h"
#include "core/model/table_kind.h"

namespace npuscope::hccl {

/// The error says which files have one.
Result<std::shared_ptr<const CheckedLog>> checkedLogOf(const Document& document);

/// These take a document that has a `CheckedLog`. A row for each of `CheckerOutput::cases`.
Table caseTable(const DocumentPtr& document);
/// A row for each of `VerificationResult::ranges`.
Table resultTable(const DocumentPtr& document);
Table microcodeTable(const DocumentPtr& document);

/// Bytes of a rank's result, as a user types them: decimal or "0x", and by default from its start or to its end.
Result<Slice> resultBytes(const CheckedLog& log, std::int64_t rank, std::string_view from, std::string_view to);

/// The way of some bytes of the shown listing, with a sentence on where it begins.
struct TracedBytes {
    Table hops;
    std::vector<TaskId> tasks;
    std::vector<Slice> sources;
    /// False where the listing hides transfers, or they do not all run.
    bool isComplete = true;

    static TracedBytes of(const DocumentPtr& document, const Slice& bytes, const JobContext& job = {});
    std::string summary() const;
};

/// Those of checker logs and of measured communication.
std::vector<TableKind> collectiveTables();

} // namespace npuscope::hccl
