#include "core/io/json_string_repair.h"

#include "core/base/translation.h"

#include <QString>

#include <algorithm>
#include <charconv>
#include <format>
#include <optional>

namespace npuscope {
namespace {

constexpr std::size_t unicodeEscapeLength = 6;

std::optional<char16_t> escapedUnit(std::string_view text) {
    std::uint16_t unit = 0;
    if (text.size() < unicodeEscapeLength || !text.starts_with("\\u"))
        return std::nullopt;
    const char* const end = &text[unicodeEscapeLength - 1] + 1;
    return std::from_chars(&text[2], end, unit, 16).ptr == end ? std::optional<char16_t>(unit) : std::nullopt;
}

/// The length of the escape that starts `text`, or zero if JSON has no such escape.
std::size_t escapeLength(std::string_view text) {
    if (std::string_view("\"\\/bfnrt").contains(text[1]))
        return 2;
    const auto unit = escapedUnit(text);
    if (!unit || QChar::isLowSurrogate(*unit))
        return 0;
    if (!QChar::isHighSurrogate(*unit))
        return unicodeEscapeLength;
    const auto second = escapedUnit(text.substr(unicodeEscapeLength));
    return second && QChar::isLowSurrogate(*second) ? 2 * unicodeEscapeLength : 0;
}

bool isAscii(char c) {
    return static_cast<unsigned char>(c) < 0x80;
}

} // namespace

void mendJsonString(std::string_view quoted, std::string& output,
                    const std::function<void(std::size_t, std::string_view)>& onRepair) {
    for (std::size_t at = 0; at < quoted.size();) {
        const std::string_view rest = quoted.substr(at);
        std::size_t length = 1;
        if (!isAscii(rest.front())) {
            length = std::ranges::find_if(rest, isAscii) - rest.begin();
            const std::string valid = QString::fromUtf8(rest.data(), static_cast<qsizetype>(length)).toStdString();
            const bool isSound = QByteArrayView(rest.substr(0, length)).isValidUtf8();
            if (!isSound)
                onRepair(at, Tr::markForTranslation("bytes that are not UTF-8 are shown as \uFFFD"));
            output += isSound ? rest.substr(0, length) : valid;
        } else if (rest.front() < ' ') {
            onRepair(at, Tr::markForTranslation("a raw control byte in a string was accepted"));
            output += std::format("\\u{:04x}", static_cast<int>(rest.front()));
        } else if (rest.front() != '\\') {
            output += rest.front();
        } else if (const std::size_t escape = escapeLength(rest); escape > 0) {
            length = escape;
            output += rest.substr(0, length);
        } else {
            onRepair(at, Tr::markForTranslation("an unknown escape in a string was kept as written"));
            output += "\\\\";
        }
        at += length;
    }
}

} // namespace npuscope
