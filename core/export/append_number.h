#pragma once

#include <array>
#include <charconv>
#include <format>
#include <string>

namespace npuscope {

/// For an export's inner loop, where `std::format` takes several times as long.
void appendNumber(std::string& text, auto number) {
    std::array<char, 32> digits{};
    text.append(digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr);
}

} // namespace npuscope
