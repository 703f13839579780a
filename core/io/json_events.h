#pragma once

#include "core/base/result.h"

#include <functional>
#include <string_view>
#include <vector>

namespace npuscope {

/// The keys that lead to a value. An array adds none.
using JsonPath = std::vector<std::string>;

struct JsonEvent {
    enum class Kind { Object, Null, Scalar };

    Kind kind;
    /// A scalar's text.
    std::string text;
};

/// Visits each object and scalar of a small file, in order. Keys may repeat, and documents may follow one another.
/// The error has the position.
Result<> forEachJsonValue(std::string_view text, const std::function<void(const JsonPath&, const JsonEvent&)>& visit);

/// One of nlohmann's messages, without its "[json.exception.kind.number]".
std::string jsonReasonOf(const std::exception& error);

} // namespace npuscope
