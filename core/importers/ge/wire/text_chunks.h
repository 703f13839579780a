#pragma once

#include "core/io/byte_source.h"

namespace npuscope::ge {

/// Part of a dump that is valid protobuf text by itself.
struct TextChunk {
    std::string text;
    /// The file's line that its first line is.
    std::uint64_t firstLine = 1;
    /// Whether its first graph goes on from the chunk before.
    bool continuesGraph = false;
};

/// Cuts a dump of any size between its nodes, so that libprotobuf can parse the pieces side by side and in little
/// memory. Strings as long as only weights are become a short note on the way.
class TextChunker {
public:
    TextChunker(ByteSource& source, std::size_t chunkBytes) : m_source(source), m_chunkBytes(chunkBytes) {}

    /// Empty at the end.
    Result<std::optional<TextChunk>> next();
    /// Once the file has ended inside a node: what was left over.
    const std::optional<TextChunk>& remainder() const { return m_remainder; }

private:
    Result<bool> fill();
    Result<> skipString();
    Result<> skipComment();
    Result<> quoteNewDataType();
    TextChunk cut(std::size_t end, bool isInGraph);
    std::optional<TextChunk> finish();

    ByteSource& m_source;
    std::size_t m_chunkBytes;
    std::string m_text;
    std::size_t m_at = 0;
    std::int64_t m_depth = 0;
    bool m_isInGraph = false;
    /// The end of the last whole node, and whether its graph is still open there.
    std::size_t m_wholeEnd = 0;
    bool m_wholeEndIsInGraph = false;
    std::uint64_t m_line = 1;
    bool m_continuesGraph = false;
    bool m_hasStarted = false;
    std::optional<TextChunk> m_remainder;
};

/// No name or attribute is this long, so a longer string is taken for weights.
constexpr std::size_t longestKeptString = 64 << 10;

/// What stands for such a string.
std::string skippedNote(std::uint64_t bytes);

} // namespace npuscope::ge
