#include "core/base/safe_text.h"

#include "core/base/text.h"

#include <ranges>

namespace npuscope {

std::string withoutFormula(std::string_view cell) {
    const std::string_view content = trimmed(cell);
    const bool startsFormula =
        !content.empty() && std::string_view("=+-@").contains(content.front()) && !parseScaledDecimal(cell, 0);
    return std::string(startsFormula || cell.starts_with('\t') || cell.starts_with('\r') ? "'" : "").append(cell);
}

std::string withVisibleControls(std::string_view cell) {
    if (std::ranges::all_of(cell, [](char c) { return c >= ' ' && c <= '~'; }))
        return std::string(cell);
    std::string visible;
    for (const auto run :
         cell | std::views::chunk_by([](char one, char next) { return isSpace(one) == isSpace(next); }))
        visible += isSpace(run.front()) ? std::string(std::string_view(run)) : printable(std::string_view(run));
    return visible;
}

} // namespace npuscope
