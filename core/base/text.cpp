#include "core/base/text.h"

#include "core/base/digit_word.h"

#define XXH_INLINE_ALL
#include <QByteArrayView>

#include <xxhash.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <format>

namespace npuscope {
namespace {

constexpr std::uint64_t largestScaled = largestScaledDecimal;

std::string_view takeDigits(std::string_view& text) {
    const auto count = static_cast<std::size_t>(std::ranges::find_if_not(text, isDigit) - text.begin());
    const std::string_view digits = text.substr(0, count);
    text.remove_prefix(count);
    return digits;
}

bool takeSign(std::string_view& text) {
    const bool negative = text.starts_with('-');
    if (negative || text.starts_with('+'))
        text.remove_prefix(1);
    return negative;
}

/// The integer spelt by the first `kept` digits of `whole` and `fraction`, rounded by the next.
std::optional<std::uint64_t> roundedDigits(std::string_view whole, std::string_view fraction, std::ptrdiff_t kept) {
    const auto digitAt = [&](std::ptrdiff_t index) -> unsigned {
        if (index < std::ssize(whole))
            return whole[index] - '0';
        index -= std::ssize(whole);
        return index < std::ssize(fraction) ? fraction[index] - '0' : 0;
    };
    std::uint64_t value = 0;
    for (std::ptrdiff_t index = 0; index < kept; ++index) {
        if (value > largestScaled / 10)
            return std::nullopt;
        value = value * 10 + digitAt(index);
    }
    return value + (kept >= 0 && digitAt(kept) >= 5 ? 1 : 0);
}

/// That of the first character; zero for a control of either range, and for a byte that is not UTF-8.
std::size_t printableLength(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text.front());
    if (lead < 0x80)
        return lead >= 0x20 && lead != 0x7f ? 1 : 0;
    const std::string_view character = text.substr(0, std::countl_one(lead));
    const bool isControl = character >= "\u0080" && character <= "\u009f";
    return !isControl && QByteArrayView(character).isValidUtf8() ? character.size() : 0;
}

} // namespace

std::int64_t scalePlainDecimal(std::string_view text, int shift) {
    constexpr std::ptrdiff_t digitsThatFit = 19;
    std::uint64_t value = 0;
    std::size_t at = 0;
    for (; at + 8 <= text.size(); at += 8) {
        const DigitWord word(&text[at]);
        if (word.digitCount() < 8)
            break;
        value = value * 100'000'000 + word.valueOfFirst(8);
    }
    for (; at < text.size() && isDigit(text[at]); ++at)
        value = value * 10 + (text[at] - '0');
    if (at == 0 || shift < 0 || static_cast<std::ptrdiff_t>(at) + shift > digitsThatFit)
        return -1;
    if (at < text.size() && text[at] != '.')
        return -1;
    at = std::min(at + 1, text.size());
    for (; shift > 0; --shift)
        value = value * 10 + (at < text.size() && isDigit(text[at]) ? text[at++] - '0' : 0);
    return at == text.size() && value <= largestScaled ? static_cast<std::int64_t>(value) : -1;
}

std::optional<std::int64_t> parseScaledDecimal(std::string_view text, int shift) {
    if (const std::int64_t plain = scalePlainDecimal(text, shift); plain >= 0)
        return plain;
    const bool negative = takeSign(text);
    const std::string_view whole = takeDigits(text);
    std::string_view fraction;
    if (text.starts_with('.')) {
        text.remove_prefix(1);
        fraction = takeDigits(text);
    }
    if (whole.empty() && fraction.empty())
        return std::nullopt;
    if (text.starts_with('e') || text.starts_with('E')) {
        text.remove_prefix(1);
        const bool shrinks = takeSign(text);
        const auto exponent = parseNumber<std::uint16_t>(takeDigits(text));
        if (!exponent)
            return std::nullopt;
        shift += shrinks ? -*exponent : *exponent;
    }
    if (!text.empty())
        return std::nullopt;
    const auto size = roundedDigits(whole, fraction, std::ssize(whole) + shift);
    if (!size || *size > largestScaled)
        return std::nullopt;
    return negative ? -static_cast<std::int64_t>(*size) : static_cast<std::int64_t>(*size);
}

std::string upperCased(std::string_view text) {
    std::string upper(text);
    for (char& c : upper)
        if (c >= 'a' && c <= 'z')
            c -= 'a' - 'A';
    return upper;
}

bool naturalLess(std::string_view left, std::string_view right) {
    while (!left.empty() && !right.empty()) {
        if (isDigit(left.front()) && isDigit(right.front())) {
            const std::string_view leftDigits = takeDigits(left);
            const std::string_view rightDigits = takeDigits(right);
            if (leftDigits != rightDigits)
                return std::pair(leftDigits.size(), leftDigits) < std::pair(rightDigits.size(), rightDigits);
        } else if (left.front() != right.front()) {
            break;
        } else {
            left.remove_prefix(1);
            right.remove_prefix(1);
        }
    }
    return left < right;
}

std::uint64_t hashText(std::string_view text, std::uint64_t seed) {
    return XXH3_64bits_withSeed(text.data(), text.size(), seed);
}

std::string withThousands(std::int64_t number) {
    std::string text = std::to_string(number);
    for (std::ptrdiff_t at = std::ssize(text) - 3; at > (number < 0 ? 1 : 0); at -= 3)
        text.insert(at, 1, ',');
    return text;
}

std::string printable(std::string_view text) {
    std::string visible;
    while (!text.empty()) {
        const std::size_t length = printableLength(text);
        if (length == 0)
            visible += std::format("\\x{:02x}", static_cast<unsigned char>(text.front()));
        visible += text.substr(0, length);
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return visible;
}

} // namespace npuscope
