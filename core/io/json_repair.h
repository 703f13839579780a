#pragma once

#include "core/io/json_shape.h"
#include "core/model/diagnostics.h"

namespace npuscope {

/// Bytes of a JSON file, from its start or from a place where a record is proven to start.
struct JsonStretch {
    enum class End {
        Anywhere,
        /// The next byte is the first of what seems to be a record.
        BeforeRecord,
        OfFile,
    };

    std::string_view bytes;
    std::uint64_t fileOffset = 0;
    bool startsFile = false;
    End end = End::Anywhere;
    /// Where its first record lies.
    const JsonPlace* place = nullptr;
};

/// From this position of a text on, its bytes follow the file's one for one.
struct OffsetAnchor {
    std::size_t position;
    std::uint64_t fileOffset;
};

struct MendedJson {
    /// A well-formed window for the first `consumed` bytes of the stretch. Bare words such as NaN are left in.
    std::string text;
    /// Zero if the stretch has no second record boundary yet.
    std::size_t consumed = 0;
    std::vector<OffsetAnchor> anchors;
    Diagnostics repairs;
    /// Where the first record that is not consumed lies.
    const JsonPlace* nextPlace = nullptr;
};

/// Follows the grammar byte by byte, to find the last true record boundary and repair what comes before it.
/// It is slow, and meant for windows that the parser has refused.
Result<MendedJson> mendJson(const JsonStretch& stretch, const JsonShape& shape);

} // namespace npuscope
