#include "core/importers/ascend/graph_replays.h"

#include "core/importers/ascend/task_types.h"
#include "core/importers/common/record_column.h"
#include "core/model/trace_metadata.h"

namespace npuscope::ascend {
namespace {

struct Replay {
    LaneId lane;
    Task launch;
    /// Empty where the profiler recorded none.
    std::optional<Task> wait;
    bool hasTasks = false;

    Ticks end() const { return wait ? wait->end : INT64_MAX; }
};

std::vector<Replay> findReplays(TraceBuilder& builder, std::span<const LaneId> streams) {
    const auto launchesGraph = [&](const Task& task) {
        const TaskType* type =
            task.category == TaskCategory::Control ? findTaskType(builder.strings()[task.name]) : nullptr;
        return type && type->launchesGraph;
    };
    std::vector<Replay> replays;
    for (const LaneId lane : streams) {
        if (std::ranges::none_of(builder.tasks(lane), launchesGraph))
            continue;
        const auto tasks = builder.sortedTasks(lane);
        for (std::size_t index = 0; index < tasks.size(); ++index) {
            if (!launchesGraph(tasks[index]))
                continue;
            Replay& replay = replays.emplace_back(lane, tasks[index]);
            if (index + 1 < tasks.size() && tasks[index + 1].category == TaskCategory::Wait)
                replay.wait = tasks[index + 1];
        }
    }
    std::ranges::sort(replays, StartsFirst{}, &Replay::launch);
    return replays;
}

/// The latest replay that was running when `task` started on another stream.
Replay* findEnclosingReplay(std::span<Replay> replays, const Task& task, LaneId lane) {
    constexpr std::ptrdiff_t maxConcurrentReplays = 8;
    const auto after =
        std::ranges::upper_bound(replays, task.start, {}, [](const Replay& replay) { return replay.launch.start; });
    for (Replay& replay :
         std::span(replays.begin(), after) | std::views::reverse | std::views::take(maxConcurrentReplays))
        if (replay.lane != lane && task.start <= replay.end())
            return &replay;
    return nullptr;
}

/// Some profiler versions give the tasks of a graph no model id. Its streams run only during replays, and their tasks
/// keep the connection ids that they got when the graph was captured.
bool isGraphStream(std::span<const Task> tasks, LaneId lane, const RecordColumn& connectionIds,
                   std::span<Replay> replays) {
    std::size_t outsideCount = 0;
    std::map<std::uint32_t, const Replay*> firstReplayOfId;
    bool repeatsId = false;
    for (const Task& task : tasks) {
        const Replay* replay = findEnclosingReplay(replays, task, lane);
        if (!replay || !replay->wait) {
            if (++outsideCount > tasks.size() / 20)
                return false;
        } else if (const auto id = connectionIds.integer(task.record); id && !repeatsId) {
            repeatsId = firstReplayOfId.try_emplace(*id, replay).first->second != replay;
        }
    }
    return repeatsId || firstReplayOfId.empty();
}

void linkStream(TraceBuilder& builder, LaneId lane, const RecordColumn& modelIds, const RecordColumn& connectionIds,
                std::span<Replay> replays) {
    const auto tasks = builder.sortedTasks(lane);
    const bool runsOnlyGraphs = isGraphStream(tasks, lane, connectionIds, replays);
    const StringId label = builder.intern("graph");
    Replay* current = nullptr;
    const Task* last = nullptr;
    const auto endReplay = [&] {
        if (current && current->wait && last->end <= current->wait->end)
            builder.edges().push_back(
                {last->record, current->wait->record, label, EdgeKind::Sync, Certainty::Inferred});
    };
    for (const Task& task : tasks) {
        const bool isOfGraph = runsOnlyGraphs || modelIds.integer(task.record).has_value();
        if (!isOfGraph && task.category != TaskCategory::Kernel)
            continue;
        Replay* replay = current && current->wait && task.start <= current->end()
                             ? current
                             : findEnclosingReplay(replays, task, lane);
        if (!replay)
            continue;
        replay->hasTasks = true;
        if (!isOfGraph)
            continue;
        if (replay != current) {
            endReplay();
            current = replay;
            last = &task;
            builder.edges().push_back(
                {replay->launch.record, task.record, label, EdgeKind::Launch, Certainty::Inferred});
        }
        last = task.end >= last->end ? &task : last;
    }
    endReplay();
}

} // namespace

void linkGraphReplays(TraceBuilder& builder, const BuilderMark& mark) {
    std::map<std::optional<DeviceId>, std::vector<LaneId>> streamsOfDevice;
    for (const LaneId lane : builder.lanesSince(mark))
        if (builder.lane(lane).kind == LaneKind::Stream)
            streamsOfDevice[builder.lane(lane).device].push_back(lane);
    std::optional<RecordColumn> modelIds;
    std::optional<RecordColumn> connectionIds;
    for (const std::vector<LaneId>& streams : streamsOfDevice | std::views::values) {
        std::vector<Replay> replays = findReplays(builder, streams);
        if (replays.empty())
            continue;
        if (!modelIds) {
            modelIds = RecordColumn::readIntegers(builder, mark, {"Model Id"});
            connectionIds = RecordColumn::readIntegers(builder, mark, {"connection_id"});
        }
        for (const LaneId lane : streams)
            linkStream(builder, lane, *modelIds, *connectionIds, replays);
        for (const Replay& replay : replays)
            if (replay.wait && !replay.hasTasks)
                builder.metadata().uncapturedGraphWaits.push_back(replay.wait->record);
    }
}

} // namespace npuscope::ascend
