#include "core/importers/sync/capture_rounds.h"

#include <algorithm>
#include <map>
#include <ranges>

namespace npuscope {

std::vector<std::uint32_t> findCaptureRounds(std::span<const PartLanes> parts, TraceBuilder& builder) {
    std::map<std::int64_t, std::vector<std::uint32_t>> partsByRank;
    for (std::uint32_t part = 0; part < parts.size(); ++part)
        if (parts[part].rank)
            partsByRank[*parts[part].rank].push_back(part);
    std::vector<std::uint32_t> rounds(parts.size());
    for (const std::vector<std::uint32_t>& ofRank : partsByRank | std::views::values) {
        if (ofRank.size() < 2)
            continue;
        // The captures of one rank share a clock.
        std::vector<std::pair<Ticks, std::uint32_t>> starts;
        starts.reserve(ofRank.size());
        for (const std::uint32_t part : ofRank)
            starts.emplace_back(findWorkRange(parts[part], builder).value_or(TimeRange{}).start, part);
        std::ranges::sort(starts);
        for (std::uint32_t round = 0; round < starts.size(); ++round)
            rounds[starts[round].second] = round;
    }
    return rounds;
}

void separateFamilies(std::vector<CollectiveTask>& collectives, std::span<const std::uint32_t> rounds) {
    if (collectives.empty() || std::ranges::max(rounds) == 0)
        return;
    const std::uint32_t familyCount = std::ranges::max(collectives, {}, &CollectiveTask::family).family + 1;
    for (CollectiveTask& task : collectives)
        task.family += familyCount * rounds[task.part];
    std::ranges::stable_sort(collectives, {}, &CollectiveTask::family);
}

} // namespace npuscope
