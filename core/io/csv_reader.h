#pragma once

#include "core/base/job_context.h"
#include "core/io/input_file.h"
#include "core/model/diagnostics.h"

#include <initializer_list>

namespace npuscope {

/// A table's column names, found whatever their case and whether spaces or underscores join their words.
class CsvHeader {
public:
    CsvHeader() = default;
    CsvHeader(std::span<const std::string_view> names, char separator);

    const std::vector<std::string>& names() const { return m_names; }
    char separator() const { return m_separator; }
    std::optional<std::size_t> find(std::string_view name) const;
    /// The first of these names that the table has.
    std::optional<std::size_t> findAny(std::initializer_list<std::string_view> names) const;
    /// A name that two columns share, which makes that column ambiguous.
    std::optional<std::string> repeatedName() const;

private:
    std::vector<std::string> m_names;
    std::vector<std::string> m_keys;
    char m_separator = ',';
};

struct CsvRow {
    /// UTF-8, trimmed. They last until the handler returns.
    std::span<const std::string_view> cells;
    /// Where the row ends.
    std::uint64_t line = 0;

    /// Empty where the table has no such column or the row is short.
    std::string_view operator[](std::optional<std::size_t> column) const {
        return column && *column < cells.size() ? cells[*column] : std::string_view();
    }
};

/// What a reader wants from a table.
struct CsvHandler {
    /// The header is the first row that this accepts, under any of the separators `,`, `;`, tab and `|`.
    std::function<bool(const CsvHeader&)> isHeader;
    std::function<Result<>(const CsvHeader&)> onHeader;
    /// Gets each row below the header, except empty ones and repeats of the header.
    std::function<Result<>(const CsvRow&)> onRow;
    /// In place of `onRow`: gets the same rows thousands at a time, for a reader that shares them among threads.
    std::function<Result<>(std::span<const CsvRow>)> onRows;
    /// Reading ends, as a success, once this holds.
    std::function<bool()> hasEnough;
    /// Whether a file that ends inside quotes gives a warning and its earlier rows, in place of an error.
    bool toleratesCut = false;
};

/// The rows of a file's first bytes that could be its header, split once for all the formats that look for theirs.
class CsvOutline {
public:
    explicit CsvOutline(std::string_view head);

    /// The first row that `isHeader` accepts, under the separator that gives it most columns.
    std::optional<CsvHeader> findHeader(const std::function<bool(const CsvHeader&)>& isHeader) const;

private:
    std::vector<std::vector<CsvHeader>> m_rowsBySeparator;
};

/// Streams a table. Text is decoded by its byte order mark, else as `encoding`, else as UTF-8.
/// Lines above the header are counted in `diagnostics`, whose entries name no file.
Result<> readCsv(const InputFile& file, const CsvHandler& handler, Diagnostics& diagnostics,
                 const std::string& encoding = {}, const JobContext& job = {});

} // namespace npuscope
