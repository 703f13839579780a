#include "core/importers/ge/wire/text_chunks.h"

#include "core/base/text.h"
#include "core/base/translation.h"
#include "core/model/limits.h"
#include "ge.pb.h"

#include <algorithm>
#include <format>
#include <utility>

namespace npuscope::ge {
namespace {

constexpr std::size_t readBytes = 256 << 10;
constexpr std::size_t npos = std::string_view::npos;

constexpr auto isSpecial = [] {
    std::array<bool, 256> table{};
    for (const unsigned char c : std::string_view("{}<>[]\"'#D"))
        table[c] = true;
    return table;
}();

/// Whether `text` ends with this field's name, and perhaps its colon.
bool endsWithField(std::string_view text, std::string_view name) {
    while (!text.empty() && (isSpace(text.back()) || text.back() == ':'))
        text.remove_suffix(1);
    return text.ends_with(name);
}

bool endsInEscape(std::string_view content) {
    return (content.size() - (content.find_last_not_of('\\') + 1)) % 2 == 1;
}

/// The closing quote, or the line's end where there is none, for the parser to complain of.
std::size_t endOfString(std::string_view content, char quote) {
    std::size_t end = content.find(quote);
    while (end != npos && endsInEscape(content.substr(0, end)))
        end = content.find(quote, end + 1);
    return std::min(end, content.substr(0, end).find('\n'));
}

} // namespace

Result<std::optional<TextChunk>> TextChunker::next() {
    while (true) {
        m_at = std::find_if(m_text.begin() + m_at, m_text.end(), [](unsigned char c) { return isSpecial[c]; }) -
               m_text.begin();
        if (m_at == m_text.size()) {
            const auto hasMore = fill();
            RETURN_IF_FAILED(hasMore);
            if (!*hasMore)
                return finish();
            continue;
        }
        switch (m_text[m_at]) {
        case '"':
        case '\'': RETURN_IF_FAILED(skipString()); break;
        case '#': RETURN_IF_FAILED(skipComment()); break;
        case 'D': RETURN_IF_FAILED(quoteNewDataType()); break;
        case '{':
        case '<':
        case '[':
            if (m_depth++ == 0)
                m_isInGraph = m_text[m_at] == '{' && endsWithField(std::string_view(m_text).substr(0, m_at), "graph");
            ++m_at;
            break;
        default:
            ++m_at;
            if (--m_depth > (m_isInGraph ? 1 : 0))
                break;
            m_wholeEnd = m_at;
            m_wholeEndIsInGraph = m_depth == 1;
            if (m_at >= m_chunkBytes)
                return cut(m_at, m_wholeEndIsInGraph);
        }
    }
}

Result<bool> TextChunker::fill() {
    const std::size_t size = m_text.size();
    if (size > limits::smallFileBytes)
        return fail(Tr::translate("one node or subgraph is over {} MiB long", limits::smallFileBytes >> 20), {},
                    {.line = m_line});
    Result<std::size_t> count;
    m_text.resize_and_overwrite(size + readBytes, [&](char* bytes, std::size_t) {
        count = m_source.read({bytes + size, readBytes});
        return size + count.value_or(0);
    });
    if (!std::exchange(m_hasStarted, true))
        m_text.erase(0, m_text.size() - withoutByteOrderMark(m_text).size());
    return count.transform([](std::size_t read) { return read > 0; });
}

Result<> TextChunker::skipString() {
    const char quote = m_text[m_at++];
    std::uint64_t dropped = 0;
    while (true) {
        const std::string_view content = std::string_view(m_text).substr(m_at);
        if (const std::size_t end = endOfString(content, quote); end != npos) {
            if (dropped + end <= longestKeptString) {
                m_at += end + 1;
                return {};
            }
            const std::string note = skippedNote(dropped + end);
            m_text.replace(m_at, end, note);
            m_at += note.size() + 1;
            return {};
        }
        if (content.size() > longestKeptString) {
            const std::size_t count = content.size() - (endsInEscape(content) ? 1 : 0);
            m_text.erase(m_at, count);
            dropped += count;
        }
        const auto hasMore = fill();
        RETURN_IF_FAILED(hasMore);
        if (!*hasMore) {
            m_at = m_text.size();
            return {};
        }
    }
}

Result<> TextChunker::skipComment() {
    while ((m_at = std::min(m_text.find('\n', m_at), m_text.size())) == m_text.size())
        if (const auto hasMore = fill(); !hasMore.value_or(false))
            return hasMore.transform([](bool) {});
    return {};
}

/// The text parser skips unknown fields but refuses unknown enum values, and each release of CANN adds dtypes.
Result<> TextChunker::quoteNewDataType() {
    constexpr std::size_t maxNameLength = 64;
    if (m_text.size() - m_at < maxNameLength)
        RETURN_IF_FAILED(fill());
    const std::string_view rest = std::string_view(m_text).substr(m_at, maxNameLength);
    const std::string name(rest.begin(),
                           std::ranges::find_if(rest, [](unsigned char c) { return c != '_' && !std::isalnum(c); }));
    const std::string_view before = std::string_view(m_text).substr(0, m_at);
    if (wire::DataType known{};
        !name.starts_with("DT_") || !endsWithField(before, "dtype") || wire::DataType_Parse(name, &known)) {
        m_at += name.size();
        return {};
    }
    m_text.replace(m_at, name.size(), std::format("\"{}\"", name));
    m_text.insert(before.rfind("dtype") + std::strlen("dtype"), "_name");
    return {};
}

TextChunk TextChunker::cut(std::size_t end, bool isInGraph) {
    TextChunk chunk{m_text.substr(0, end), m_line, std::exchange(m_continuesGraph, isInGraph)};
    m_line += std::ranges::count(chunk.text, '\n');
    const std::string_view opening = isInGraph ? "graph {" : "";
    if (isInGraph)
        chunk.text += '}';
    m_text.replace(0, end, opening);
    m_at = opening.size();
    m_wholeEnd = 0;
    return chunk;
}

std::optional<TextChunk> TextChunker::finish() {
    if (m_text.empty())
        return std::nullopt;
    const bool isCut = std::exchange(m_depth, 0) > 0;
    TextChunk chunk = isCut ? cut(m_wholeEnd, m_wholeEnd > 0 && m_wholeEndIsInGraph) : cut(m_text.size(), false);
    if (isCut)
        m_remainder = {std::move(m_text), m_line};
    m_text.clear();
    m_at = 0;
    return chunk;
}

std::string skippedNote(std::uint64_t bytes) {
    return std::format("({} in the file, not kept)", Tr::translatePlural("{} byte", bytes));
}

} // namespace npuscope::ge
