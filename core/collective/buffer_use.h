#pragma once

#include "core/collective/task_graph.h"

namespace npuscope::hccl {

/// The bytes of one buffer that any transfer reads or writes, as sorted ranges that do not touch.
struct BufferUse {
    std::vector<Slice> reads;
    std::vector<Slice> writes;
    /// Where the last of them ends.
    std::uint64_t extent = 0;

    /// Of the buffer that `bytes` lie in.
    static BufferUse of(const TaskGraph& graph, const Slice& bytes);
};

/// The bytes below `extent` in a line of text: "..11XX2...", with X wherever the two slices overlap.
std::string textMapOf(const Slice& first, const Slice& second, std::uint64_t extent);

} // namespace npuscope::hccl
