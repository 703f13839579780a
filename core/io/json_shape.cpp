#include "core/io/json_shape.h"

#include "core/base/text.h"

#include <algorithm>
#include <ranges>

namespace npuscope {
namespace {

/// Whether `text` ends with `closing` and a comma, as it does between two elements of an array.
bool endsElement(std::string_view text, char closing) {
    text = trimmed(text);
    return text.ends_with(',') && trimmed(text.substr(0, text.size() - 1)).ends_with(closing);
}

} // namespace

std::string JsonShape::opening(const JsonPlace* place) const {
    std::string text;
    std::size_t objects = 0;
    for (const char bracket : bracketsAt(place)) {
        text += bracket;
        if (bracket != '{')
            continue;
        const bool isNamed = place && ++objects < place->keys.size();
        text.append("\"").append(isNamed ? place->keys[objects - 1] : "").append("\":");
    }
    return text;
}

std::string JsonShape::closing(const JsonPlace* place) const {
    return "0" + closingBrackets(bracketsAt(place));
}

bool JsonShape::startsWithRecord(std::string_view text) const {
    constexpr std::size_t lookAhead = 64 << 10;
    text = text.substr(0, lookAhead);
    if (!text.starts_with('{') || !trimmed(text.substr(1)).starts_with('"'))
        return false;
    int depth = 1;
    for (std::size_t at = 1; at < text.size() && depth > 0;) {
        const char c = text[at];
        if (c != '"') {
            depth += (c == '{' || c == '[') - (c == '}' || c == ']');
            ++at;
            continue;
        }
        const std::size_t end = endOfJsonString(text, at);
        if (end == std::string_view::npos)
            return false;
        if (depth == 1 && std::ranges::contains(markerKeys, text.substr(at + 1, end - at - 2)) &&
            trimmed(text.substr(end)).starts_with(':'))
            return true;
        at = end;
    }
    return false;
}

std::optional<std::size_t> JsonShape::guessLastRecord(std::string_view text) const {
    int triesLeft = 256;
    for (std::size_t at = text.size(); at-- > 1 && triesLeft > 0;) {
        if (text[at] == '{' && endsElement(text.substr(0, at), '}')) {
            if (startsWithRecord(text.substr(at)))
                return at;
            --triesLeft;
        } else if (hasRows && text[at] == '[' && endsElement(text.substr(0, at), ']')) {
            const std::size_t first = text.find_first_not_of(" \t\r\n", at + 1);
            if (first != std::string_view::npos && isDigit(text[first]))
                return first;
        }
    }
    return std::nullopt;
}

std::string closingBrackets(std::string_view open) {
    return open | std::views::reverse | std::views::transform([](char bracket) { return bracket == '{' ? '}' : ']'; }) |
           std::ranges::to<std::string>();
}

std::size_t endOfJsonString(std::string_view text, std::size_t quote) {
    for (std::size_t at = text.find('"', quote + 1); at != std::string_view::npos; at = text.find('"', at + 1)) {
        const std::size_t backslashes = at - 1 - text.find_last_not_of('\\', at - 1);
        if (backslashes % 2 == 0)
            return at + 1;
    }
    return std::string_view::npos;
}

} // namespace npuscope
