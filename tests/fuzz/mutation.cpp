#include "tests/fuzz/mutation.h"

#include "core/base/text.h"

#include <format>

namespace npuscope::fuzz {
namespace {

constexpr auto edgeValues = std::to_array<std::string_view>({"0",
                                                             "1",
                                                             "2",
                                                             "3",
                                                             "-1",
                                                             "0.0005",
                                                             "65535",
                                                             "2147483647",
                                                             "2147483648",
                                                             "4294967295",
                                                             "1e12",
                                                             "1e300",
                                                             "1e-300",
                                                             "3999999999999999",
                                                             "-3999999999999999",
                                                             "3999999999999",
                                                             "3999999999999999999",
                                                             "-3999999999999999999",
                                                             "9223372036854775807",
                                                             "-9223372036854775808",
                                                             "18446744073709551615",
                                                             "null",
                                                             "true",
                                                             "[0]",
                                                             "[{}]",
                                                             "NaN",
                                                             "[]",
                                                             "{}",
                                                             "\"\""});

bool isInNumber(char c) {
    return isDigit(c) || c == '.';
}

bool isInWord(char c) {
    return c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

bool isInLine(char c) {
    return c != '\n';
}

/// Any run of such bytes; empty if there is none.
std::string_view anyRun(std::string_view text, bool (*belongs)(char), std::minstd_rand& random) {
    std::string_view chosen = text.substr(0, 0);
    std::size_t seen = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const std::size_t first = at;
        while (at < text.size() && belongs(text[at]))
            ++at;
        if (at > first && random() % ++seen == 0)
            chosen = text.substr(first, at - first);
    }
    return chosen;
}

bool isInString(char c) {
    return c != '"' && c != ',' && c != '\n';
}

/// What follows any one of `openers`, with all that it holds in brackets: an element, a value or a cell.
std::string_view anyPiece(std::string_view text, std::string_view openers, std::minstd_rand& random) {
    std::size_t first = 0;
    std::size_t seen = 0;
    for (std::size_t at = text.find_first_of(openers); at != std::string_view::npos;
         at = text.find_first_of(openers, at + 1))
        if (random() % ++seen == 0)
            first = at + 1;
    std::size_t end = first;
    for (int depth = 0; end < text.size(); ++end) {
        const char c = text[end];
        depth += int{c == '{' || c == '['} - int{c == '}' || c == ']'};
        if (depth < 0 || (depth == 0 && (c == ',' || (c == '\n' && end > first))))
            break;
    }
    return text.substr(first, end - first);
}

} // namespace

void mutateTokens(std::string& text, std::span<const std::string> words, std::minstd_rand& random) {
    const auto any = [&](bool (*belongs)(char)) { return anyRun(text, belongs, random); };
    const auto anyElement = [&] { return anyPiece(text, "{[,", random); };
    const auto anyValue = [&] { return anyPiece(text, ":=[", random); };
    const auto anyEdge = [&] { return edgeValues[random() % edgeValues.size()]; };
    const auto anyWord = [&] {
        return words.empty() ? any(isInWord) : std::string_view(words[random() % words.size()]);
    };
    const auto replace = [&](std::string_view old, std::string_view fresh) {
        text.replace(old.begin() - std::string_view(text).begin(), old.size(), std::string(fresh));
    };
    const auto insertBefore = [&](std::string_view old, std::string_view fresh) { replace(old.substr(0, 0), fresh); };
    const auto withComma = [&](std::string_view element) {
        const std::string_view rest(element.begin(), std::string_view(text).end());
        return rest.substr(0, element.size() + (rest.substr(element.size()).starts_with(',') ? 1 : 0));
    };
    switch (random() % 16) {
    case 0: return replace(any(isInNumber), anyEdge());
    case 1: return replace(any(isInNumber), std::to_string(random() % 9));
    case 2: return replace(any(isInNumber), any(isInNumber));
    case 3: return replace(any(isInWord), any(isInWord));
    case 4: return replace(any(isInWord), anyWord());
    case 5: return replace(any(isInString), anyWord());
    case 6: return replace(any(isInLine), any(isInLine));
    case 7: return replace(any(isInLine), "");
    case 8: return insertBefore(any(isInLine), std::format("{}\n", any(isInLine)));
    case 9: return replace(anyValue(), anyEdge());
    case 10: return replace(anyValue(), anyValue());
    case 11: return replace(anyElement(), random() % 2 == 0 ? anyElement() : anyEdge());
    case 12: return replace(withComma(anyElement()), "");
    case 13: return insertBefore(anyElement(), std::format("{},", anyElement()));
    case 14: return insertBefore(anyElement(), std::format("\"{}\":{},", anyWord(), anyValue()));
    default: {
        const std::string_view element = anyElement();
        return insertBefore(element, std::format("{},", element));
    }
    }
}

} // namespace npuscope::fuzz
