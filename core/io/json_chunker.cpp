#include "core/io/json_chunker.h"

#include "core/base/text.h"

namespace npuscope {
namespace {

/// Without a guess by then, the piece is handed on as it is, for the mender to cut.
constexpr std::size_t mostReadsPerPiece = 16;
/// A record that begins this near the end of a read may show what it is only after the next.
constexpr std::size_t searchOverlap = 4096;

} // namespace

JsonChunker::JsonChunker(ByteSource& source, const JsonShape& shape, std::size_t windowBytes)
    : m_source(source), m_shape(shape), m_windowBytes(windowBytes) {}

Result<> JsonChunker::cutNext(JsonPiece& piece, const JsonPlace* place) {
    using End = JsonStretch::End;
    const bool startsFile = std::exchange(m_atStart, false);
    PodVector<char>& text = piece.text;
    text.clear();
    if (!startsFile)
        text.append(m_shape.opening(place));
    std::size_t begin = text.size();
    text.append(m_carried);

    End end = End::Anywhere;
    std::size_t cut = 0;
    for (std::size_t reads = 0; reads < mostReadsPerPiece && end == End::Anywhere; ++reads) {
        const std::size_t before = text.size();
        text.resize(before + m_windowBytes);
        const auto got = m_source.read(std::span(text).subspan(before));
        RETURN_IF_FAILED(got);
        cut = before + *got;
        text.resize(cut);
        const std::size_t unsearched = reads == 0 ? begin : before - std::min(before - begin, searchOverlap);
        if (*got < m_windowBytes) {
            end = End::OfFile;
        } else if (const auto guess = m_shape.guessLastRecord(std::string_view(text).substr(unsearched))) {
            cut = unsearched + *guess;
            end = End::BeforeRecord;
        }
    }
    m_carried.assign(std::string_view(text).substr(cut));
    text.resize(cut);
    if (end == End::BeforeRecord)
        text.append(m_shape.closing(place));
    if (startsFile)
        std::ranges::fill_n(text.begin(), text.size() - withoutByteOrderMark(std::string_view(text)).size(), ' ');

    // The parser reads a little past the end.
    constexpr std::size_t padding = 64;
    text.reserve(text.size() + padding);
    std::ranges::fill_n(text.end(), padding, ' ');
    piece.stretch = {std::string_view(text).substr(begin, cut - begin), m_offset, startsFile, end, place};
    m_offset += cut - begin;
    return {};
}

} // namespace npuscope
