#include "core/io/csv_splitter.h"

#include "core/base/text.h"

#include <ranges>

namespace npuscope {

CsvSplitter::CsvSplitter(char separator) : m_separator(separator) {
    for (const char c : {separator, '\r', '\n'})
        m_endsCell[static_cast<unsigned char>(c)] = true;
}

std::size_t CsvSplitter::split(std::string_view text, bool isLast) {
    m_cells.clear();
    m_rows.clear();
    m_unquoted.clear();
    m_unquoted.reserve(text.size());

    // The cells move as they grow, so rows can point at them only at the end.
    std::vector<std::size_t> rowEnds;
    const char* at = text.data();
    const char* const end = at + text.size();
    while (at != end) {
        const std::size_t firstCell = m_cells.size();
        m_breaksInRow = 0;
        const char* const next = splitRow(at, end, isLast);
        if (!next)
            break;
        at = next;
        m_line += m_breaksInRow;
        if (std::ranges::all_of(std::span(m_cells).subspan(firstCell), &std::string_view::empty)) {
            m_cells.resize(firstCell);
        } else {
            m_rows.push_back({.line = m_line});
            rowEnds.push_back(m_cells.size());
        }
        ++m_line;
    }
    for (std::size_t firstCell = 0; auto [row, rowEnd] : std::views::zip(m_rows, rowEnds)) {
        row.cells = std::span(m_cells).subspan(firstCell, rowEnd - firstCell);
        firstCell = rowEnd;
    }
    return at - text.data();
}

const char* CsvSplitter::splitRow(const char* at, const char* end, bool isLast) {
    for (;; ++at) {
        at = skipBlanks(at, end);
        if (at != end && *at == '"') {
            at = splitQuoted(at + 1, end);
            if (!at)
                return nullptr;
        } else {
            const char* const first = at;
            while (at != end && !endsCell(*at))
                ++at;
            m_cells.push_back(trimmed({first, at}));
        }
        if (at == end || *at != m_separator)
            break;
    }
    // A carriage return at the very end may be half of a line ending.
    if (at == end || (*at == '\r' && at + 1 == end))
        return isLast ? end : nullptr;
    return at + (at[0] == '\r' && at[1] == '\n' ? 2 : 1);
}

const char* CsvSplitter::splitQuoted(const char* at, const char* end) {
    const char* const first = at;
    bool hasDoubledQuote = false;
    for (; at != end; ++at) {
        m_breaksInRow += *at == '\n' ? 1 : 0;
        if (*at != '"')
            continue;
        if (at + 1 != end && at[1] == '"') {
            hasDoubledQuote = true;
            ++at;
        } else if (const char* const after = skipBlanks(at + 1, end); after == end || endsCell(*after)) {
            const std::string_view cell = trimmed({first, at});
            m_cells.push_back(hasDoubledQuote ? withoutDoubledQuotes(cell) : cell);
            return after;
        }
    }
    return nullptr;
}

const char* CsvSplitter::skipBlanks(const char* at, const char* end) const {
    while (at != end && (*at == ' ' || *at == '\t') && *at != m_separator)
        ++at;
    return at;
}

std::string_view CsvSplitter::withoutDoubledQuotes(std::string_view cell) {
    const char* const first = m_unquoted.end();
    for (std::size_t at = 0; at < cell.size(); at += cell.substr(at).starts_with("\"\"") ? 2 : 1)
        m_unquoted.push_back(cell[at]);
    return {first, m_unquoted.end()};
}

} // namespace npuscope
