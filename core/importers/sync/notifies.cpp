#include "core/importers/sync/notifies.h"

#include "core/base/text.h"
#include "core/base/translation.h"
#include "core/importers/ascend/task_types.h"
#include "core/importers/msprof/device_lanes.h"

namespace npuscope {
namespace {

/// Empty for a task that is neither the record of a notify nor a wait for one.
std::optional<bool> isNotifyWait(std::string_view name) {
    const ascend::TaskType* type = name.starts_with('N') ? ascend::findTaskType(name) : nullptr;
    if (!type || type->primitive != ascend::SyncPrimitive::Notify)
        return std::nullopt;
    return type->category == TaskCategory::Wait;
}

std::optional<std::uint64_t> notifyIdOf(const Value& value) {
    const auto* text = std::get_if<std::string_view>(&value);
    const auto id = text ? parseNumber<std::uint64_t>(*text) : std::optional<std::uint64_t>(toInteger(value));
    return id == std::numeric_limits<std::uint64_t>::max() ? std::nullopt : id;
}

struct StreamTask {
    Task task;
    bool isWait;
};

/// `streamTasks` are in start order.
std::optional<RecordId> twinOf(const Notify& notify, std::span<const StreamTask> streamTasks,
                               const TraceBuilder& builder) {
    constexpr Ticks slack = 5;
    constexpr std::ptrdiff_t mostCompared = 256;
    const auto first = std::ranges::lower_bound(streamTasks, notify.task.start - slack, {},
                                                [](const StreamTask& entry) { return entry.task.start; });
    const auto agrees = [&](std::string_view planeKey, std::optional<std::int64_t> onStream) {
        const auto onPlane = builder.integerOf(notify.task.record, planeKey);
        return !onPlane || !onStream || onPlane == onStream;
    };
    for (const auto& [task, isWait] : std::span(first, streamTasks.end()) | std::views::take(mostCompared)) {
        if (task.start > notify.task.start + slack)
            break;
        const auto stream = builder.integerOf(task.record, "Physic Stream Id").or_else([&] {
            return builder.integerOf(task.record, "Stream Id");
        });
        if (isWait == notify.isWait && agrees("task id", builder.integerOf(task.record, "Task Id")) &&
            agrees("stream id", stream))
            return task.record;
    }
    return std::nullopt;
}

/// The rank that waits, which a record names as its target and a wait as its own.
std::optional<std::int64_t> waitingRankOf(const Notify& notify) {
    return notify.isWait || !notify.targetRank ? notify.sourceRank : notify.targetRank;
}

bool isOneChannel(std::span<const Notify> notifies) {
    std::array<const Notify*, 2> first{};
    for (const Notify& notify : notifies) {
        const Notify*& side = first[notify.isWait ? 1 : 0];
        side = side ? side : &notify;
        if (side->part != notify.part)
            return false;
    }
    // A record for a rank on another host may carry an id that this rank also waits on.
    const auto [record, wait] = first;
    return !record || !wait || !record->targetRank || !wait->sourceRank || record->targetRank == wait->sourceRank ||
           record->targetRank == wait->targetRank;
}

void forEachGroup(std::span<Notify> notifies, auto keyOf, auto visit) {
    std::ranges::stable_sort(notifies, {}, keyOf);
    const auto isSame = [&](const Notify& left, const Notify& right) { return keyOf(left) == keyOf(right); };
    for (const std::span<Notify> group : notifies | std::views::chunk_by(isSame))
        visit(group);
}

NotifyChannel channelOf(std::span<const Notify> notifies, bool isIdShared) {
    NotifyChannel channel{.isIdShared = isIdShared};
    for (const Notify& notify : notifies)
        (notify.isWait ? channel.waits : channel.records).push_back(notify);
    std::ranges::sort(channel.records, StartsFirst{}, &Notify::task);
    std::ranges::sort(channel.waits, StartsFirst{}, &Notify::task);
    return channel;
}

/// On one clock, no wait can end before its record starts. Between clocks that proves nothing.
bool pairsInTurn(const NotifyChannel& channel) {
    const auto isPossible = [](const auto& pair) {
        const auto& [record, wait] = pair;
        return record.part != wait.part || record.task.start <= wait.task.end;
    };
    return channel.isBalanced() && std::ranges::all_of(std::views::zip(channel.records, channel.waits), isPossible);
}

} // namespace

std::vector<Notify> findNotifies(std::span<const LaneId> lanes, std::uint32_t part, TraceBuilder& builder) {
    std::vector<Notify> notifies;
    std::vector<Notify> onPlanes;
    std::vector<StreamTask> streamTasks;
    for (const LaneId lane : lanes) {
        const LaneKind kind = builder.lane(lane).kind;
        if (kind != LaneKind::Stream && kind != LaneKind::Plane)
            continue;
        for (const Task& task : builder.tasks(lane)) {
            const auto isWait = isNotifyWait(builder.strings()[task.name]);
            if (!isWait)
                continue;
            const auto rankOf = [&](std::string_view key) {
                const auto rank = builder.integerOf(task.record, key);
                return rank && !msprof::meansNone(*rank) ? rank : std::nullopt;
            };
            if (const auto id = builder.valueOf(task.record, "notify_id").and_then(notifyIdOf))
                (kind == LaneKind::Plane ? onPlanes : notifies)
                    .push_back({*id, part, *isWait, task, {}, rankOf("src rank"), rankOf("dst rank")});
            else if (kind == LaneKind::Stream)
                streamTasks.push_back({task, *isWait});
        }
    }
    std::ranges::sort(streamTasks, StartsFirst{}, &StreamTask::task);
    for (Notify& notify : onPlanes)
        notify.twin = twinOf(notify, streamTasks, builder);
    notifies.append_range(onPlanes);
    return notifies;
}

std::vector<NotifyChannel> groupNotifies(std::vector<Notify> notifies) {
    std::vector<NotifyChannel> channels;
    const auto addShared = [&](std::span<Notify> group) { channels.push_back(channelOf(group, true)); };
    forEachGroup(
        notifies, [](const Notify& notify) { return notify.id; },
        [&](std::span<Notify> sameId) {
            if (isOneChannel(sameId)) {
                channels.push_back(channelOf(sameId, false));
                return;
            }
            forEachGroup(sameId, waitingRankOf, [&](std::span<Notify> sameRank) {
                if (isOneChannel(sameRank))
                    addShared(sameRank);
                else
                    forEachGroup(sameRank, [](const Notify& notify) { return notify.part; }, addShared);
            });
        });
    return channels;
}

void linkNotifies(std::span<const NotifyChannel> channels, std::span<const Ticks> shifts, TraceBuilder& builder,
                  Diagnostics& diagnostics) {
    std::uint64_t unreleased = 0;
    const auto link = [&](const Notify& record, const Notify& wait, Certainty certainty) {
        const StringId label = builder.intern("notify");
        builder.edges().push_back({record.task.record, wait.task.record, label, EdgeKind::Sync, certainty});
        if (wait.twin)
            builder.edges().push_back(
                {record.twin.value_or(record.task.record), *wait.twin, label, EdgeKind::Sync, certainty});
    };
    for (const NotifyChannel& channel : channels) {
        if (pairsInTurn(channel)) {
            for (const auto& [record, wait] : std::views::zip(channel.records, channel.waits))
                link(record, wait, channel.isIdShared ? Certainty::Inferred : Certainty::Stated);
            continue;
        }
        // The capture began or ended between a record and its wait, so each wait takes the latest record before it.
        auto next = channel.records.begin();
        for (const Notify& wait : channel.waits) {
            const auto after = std::find_if(next, channel.records.end(), [&](const Notify& record) {
                return record.task.start + shifts[record.part] > wait.task.end + shifts[wait.part];
            });
            if (after == next)
                ++unreleased;
            else
                link(*std::prev(after), wait, after - next > 1 ? Certainty::Ambiguous : Certainty::Inferred);
            next = after;
        }
    }
    diagnostics.notice(Tr::translate("a notify wait's record is in no open file; it is usually in another rank's"), {},
                       unreleased);
}

} // namespace npuscope
