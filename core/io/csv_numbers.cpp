#include "core/io/csv_numbers.h"

#include "core/base/text.h"
#include "core/base/translation.h"

#include <QString>

#include <algorithm>
#include <cmath>
#include <ranges>

namespace npuscope {
namespace {

/// Whether `text` is one to three digits and then groups of three, joined by `mark`.
bool isGroupedBy(std::string_view text, char mark) {
    text.remove_prefix(text.starts_with('-') ? 1 : 0);
    const std::size_t first = text.find(mark);
    if (first == 0 || first > 3 || text.starts_with('0') || (text.size() - first) % 4 != 0)
        return false;
    return std::ranges::all_of(std::views::iota(std::size_t{0}, text.size()), [&](std::size_t at) {
        return at >= first && (at - first) % 4 == 0 ? text[at] == mark : isDigit(text[at]);
    });
}

} // namespace

std::string narrowed(std::string_view text) {
    if (std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; }))
        return std::string(text);
    return QString::fromUtf8(text).normalized(QString::NormalizationForm_KC).toStdString();
}

std::string plainNumber(std::string_view cell, char separator) {
    std::string text = narrowed(cell.substr(cell.starts_with('+') || cell.starts_with('\'') ? 1 : 0));
    for (const std::string_view space : {"'", "\u2019"})
        for (std::size_t at = text.find(space); at != std::string::npos; at = text.find(space, at))
            text.replace(at, space.size(), " ");

    const std::size_t lastMark = text.find_last_of(".,");
    const std::string_view beforeLastMark = std::string_view(text).substr(0, lastMark);
    for (const char mark : {' ', ',', '.'}) {
        const bool isLastMark = lastMark != std::string::npos && text[lastMark] == mark;
        const bool mustBeGrouping = std::ranges::count(text, mark) > 1 || (mark == ',' && separator == ',');
        if (isLastMark ? mustBeGrouping && isGroupedBy(text, mark) : isGroupedBy(beforeLastMark, mark)) {
            std::erase(text, mark);
            break;
        }
    }
    std::ranges::replace(text, ',', '.');
    return text;
}

Result<std::int64_t> parseWholeCell(std::string_view cell, char separator) {
    if (const auto number = parseNumber<std::int64_t>(cell))
        return *number;
    const std::string text = plainNumber(cell, separator);
    if (isGroupedBy(text, '.'))
        return fail(Tr::translate("\"{}\" could be a decimal or thousands; write it with digits only", cell));
    const auto real = parseNumber<double>(text);
    const auto whole = parseScaledDecimal(text, 0);
    if (!real || !whole || *real != std::trunc(*real))
        return fail(Tr::translate("\"{}\" is not a whole number", cell));
    return *whole;
}

Result<double> parseRealCell(std::string_view cell, char separator) {
    const bool isPercent = cell.ends_with('%');
    const auto number =
        parseNumber<double>(plainNumber(trimmed(cell.substr(0, cell.size() - (isPercent ? 1 : 0))), separator));
    if (!number || !std::isfinite(*number))
        return fail(Tr::translate("\"{}\" is not a number", cell));
    return isPercent ? *number / 100 : *number;
}

Result<bool> parseFlagCell(std::string_view cell) {
    const std::string word = upperCased(cell);
    const auto number = parseNumber<double>(plainNumber(cell, ';'));
    if (number == 1 || word == "TRUE" || word == "YES" || word == "Y" || word == "T")
        return true;
    if (number == 0 || word == "FALSE" || word == "NO" || word == "N" || word == "F" || isMissing(cell))
        return false;
    return fail(Tr::translate("\"{}\" is neither 1 nor 0", cell));
}

bool isMissing(std::string_view cell) {
    if (cell.empty() || cell.size() > 4 || isDigit(cell.front()))
        return cell.empty();
    const std::string word = upperCased(cell);
    return word == "N/A" || word == "NA" || word == "#N/A" || word == "NULL" || word == "NAN" || word == "NONE" ||
           word == "-";
}

} // namespace npuscope
