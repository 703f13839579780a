#pragma once

#include <cstdint>
#include <cstring>
#include <memory>
#include <span>

namespace npuscope {

/// Integers stored as their distance from the smallest, in as few whole bytes as the largest distance needs.
class PackedInts {
public:
    explicit PackedInts(std::span<const std::int64_t> values);

    std::int64_t operator[](std::size_t index) const {
        std::uint64_t word = 0;
        if (m_width > 0)
            std::memcpy(&word, m_bytes.get() + index * m_width, sizeof word);
        return static_cast<std::int64_t>(static_cast<std::uint64_t>(m_smallest) + (word & m_mask));
    }
    std::int64_t smallest() const { return m_smallest; }
    /// False only if no element equals `value`.
    bool mayHold(std::int64_t value) const { return m_smallest <= value && value <= m_largest; }

private:
    std::unique_ptr<std::byte[]> m_bytes; // NOLINT(modernize-avoid-c-arrays): a vector would zero it first.
    std::int64_t m_smallest = 0;
    std::int64_t m_largest = 0;
    std::uint64_t m_mask = 0;
    unsigned m_width = 0;
};

} // namespace npuscope
