#include "core/analysis/operator_profile/block_statistics.h"

#include <algorithm>
#include <ranges>

namespace npuscope {

BlockStatistics computeBlockStatistics(const BoardProfile::Launch& launch, bool isCube) {
    BlockStatistics statistics;
    std::array<double, BoardProfile::pipes.size()> pipeTimes{};
    for (const BoardProfile::Block& block : launch.blocks) {
        if (block.isCube() != isCube)
            continue;
        ++statistics.count;
        statistics.totalMicroseconds += block.microseconds();
        if (!statistics.slowest || block.microseconds() > statistics.slowest->microseconds())
            statistics.slowest = &block;
        for (auto&& [time, pipe] : std::views::zip(pipeTimes, BoardProfile::pipes))
            time += block.pipeMicroseconds(pipe.key).value_or(0);
    }
    if (const auto* busiest = std::ranges::max_element(pipeTimes); *busiest > 0 && statistics.totalMicroseconds > 0) {
        statistics.busiestPipe = &BoardProfile::pipes[busiest - pipeTimes.begin()];
        statistics.busiestPipeFraction = std::min(1.0, *busiest / statistics.totalMicroseconds);
    }
    return statistics;
}

BlockStatistics computeLimitingBlockStatistics(const BoardProfile::Launch& launch) {
    return std::ranges::max({computeBlockStatistics(launch, true), computeBlockStatistics(launch, false)}, {},
                            &BlockStatistics::meanMicroseconds);
}

} // namespace npuscope
