#include "core/importers/common/collectives.h"
#include "core/importers/common/kernel_names.h"

#include <map>

namespace npuscope {
namespace {

/// From "Group group_name_7 Communication". Empty where the profiler only numbers the groups within each rank.
std::string_view parseGroupName(std::string_view laneName) {
    constexpr std::string_view prefix = "Group ";
    constexpr std::string_view suffix = " Communication";
    constexpr std::size_t maxIndexLength = 3;
    if (!laneName.starts_with(prefix) || !laneName.substr(prefix.size()).ends_with(suffix))
        return {};
    const std::string_view name = laneName.substr(prefix.size(), laneName.size() - prefix.size() - suffix.size());
    return name.size() <= maxIndexLength && std::ranges::all_of(name, isDigit) ? std::string_view() : name;
}

/// The part of a base name that all participants share: of a send or a receive, only the digits of its group.
std::string getOperationKey(std::string_view baseName, CollectiveKind kind) {
    if (!isPointToPoint(kind))
        return std::string(baseName);
    const std::size_t digits = baseName.find("__");
    return std::string(digits == std::string_view::npos ? "__" : baseName.substr(digits));
}

struct NameInfo {
    StringId baseName;
    CollectiveKind kind;
    StringId operationKey;
};

} // namespace

std::vector<CollectiveTask> findCollectiveTasks(TraceBuilder& builder, std::span<const std::vector<LaneId>> partLanes) {
    std::vector<CollectiveTask> tasks;
    std::vector<std::pair<StringId, StringId>> operationsAndGroups;
    std::map<StringId, NameInfo> infoOfBaseName;
    // A rank that is read from a table names no group, so the names tell nothing about an operation that it has.
    tsl::robin_set<StringId> ungroupedOperations;
    const auto add = [&](const Task& task, std::uint32_t part, const Lane& lane, StringId group) {
        const std::string baseName(stripInstanceCounters(builder.strings()[task.name]));
        const StringId baseId = builder.intern(baseName);
        const auto [entry, isNew] = infoOfBaseName.try_emplace(baseId);
        if (isNew) {
            const CollectiveKind kind = classifyCollective(baseName);
            entry->second = {baseId, kind, builder.intern(getOperationKey(baseName, kind))};
        }
        tasks.push_back({task.record, task.range(), part, lane.device, task.name, baseId, 0, entry->second.kind,
                         lane.kind == LaneKind::Stream && group == StringId{}});
        operationsAndGroups.emplace_back(entry->second.operationKey, group);
        if (group == StringId{})
            ungroupedOperations.insert(entry->second.operationKey);
    };
    for (std::uint32_t part = 0; part < partLanes.size(); ++part) {
        for (const LaneId id : partLanes[part]) {
            const Lane& lane = builder.lane(id);
            if (lane.kind == LaneKind::Collective) {
                const StringId group = builder.intern(parseGroupName(lane.name));
                for (const Task& task : builder.tasks(id))
                    if (task.counts())
                        add(task, part, lane, group);
            } else if (lane.kind == LaneKind::Stream) {
                for (const Task& task : builder.tasks(id))
                    if (task.category == TaskCategory::Communication && task.counts())
                        add(task, part, lane,
                            builder.intern(
                                builder.valueOf(task.record, "Process Group Name").transform(toText).value_or("")));
            }
        }
    }
    std::map<std::pair<StringId, StringId>, std::uint32_t> families;
    for (auto [task, key] : std::views::zip(tasks, operationsAndGroups)) {
        if (ungroupedOperations.contains(key.first))
            key.second = {};
        task.family = families.try_emplace(key, families.size()).first->second;
    }
    std::ranges::sort(tasks, {}, [](const CollectiveTask& task) {
        return std::tuple(task.family, task.part, task.device, task.range.end, task.record);
    });
    return tasks;
}

} // namespace npuscope
