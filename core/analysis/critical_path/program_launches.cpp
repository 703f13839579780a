#include "core/analysis/critical_path/program_launches.h"

namespace npuscope::analysis {

std::vector<ProgramLaunch> findProgramLaunches(const Scope& scope) {
    const std::vector<LaneId> cores = scope.lanesWhere(isCore);
    if (cores.empty() || !scope.isTimed())
        return {};
    PodVector<std::uint32_t> numbers;
    for (const std::string& key : scope.trace().conventions().launchKeys)
        scope.forEachValue(key, [&](TaskId task, const Value& value) {
            const auto number = static_cast<std::uint32_t>(toInteger(value).value_or(0));
            if (numbers.empty() && number != 0)
                numbers = PodVector<std::uint32_t>(scope.trace().taskCount(), 0);
            if (number != 0)
                numbers[indexOf(task)] = number;
        });
    if (numbers.empty() && scope.partCount() == 1)
        return {};

    using Key = std::pair<std::uint32_t, std::uint32_t>;
    std::map<Key, std::pair<ProgramLaunch, std::optional<LaneId>>> launchOfKey;
    for (const LaneId core : cores) {
        auto current = launchOfKey.end();
        scope.forEachTaskInOrder(core, [&](TaskId id, const Task&, TimeRange range) {
            const Key key(scope.partOf(core), numbers.empty() ? 0 : numbers[indexOf(id)]);
            if (current == launchOfKey.end() || current->first != key)
                current = launchOfKey.try_emplace(key, ProgramLaunch{key.first, range}, std::nullopt).first;
            auto& [launch, lastCore] = current->second;
            launch.range = launch.range.unitedWith(range);
            if (std::exchange(lastCore, core) != core) {
                launch.firstTasks.push_back(id);
                launch.lastTasks.push_back(id);
            }
            launch.lastTasks.back() = id;
        });
    }
    std::vector<ProgramLaunch> launches(std::from_range,
                                        launchOfKey | std::views::values | std::views::keys | std::views::as_rvalue);
    std::ranges::sort(launches, {},
                      [](const ProgramLaunch& launch) { return std::pair(launch.part, launch.range.start); });
    if (launches.size() == 1)
        launches.clear();
    return launches;
}

} // namespace npuscope::analysis
