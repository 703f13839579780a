#pragma once

#include "core/kernel/board_profile.h"

namespace npuscope {

/// The times of one launch's cube blocks, or of its vector blocks.
struct BlockStatistics {
    std::size_t count = 0;
    double totalMicroseconds = 0;
    /// Null if `count` is 0.
    const BoardProfile::Block* slowest = nullptr;
    /// Null if no pipe has a time.
    const BoardProfile::Pipe* busiestPipe = nullptr;
    /// Of `totalMicroseconds`.
    double busiestPipeFraction = 0;

    double meanMicroseconds() const { return count == 0 ? 0 : totalMicroseconds / static_cast<double>(count); }
};

BlockStatistics computeBlockStatistics(const BoardProfile::Launch& launch, bool isCube);

/// Those of the kind of block with the longer mean time, which the launch waits for.
BlockStatistics computeLimitingBlockStatistics(const BoardProfile::Launch& launch);

} // namespace npuscope
