#include "core/analysis/selection/task_set.h"

#include <cstring>

namespace npuscope {

TaskSet::TaskSet(std::span<const std::uint8_t> isMember)
    : m_words(isMember.size() / 64 + 1, 0), m_countsBefore(m_words.size() + 1, 0) {
    // Multiplying by this moves the low bit of each of eight bytes into the top byte.
    constexpr std::uint64_t gatherBits = 0x0102040810204080;
    std::size_t index = 0;
    for (std::uint64_t bytes = 0; index + sizeof bytes <= isMember.size(); index += sizeof bytes) {
        std::memcpy(&bytes, &isMember[index], sizeof bytes);
        m_words[index / 64] |= (bytes * gatherBits >> 56) << (index % 64);
    }
    for (; index < isMember.size(); ++index)
        m_words[index / 64] |= std::uint64_t{isMember[index]} << (index % 64);
    for (std::size_t word = 0; word < m_words.size(); ++word)
        m_countsBefore[word + 1] = m_countsBefore[word] + std::popcount(m_words[word]);
}

TaskId TaskSet::at(std::size_t rank) const {
    const auto word =
        static_cast<std::size_t>(std::ranges::upper_bound(m_countsBefore, rank) - m_countsBefore.begin() - 1);
    std::uint64_t bits = m_words[word];
    for (std::size_t skipped = m_countsBefore[word]; skipped < rank; ++skipped)
        bits &= bits - 1;
    return idAt<TaskId>(word * 64 + std::countr_zero(bits));
}

} // namespace npuscope
