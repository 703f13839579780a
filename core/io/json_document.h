#pragma once

#include "core/base/result.h"

#include <nlohmann/json.hpp>

#include <functional>
#include <string_view>

namespace npuscope {

/// Keeps keys in the order written, so that files read well and differ little.
using Json = nlohmann::ordered_json;

/// What one of our own JSON files must say of itself in its "format" and "version" keys.
struct StoredFormat {
    std::string_view name;
    int version;

    Json header() const { return {{"format", name}, {"version", version}}; }
};

/// Parses a small file of ours, and hands it to `read`, whose missing keys and wrong types become errors.
Result<> readStoredJson(std::string_view text, StoredFormat format, const std::function<Result<>(const Json&)>& read);

/// Bytes that are not UTF-8, as in a file name, become U+FFFD.
std::string formatJson(const Json& json, int indent = 2);

} // namespace npuscope
