#include "core/collective/fields.h"

#include "core/base/text.h"
#include "core/collective/task_graph.h"

namespace npuscope::hccl {
namespace {

constexpr bool isWordCharacter(char c) {
    return isDigit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

std::string_view withoutLeadingSpace(std::string_view text) {
    while (!text.empty() && isSpace(text.front()))
        text.remove_prefix(1);
    return text;
}

} // namespace

std::optional<std::string_view> restAfter(std::string_view text, std::string_view marker) {
    const std::size_t at = text.find(marker);
    return at == std::string_view::npos ? std::nullopt : std::optional(text.substr(at + marker.size()));
}

std::optional<std::uint64_t> leadingNumber(std::string_view text) {
    const bool isHex = text.starts_with("0x") || text.starts_with("0X");
    text.remove_prefix(isHex ? 2 : 0);
    std::uint64_t number = 0;
    const auto parsed =
        std::from_chars(std::to_address(text.begin()), std::to_address(text.end()), number, isHex ? 16 : 10);
    return parsed.ec == std::errc{} ? std::optional(number) : std::nullopt;
}

std::optional<std::string_view> fieldOf(std::string_view text, std::string_view key) {
    for (std::size_t at = text.find(key); at != std::string_view::npos; at = text.find(key, at + 1)) {
        const std::string_view rest = withoutLeadingSpace(text.substr(at + key.size()));
        if ((at == 0 || !isWordCharacter(text[at - 1])) &&
            (rest.starts_with('=') || rest.starts_with(':') || rest.starts_with('[')))
            return withoutLeadingSpace(rest.substr(1));
    }
    return std::nullopt;
}

std::optional<std::uint64_t> numberField(std::string_view text, std::string_view key) {
    return fieldOf(text, key).and_then(leadingNumber);
}

std::uint32_t idField(std::string_view text, std::string_view key) {
    return static_cast<std::uint32_t>(std::min<std::uint64_t>(numberField(text, key).value_or(none), none));
}

std::string_view wordField(std::string_view text, std::string_view key) {
    const std::string_view value = fieldOf(text, key).value_or("");
    const std::string_view word = leadingWord(value);
    return value.substr(word.size()).starts_with("::") ? leadingWord(value.substr(word.size() + 2)) : word;
}

std::string_view leadingWord(std::string_view text) {
    return {text.begin(), std::ranges::find_if_not(text, isWordCharacter)};
}

} // namespace npuscope::hccl
