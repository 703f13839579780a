#pragma once

#include "core/base/pod_vector.h"
#include "core/model/ids.h"

#include <bit>
#include <optional>

namespace npuscope {

/// Some of a trace's tasks, as a bit each, with counts that make any range of ids a constant-time question.
class TaskSet {
public:
    /// `isMember` has a byte, 0 or 1, for each task.
    explicit TaskSet(std::span<const std::uint8_t> isMember);

    std::size_t size() const { return m_countsBefore.back(); }
    bool contains(TaskId task) const { return (m_words[indexOf(task) / 64] >> (indexOf(task) % 64)) & 1; }
    /// How many members have a lower id. `task` may be one past the last.
    std::uint32_t countBefore(TaskId task) const {
        const std::uint32_t word = indexOf(task) / 64;
        return m_countsBefore[word] + std::popcount(m_words[word] & ((std::uint64_t{1} << (indexOf(task) % 64)) - 1));
    }
    /// The member that has `rank` members before it.
    TaskId at(std::size_t rank) const;

private:
    PodVector<std::uint64_t> m_words;
    PodVector<std::uint32_t> m_countsBefore;
};

} // namespace npuscope
