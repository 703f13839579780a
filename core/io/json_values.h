#pragma once

#include "core/base/text.h"
#include "core/io/json_window.h"

#include <array>
#include <bit>

namespace npuscope {

class RecordBatch;

namespace detail {

/// A value with its cursor laid open. simdjson's own object iterator copies each field several times over, which
/// GCC turns into stalls that double the time of a load.
struct OpenValue : ondemand::value {
    explicit OpenValue(const ondemand::value& value) : ondemand::value(value) {}
    explicit OpenValue(const ondemand::value_iterator& cursor) : ondemand::value(cursor) {}
    using ondemand::value::iter;
};

inline void require(simdjson::error_code error) {
    if (error) [[unlikely]]
        throw simdjson::simdjson_error(error);
}

/// One that is long, or holds an escape.
[[gnu::noinline]] inline std::string_view unusualKeyOf(ondemand::raw_json_string key, OpenValue& object) {
    const char* end = key.raw();
    while (*end != '"' && *end != '\\')
        ++end;
    return *end == '"' ? std::string_view(key.raw(), end) : std::string_view(object.iter.json_iter().unescape(key));
}

/// How many of these eight bytes come before a quote or a backslash.
[[gnu::always_inline]] inline int plainBytesAt(const char* bytes) {
    constexpr std::uint64_t ones = 0x0101010101010101;
    std::uint64_t word = 0;
    std::memcpy(&word, bytes, sizeof word);
    const auto zeroBytesOf = [](std::uint64_t bits) { return (bits - ones) & ~bits & (ones << 7); };
    return std::countr_zero(zeroBytesOf(word ^ (ones * '"')) | zeroBytesOf(word ^ (ones * '\\'))) / 8;
}

/// Keys hardly ever hold an escape, and finding their end is cheaper than unescaping them. A window is padded, so
/// reading past a key is safe.
[[gnu::always_inline]] inline std::string_view keyOf(ondemand::raw_json_string key, OpenValue& object) {
    const std::ptrdiff_t first = plainBytesAt(key.raw());
    const char* end = key.raw() + first + (first / 8) * plainBytesAt(key.raw() + 8);
    return *end == '"' ? std::string_view(key.raw(), end) : unusualKeyOf(key, object);
}

/// With its quotes.
constexpr std::size_t longestShortString = 17;

[[gnu::always_inline]] inline std::string_view shortStringOf(ondemand::value& value) {
    const ondemand::raw_json_string text = value.get_raw_json_string();
    OpenValue open(value);
    return keyOf(text, open);
}

} // namespace detail

/// Calls `visit(key, value)` for each field of an object. The key is unescaped, and a value may be left unread.
inline void forEachField(const ondemand::value& object, auto visit) {
    detail::OpenValue open(object);
    for (bool hasField = open.iter.start_object(); hasField; hasField = open.iter.has_next_field()) {
        const ondemand::raw_json_string key = open.iter.field_key();
        detail::require(open.iter.field_value());
        detail::OpenValue value(open.iter.child());
        visit(detail::keyOf(key, open), value);
        detail::require(open.iter.skip_child());
    }
}

/// The same for an object that has been opened, such as a document's root.
inline void forEachField(ondemand::object object, auto visit) {
    for (ondemand::field field : object)
        visit(std::string_view(field.unescaped_key()), field.value());
}

inline char firstByteOf(ondemand::value& value) {
    return value.raw_json_token().front();
}

/// A string's content, or a number or bare word as written. Empty for null, an object or an array.
/// It lasts as long as the window.
[[gnu::always_inline]] inline std::string_view scalarText(ondemand::value& value) {
    const std::string_view token = value.raw_json_token();
    switch (token.front()) {
    case '"':
        return token.size() <= detail::longestShortString ? detail::shortStringOf(value)
                                                          : std::string_view(value.get_string());
    case '{':
    case '[': return {};
    case '}':
    case ']':
    case ',':
    case ':': throw simdjson::simdjson_error(simdjson::TAPE_ERROR);
    default: break;
    }
    const std::string_view word = isSpace(token.back()) ? trimmed(token) : token;
    return word == "null" ? std::string_view() : word;
}

using ShortArrayText = std::array<char, simdjson::SIMDJSON_PADDING>;

/// A short array that holds no string or object, such as a shape, less its spaces. Empty for any other value.
inline std::string_view shortArrayOf(ondemand::value& value, ShortArrayText& buffer) {
    const std::string_view text(value.raw_json_token().data(), buffer.size());
    std::size_t size = 0;
    int depth = 0;
    for (const char c : text.starts_with('[') ? text : std::string_view()) {
        if (c == '"' || c == '{' || c == '}')
            break;
        buffer[size] = c;
        size += isSpace(c) ? 0 : 1;
        depth += (c == '[') - (c == ']');
        if (depth == 0)
            return {buffer.data(), size};
    }
    return {};
}

/// A whole number, written as one or as a string.
inline std::optional<std::int64_t> integerOf(ondemand::value& value) {
    std::int64_t integer = 0;
    if (value.get_int64().get(integer) == simdjson::SUCCESS)
        return integer;
    return parseNumber<std::int64_t>(scalarText(value));
}

/// Sets `value` as an attribute of the batch's open record, with no digit lost. An object's fields become
/// "key.field", an array is kept as JSON text, and null is left out.
void setJsonAttribute(RecordBatch& batch, std::string_view key, ondemand::value& value, JsonWindow& window);

} // namespace npuscope
