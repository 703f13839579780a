#pragma once

#include "core/base/digit_word.h"
#include "core/io/json_values.h"

/// Tolerant ways into a value: one of another type reads as empty.
namespace npuscope::pypto {

inline void forEachMember(ondemand::value& object, auto visit) {
    if (firstByteOf(object) == '{')
        forEachField(object, visit);
}

inline void forEachElement(ondemand::value& array, auto visit) {
    if (firstByteOf(array) == '[')
        for (ondemand::value element : array.get_array())
            visit(element);
}

inline Position positionOf(ondemand::value& value, const JsonWindow& window) {
    return {window.offsetOf(value.raw_json_token().data())};
}

/// Moves `at` past the digits there, which must lie in a window. Negative if there are none, or too many to be sure of.
[[gnu::always_inline]] inline std::int64_t takePlainNumber(const char*& at) {
    constexpr std::size_t digitsThatFit = 18;
    const char* const first = at;
    std::uint64_t number = 0;
    for (int count = 8; count == 8; at += count) {
        static constexpr std::array<std::uint64_t, 9> scales{1,       10,        100,        1000,       10'000,
                                                             100'000, 1'000'000, 10'000'000, 100'000'000};
        const DigitWord word(at);
        count = word.digitCount();
        number = number * scales[count] + word.valueOfFirst(count);
    }
    return static_cast<std::size_t>(at - first) - 1 < digitsThatFit ? static_cast<std::int64_t>(number) : -1;
}

[[gnu::noinline]] inline bool readUnusualWholeNumber(std::string_view text, std::int64_t& number) {
    const auto read = parseNumber<std::int64_t>(text)
                          .or_else([&]() -> std::optional<std::int64_t> { return parseNumber<std::uint64_t>(text); })
                          .or_else([&] { return parseScaledDecimal(text, 0); });
    number = read.value_or(0);
    return read.has_value();
}

/// A whole number, however it is written. Ids use all 64 bits, so one past 2^63 keeps its bits and reads as negative.
/// Hot paths call this, since GCC passes a `std::optional` through memory, and that stalls.
[[gnu::always_inline]] inline bool readWholeNumber(ondemand::value& value, std::int64_t& number) {
    const std::string_view token = value.raw_json_token();
    const bool isQuoted = token.front() == '"';
    const char* at = std::to_address(token.begin()) + isQuoted;
    const bool isNegative = *at == '-';
    at += isNegative;
    const std::int64_t size = takePlainNumber(at);
    if (size < 0 || at + isQuoted != std::to_address(token.end()) || (isQuoted && *at != '"')) [[unlikely]]
        return readUnusualWholeNumber(scalarText(value), number);
    number = isNegative ? -size : size;
    return true;
}

inline std::optional<std::int64_t> wholeNumberOf(ondemand::value& value) {
    std::int64_t number = 0;
    return readWholeNumber(value, number) ? std::optional(number) : std::nullopt;
}

/// Appends an array of scalars as "[16,128]".
inline void appendList(std::string& text, ondemand::value& array) {
    ShortArrayText buffer;
    if (const std::string_view plain = shortArrayOf(array, buffer); !plain.empty()) {
        text += plain;
        return;
    }
    text += '[';
    forEachElement(array, [&](ondemand::value& element) {
        if (text.back() != '[')
            text += ',';
        text += scalarText(element);
    });
    text += ']';
}

} // namespace npuscope::pypto
