#pragma once

#include "core/base/pod_vector.h"
#include "core/io/csv_reader.h"

#include <array>

namespace npuscope {

/// Cuts text into rows and cells. Cells are views into the text, so only a doubled quote costs a copy.
///
/// It forgives what spreadsheets forgive: any line ending, spaces around quotes, and a lone quote inside a cell.
class CsvSplitter {
public:
    explicit CsvSplitter(char separator);

    /// Splits the whole rows at the start of `text`, and returns their length. The rest is to be given again, with what
    /// follows it. After the last text, a rest means that a quote never closes.
    std::size_t split(std::string_view text, bool isLast);
    /// Those of the latest `split` that are not empty. They last as long as its text, and until the next.
    std::span<const CsvRow> rows() const { return m_rows; }
    /// Where the rest begins.
    std::uint64_t line() const { return m_line; }

private:
    /// These return where the row or cell ends, or null if the text ends first.
    const char* splitRow(const char* at, const char* end, bool isLast);
    const char* splitQuoted(const char* at, const char* end);

    bool endsCell(char c) const { return m_endsCell[static_cast<unsigned char>(c)]; }
    const char* skipBlanks(const char* at, const char* end) const;
    std::string_view withoutDoubledQuotes(std::string_view cell);

    char m_separator;
    std::array<bool, 256> m_endsCell{};
    PodVector<std::string_view> m_cells;
    PodVector<char> m_unquoted;
    std::vector<CsvRow> m_rows;
    std::uint64_t m_line = 1;
    std::uint64_t m_breaksInRow = 0;
};

} // namespace npuscope
