#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

namespace npuscope {

/// Eight bytes of text, whose digits are read all at once.
class DigitWord {
public:
    explicit DigitWord(const char* text) {
        std::memcpy(&m_values, text, sizeof m_values);
        m_values -= '0' * eachByte;
    }

    /// How many digits come before the first other byte.
    int digitCount() const {
        return std::countr_zero((m_values | (m_values + (0x80 - 10) * eachByte)) & (0x80 * eachByte)) / 8;
    }

    std::uint64_t valueOfFirst(int digits) const {
        // In two steps, since a shift by 64 is undefined.
        std::uint64_t word = m_values << (32 - 4 * digits) << (32 - 4 * digits);
        word = (word * 10 + (word >> 8)) & 0x00ff00ff00ff00ff;
        word = (word * 100 + (word >> 16)) & 0x0000ffff0000ffff;
        return (word * 10'000 + (word >> 32)) & 0xffffffff;
    }

private:
    static constexpr std::uint64_t eachByte = 0x0101010101010101;

    std::uint64_t m_values = 0;
};

} // namespace npuscope
