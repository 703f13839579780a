#include "core/io/json_values.h"

#include "core/base/translation.h"
#include "core/model/record_batch.h"

#include <cmath>

namespace npuscope {
namespace {

/// Objects below this depth, or under a key this long, are kept as JSON text.
constexpr int deepestFlattened = 8;
constexpr std::size_t longestFlattenedKey = 256;
/// From here on a double loses the third decimal, which in a timestamp is the nanoseconds.
constexpr double largestExactReal = 1e12;

void setBareWord(RecordBatch& batch, std::string_view key, ondemand::value& value, JsonWindow& window) {
    const std::string_view word = scalarText(value);
    if (word.empty())
        return;
    const auto real = parseNumber<double>(word.starts_with('+') ? word.substr(1) : word);
    if (real && std::abs(*real) < largestExactReal) {
        batch.setReal(key, *real);
        return;
    }
    batch.setText(key, word);
    if (real ? !std::isfinite(*real) : word != "true" && word != "false")
        window.diagnostics().warn(
            Tr::translate("a value that is no finite number, such as NaN or inf, is kept as text"),
            {window.offsetOf(&word.front())});
}

/// Stores the text without its layout, so that an indented file gives the same value as one on a single line.
void setJsonText(RecordBatch& batch, std::string_view key, std::string_view json) {
    thread_local std::string compact;
    if (!json.contains('"')) {
        compact.resize(json.size());
        compact.erase(std::ranges::remove_copy_if(json, compact.begin(), isSpace).out, compact.end());
        return batch.setText(key, compact);
    }
    compact.clear();
    for (std::size_t at = 0; at < json.size();) {
        const std::size_t end = json[at] == '"' ? std::min(endOfJsonString(json, at), json.size()) : at + 1;
        if (!isSpace(json[at]))
            compact += json.substr(at, end - at);
        at = end;
    }
    batch.setText(key, compact);
}

void setNested(RecordBatch& batch, std::string_view key, ondemand::value& value, JsonWindow& window, int depth) {
    const char first = firstByteOf(value);
    if (first == '"') {
        batch.setText(key, scalarText(value));
    } else if (first == '{' && depth < deepestFlattened && key.size() < longestFlattenedKey) {
        forEachField(value, [&](std::string_view field, ondemand::value& inner) {
            setNested(batch, std::string(key).append(".").append(field), inner, window, depth + 1);
        });
    } else if (first == '{' || first == '[') {
        ShortArrayText buffer;
        if (const std::string_view text = shortArrayOf(value, buffer); !text.empty())
            batch.setText(key, text);
        else
            setJsonText(batch, key, simdjson::to_json_string(value));
    } else if (std::int64_t integer = 0; value.get_int64().get(integer) == simdjson::SUCCESS) {
        batch.setInteger(key, integer);
    } else {
        setBareWord(batch, key, value, window);
    }
}

} // namespace

void setJsonAttribute(RecordBatch& batch, std::string_view key, ondemand::value& value, JsonWindow& window) {
    setNested(batch, key, value, window, 0);
}

} // namespace npuscope
