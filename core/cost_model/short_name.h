#pragma once

#include <cstdint>
#include <string_view>

namespace npuscope {

/// A name's size and its first and last four letters, which tell apart all names of up to eight. Pricing compares
/// a dozen names, and this takes neither a loop nor a call.
struct ShortName {
    std::uint64_t letters = 0;
    std::size_t size = 0;

    constexpr explicit ShortName(std::string_view name) : size(name.size()) {
        const auto at = [name](std::size_t index) -> std::uint64_t { return static_cast<unsigned char>(name[index]); };
        const auto fourAt = [&](std::size_t index) {
            return at(index) | at(index + 1) << 8 | at(index + 2) << 16 | at(index + 3) << 24;
        };
        if (size >= 4)
            letters = fourAt(0) | fourAt(size - 4) << 32;
        else if (size > 0)
            letters = at(0) | at(size / 2) << 8 | at(size - 1) << 16;
    }

    constexpr std::uint64_t hash() const { return (letters + size) * 0x9e3779b97f4a7c15; }
    constexpr bool operator==(const ShortName&) const = default;
};

} // namespace npuscope
