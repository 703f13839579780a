#pragma once

#include "core/importers/importer.h"

namespace npuscope::pypto {

/// `readJsonWindows` for a reader whose state is one `Batch` for each window. `parse(window, batch)` replaces what the
/// batch held, on any thread; `commit(batch)` takes it over, in file order.
template <class Batch, class Parse, class Commit>
Result<> readBatches(const InputFile& file, const JsonShape& shape, Parse parse, Commit commit,
                     Diagnostics& diagnostics, const JobContext& job, const JsonReadOptions& options) {
    class Parser final : public WindowParser {
    public:
        Parser(Parse& parseBatch, Commit& commitBatch) : m_parse(parseBatch), m_commit(commitBatch) {}

        void parse(JsonWindow& window) override { m_parse(window, m_batch); }
        Result<> commit() override { return m_commit(m_batch); }

    private:
        Parse& m_parse;
        Commit& m_commit;
        Batch m_batch;
    };
    return readJsonWindows(
        file, shape, [&] { return std::make_unique<Parser>(parse, commit); }, diagnostics, job, options);
}

/// Reads a companion into a `Content`, to which each window's part is appended. It reports no progress of its own.
template <class Content>
Result<Content> readInParts(const InputFile& file, const JsonShape& shape, auto parse, const ImportContext& import,
                            Diagnostics& diagnostics) {
    Content content;
    const auto parsePart = [&](JsonWindow& window, Content& part) {
        part.clear();
        parse(window, part);
    };
    const auto commit = [&](Content& part) -> Result<> {
        content.append(part);
        return {};
    };
    RETURN_IF_FAILED(
        readBatches<Content>(file, shape, parsePart, commit, diagnostics, {import.job.stop}, import.jsonOptions));
    return content;
}

} // namespace npuscope::pypto
