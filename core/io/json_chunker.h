#pragma once

#include "core/base/pod_vector.h"
#include "core/io/byte_source.h"
#include "core/io/json_repair.h"

namespace npuscope {

/// A stretch of a file, wrapped in its shape's opening and closing so that it can be parsed as it lies.
struct JsonPiece {
    PodVector<char> text;
    JsonStretch stretch;
};

/// Cuts a JSON file where records seem to start.
class JsonChunker {
public:
    JsonChunker(ByteSource& source, const JsonShape& shape, std::size_t windowBytes);

    /// Refills `piece`. It is taken to start and end in `place`. The last one ends at `JsonStretch::End::OfFile`.
    Result<> cutNext(JsonPiece& piece, const JsonPlace* place);

private:
    ByteSource& m_source;
    const JsonShape& m_shape;
    std::size_t m_windowBytes;
    /// Read, and beyond the last cut.
    std::string m_carried;
    std::uint64_t m_offset = 0;
    bool m_atStart = true;
};

} // namespace npuscope
