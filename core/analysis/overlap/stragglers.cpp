#include "core/analysis/overlap/stragglers.h"

namespace npuscope::analysis {
namespace {

Ticks getDuration(const Participant& participant) {
    return participant.range.length();
}

} // namespace

const Participant* findLastArrival(const CollectiveInstance& instance) {
    if (instance.size() < 2)
        return nullptr;
    const auto [shortest, longest] = std::ranges::minmax_element(instance, {}, getDuration);
    const Ticks delay = getDuration(*longest) - getDuration(*shortest);
    return longest->range.end - shortest->range.end <= delay / 2 ? &*shortest : nullptr;
}

TimeRange findArrivalDelay(const CollectiveInstance& instance, const Participant& last) {
    return {last.range.end - getDuration(std::ranges::max(instance, {}, getDuration)), last.range.start};
}

std::vector<Straggler> findStragglers(const Scope& scope, std::span<const CollectiveInstance> instances) {
    std::vector<Straggler> stragglers(scope.devices().size());
    std::vector<std::vector<TimeRange>> waits(stragglers.size());
    for (const CollectiveInstance& instance : instances) {
        const Participant* last = findLastArrival(instance);
        if (!last)
            continue;
        const TimeRange wait = findArrivalDelay(instance, *last).clippedTo(scope.range());
        waits[last->device].push_back(wait);
        if (Straggler& straggler = stragglers[last->device]; wait.length() > straggler.worstWait.length()) {
            straggler.worstTask = last->task;
            straggler.worstWait = wait;
        }
    }
    for (std::uint32_t device = 0; device < stragglers.size(); ++device) {
        stragglers[device].device = device;
        stragglers[device].delay = TimeSet::of(std::move(waits[device])).length();
    }
    std::erase_if(stragglers, [](const Straggler& straggler) { return straggler.delay == 0; });
    std::ranges::stable_sort(stragglers, std::greater{}, &Straggler::delay);
    return stragglers;
}

} // namespace npuscope::analysis
