#pragma once

#include <charconv>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>

namespace npuscope {

constexpr bool isSpace(char c) {
    return c == ' ' || c == '\n' || c == '\r' || c == '\t';
}

constexpr bool isDigit(char c) {
    return c >= '0' && c <= '9';
}

constexpr std::string_view trimmed(std::string_view text) {
    while (!text.empty() && isSpace(text.back()))
        text.remove_suffix(1);
    while (!text.empty() && isSpace(text.front()))
        text.remove_prefix(1);
    return text;
}

constexpr std::string_view withoutByteOrderMark(std::string_view text) {
    constexpr std::string_view mark = "\xef\xbb\xbf";
    return text.starts_with(mark) ? text.substr(mark.size()) : text;
}

/// The number that the whole of `text` spells.
template <class Number>
std::optional<Number> parseNumber(std::string_view text) {
    Number number{};
    const char* const last = std::to_address(text.end());
    const auto [end, error] = std::from_chars(std::to_address(text.begin()), last, number);
    if (error != std::errc{} || end != last)
        return std::nullopt;
    return number;
}

/// Leaves room to add or subtract two such numbers.
constexpr std::int64_t largestScaledDecimal = 4'000'000'000'000'000'000;

/// A decimal number times 10^`shift`, rounded half away from zero, with no floating point on the way.
/// Sign and exponent are allowed. Empty if it is no number or its size passes `largestScaledDecimal`.
std::optional<std::int64_t> parseScaledDecimal(std::string_view text, int shift);

/// The same for the form that nearly every timestamp has: plain digits with at most `shift` decimals. Negative for
/// anything else. Readers try it first, since GCC passes a `std::optional` through memory, and that stalls.
std::int64_t scalePlainDecimal(std::string_view text, int shift);

/// `left == right`, without a library call for texts as short as most keys.
inline bool sameText(std::string_view left, std::string_view right) {
    const std::size_t size = left.size();
    const auto sameEnds = [&]<std::size_t Width>() {
        return std::memcmp(left.data(), right.data(), Width) == 0 &&
               std::memcmp(&left[size - Width], &right[size - Width], Width) == 0;
    };
    if (size != right.size() || size < 4 || size > 16)
        return left == right;
    return size >= 8 ? sameEnds.operator()<8>() : sameEnds.operator()<4>();
}

std::string upperCased(std::string_view text);

/// Orders runs of digits by value, so that "Stream 2" comes before "Stream 10".
bool naturalLess(std::string_view left, std::string_view right);

std::uint64_t hashText(std::string_view text, std::uint64_t seed = 0);

/// Hashes `std::string` and `std::string_view` alike, so that maps of strings can be probed with views.
struct TextHash {
    using is_transparent = void;
    std::size_t operator()(std::string_view text) const { return hashText(text); }
};

/// "1,234,567"
std::string withThousands(std::int64_t number);

/// Control characters as visible escapes, so that a name cannot drive a terminal or break a line.
std::string printable(std::string_view text);

} // namespace npuscope
