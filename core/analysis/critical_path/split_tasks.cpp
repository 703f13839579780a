#include "core/analysis/critical_path/split_tasks.h"

#include "core/model/trace_metadata.h"

#include <tsl/robin_map.h>

#include <set>

namespace npuscope::analysis {
namespace {

constexpr std::uint64_t noIdentity = 0;

std::uint64_t mixIn(std::uint64_t hash, std::uint64_t value) {
    const std::uint64_t product = (std::rotl(hash, 29) ^ value) * 0x9e3779b97f4a7c15;
    return product ^ (product >> 32);
}

std::uint64_t bitsOf(const Value& value) {
    const auto* text = std::get_if<std::string_view>(&value);
    return text ? hashText(*text) : static_cast<std::uint64_t>(toInteger(value).value_or(0));
}

/// A hash of each task's id and batch. The tasks of a mixed group get that of the group, and are marked in `isMixed`.
PodVector<std::uint64_t> identitiesOf(const Scope& scope, std::vector<bool>& isMixed) {
    const Conventions& conventions = scope.trace().conventions();
    PodVector<std::uint64_t> identities(scope.trace().taskCount(), noIdentity);
    scope.forEachValue(conventions.taskIdKey, [&](TaskId task, const Value& id) {
        identities[indexOf(task)] = mixIn(0x243f6a8885a308d3, bitsOf(id));
    });
    scope.forEachValue(scope.trace().metadata().mixedTaskKey, [&](TaskId task, const Value& value) {
        const std::int64_t group = toInteger(value).value_or(-1);
        if (group < 0)
            return;
        const auto id = scope.trace().attributeOf(task, conventions.taskIdKey).and_then(toInteger).value_or(0);
        identities[indexOf(task)] =
            mixIn(mixIn(0x13198a2e03707344, group), id >> conventions.operationIndexBits.value_or(63));
        isMixed[indexOf(task)] = true;
    });
    std::set<std::string_view> keys(std::from_range, conventions.launchKeys);
    keys.insert(conventions.batchKey);
    for (const std::string_view key : keys)
        scope.forEachValue(key, [&](TaskId task, const Value& batch) {
            if (std::uint64_t& identity = identities[indexOf(task)]; identity != noIdentity)
                identity = mixIn(identity, bitsOf(batch));
        });
    return identities;
}

} // namespace

std::vector<std::vector<TaskId>> findSplitTasks(const Scope& scope) {
    const Trace& trace = scope.trace();
    const std::vector<LaneId> cores = scope.lanesWhere(isCore);
    if (cores.empty())
        return {};
    std::vector<bool> hasInput(trace.taskCount());
    for (const Edge& edge : trace.edges().all())
        if (edge.kind == EdgeKind::Dependency)
            hasInput[indexOf(edge.to)] = true;
    std::vector<bool> isMixed(trace.taskCount());
    const PodVector<std::uint64_t> identities = identitiesOf(scope, isMixed);
    const auto forEachBar = [&](auto visit) {
        for (const LaneId lane : cores)
            scope.forEachTask(lane, [&, part = scope.partOf(lane)](TaskId id, const Task&, TimeRange) {
                if (identities[indexOf(id)] != noIdentity)
                    visit(id, mixIn(identities[indexOf(id)], part));
            });
    };

    // Dependencies arrive at one bar of a task, so only the ids of bars with none can repeat. Those are usually few.
    struct Seen {
        TaskId first = noId<TaskId>;
        std::optional<std::uint32_t> split;
    };
    tsl::robin_map<std::uint64_t, Seen> seen;
    // With no dependencies, a bit for each hash rules out most ids instead.
    const bool hasDependencies = trace.edges().count(EdgeKind::Dependency) > 0;
    std::vector<bool> isHashTaken(hasDependencies ? 0 : std::bit_ceil(32 * trace.taskCount()));
    const auto isHashRepeated = [&](std::uint64_t identity) {
        auto bit = isHashTaken[identity & (isHashTaken.size() - 1)];
        const bool wasTaken = bit;
        bit = true;
        return wasTaken;
    };
    forEachBar([&](TaskId id, std::uint64_t identity) {
        if (hasDependencies ? !hasInput[indexOf(id)] || isMixed[indexOf(id)] : isHashRepeated(identity))
            seen.try_emplace(identity);
    });
    std::vector<std::vector<TaskId>> splits;
    forEachBar([&](TaskId id, std::uint64_t identity) {
        const auto found = seen.find(identity);
        if (found == seen.end())
            return;
        auto& [first, split] = found.value();
        if (first == noId<TaskId>) {
            first = id;
            return;
        }
        if (!split) {
            split = splits.size();
            splits.push_back({first});
        }
        splits[*split].push_back(id);
    });
    for (std::vector<TaskId>& bars : splits)
        std::ranges::iter_swap(bars.begin(), std::ranges::min_element(bars, {}, [&](TaskId bar) {
                                   return std::pair(trace.task(bar).start, !hasInput[indexOf(bar)]);
                               }));
    // A file with no dependencies may also repeat an id for a later run of the task.
    if (!hasDependencies)
        std::erase_if(splits, [&](const std::vector<TaskId>& bars) {
            return std::ranges::none_of(bars | std::views::drop(1), [&](TaskId bar) {
                return trace.task(bar).start < trace.task(bars.front()).end;
            });
        });
    return splits;
}

} // namespace npuscope::analysis
