#include "core/importers/sync/event_edges.h"

#include "core/base/text.h"
#include "core/base/translation.h"
#include "core/importers/ascend/task_types.h"

#include <tsl/robin_map.h>

#include <map>

namespace npuscope {
namespace {

/// Waits that blocked were seen to end 0.4 to 1.4 us after their record.
constexpr std::int64_t slowestReleaseNs = 2000;
/// Bounds the search where a damaged file piles up records.
constexpr std::ptrdiff_t mostRecordsCompared = 256;

struct EventTask {
    Task task;
    LaneId lane;
};

struct DeviceEvents {
    std::vector<EventTask> records;
    std::vector<EventTask> waits;
    /// By the label of a numbered event: its records and its waits.
    std::map<std::string, std::pair<std::vector<Task>, std::vector<Task>>> numbered;
};

void collect(const Task& task, LaneId lane, std::string_view name, const ascend::TaskType& type, DeviceEvents& events) {
    const bool isWait = type.category == TaskCategory::Wait;
    const bool isEvent = type.primitive == ascend::SyncPrimitive::Event;
    const std::string_view rest = name.substr(type.prefix.size());
    if (rest.size() > 1 && rest.starts_with('_') && std::ranges::all_of(rest.substr(1), isDigit)) {
        auto& [records, waits] = events.numbered[std::string(isEvent ? "event " : "value ").append(rest.substr(1))];
        (isWait ? waits : records).push_back(task);
    } else if (isEvent) {
        (isWait ? events.waits : events.records).push_back({task, lane});
    }
}

/// The event id of each task or of the call that launched it, with the order in which the host issued them.
using EventIds = tsl::robin_map<RecordId, std::pair<std::string, Ticks>>;

EventIds findEventIds(const BuilderMark& mark, TraceBuilder& builder) {
    EventIds ids;
    builder.forEachValueSince(mark, "event_id",
                              [&](RecordId record, const Value& value) { ids[record].first = toText(value); });
    if (ids.empty())
        return ids;
    for (const LaneId lane : builder.lanesSince(mark))
        for (const Task& task : builder.tasks(lane))
            if (const auto found = ids.find(task.record); found != ids.end())
                found.value().second = task.start;
    for (const RecordEdge& edge : std::span(builder.edges()).subspan(mark.edges))
        if (const auto call = ids.find(edge.from); edge.kind == EdgeKind::Launch && call != ids.end())
            ids.insert_or_assign(edge.to, auto(call->second));
    return ids;
}

/// A wait is for the last record of its event that the host issued before it. Leaves the other waits in `events`.
void linkByEventId(DeviceEvents& events, const EventIds& ids, TraceBuilder& builder) {
    std::map<std::pair<std::string, Ticks>, RecordId> records;
    for (const EventTask& record : events.records)
        if (const auto id = ids.find(record.task.record); id != ids.end())
            records[id->second] = record.task.record;
    std::erase_if(events.waits, [&](const EventTask& wait) {
        const auto id = ids.find(wait.task.record);
        const auto after = id == ids.end() ? records.begin() : records.upper_bound(id->second);
        if (after == records.begin() || std::prev(after)->first.first != id->second.first)
            return false;
        builder.edges().push_back(
            {std::prev(after)->second, wait.task.record, builder.intern("event"), EdgeKind::Sync});
        return true;
    });
}

/// An event that is recorded again releases its waits in turn.
void linkNumbered(DeviceEvents& events, TraceBuilder& builder, Diagnostics& diagnostics) {
    for (auto& [label, tasks] : events.numbered) {
        auto& [records, waits] = tasks;
        if (records.empty()) {
            diagnostics.notice(Tr::translate("a wait's record is not in the file"), {}, waits.size());
            continue;
        }
        std::ranges::sort(records, StartsFirst{});
        std::ranges::sort(waits, StartsFirst{});
        Certainty certainty = records.size() == waits.size() ? Certainty::Inferred : Certainty::Ambiguous;
        if (records.size() == 1)
            certainty = Certainty::Stated;
        for (std::size_t index = 0; index < waits.size(); ++index)
            builder.edges().push_back({records[std::min(index, records.size() - 1)].record, waits[index].record,
                                       builder.intern(label), EdgeKind::Sync, certainty});
    }
}

void linkByTime(DeviceEvents& events, TraceBuilder& builder, Diagnostics& diagnostics) {
    auto& records = events.records;
    std::ranges::sort(records, StartsFirst{}, &EventTask::task);
    std::vector<Ticks> latestEnds;
    latestEnds.reserve(records.size());
    for (const EventTask& record : records)
        latestEnds.push_back(latestEnds.empty() ? record.task.end : std::max(latestEnds.back(), record.task.end));

    const Ticks slowestRelease = builder.clock.fromNanoseconds(slowestReleaseNs);
    const StringId label = builder.intern("event");
    std::uint64_t unexplained = 0;
    for (const auto& [wait, lane] : events.waits) {
        const Ticks earliestEnd = std::max(wait.start, wait.end - slowestRelease);
        const auto started =
            std::ranges::upper_bound(records, wait.end, {}, [](const EventTask& record) { return record.task.start; }) -
            records.begin();
        const Task* best = nullptr;
        int fitting = 0;
        for (auto at = started - 1; at >= 0 && started - at <= mostRecordsCompared && latestEnds[at] >= earliestEnd;
             --at) {
            if (records[at].lane == lane || records[at].task.end < earliestEnd)
                continue;
            ++fitting;
            if (!best || records[at].task.end > best->end)
                best = &records[at].task;
        }
        if (best)
            builder.edges().push_back({best->record, wait.record, label, EdgeKind::Sync,
                                       fitting > 1 ? Certainty::Ambiguous : Certainty::Inferred});
        else
            ++unexplained;
    }
    diagnostics.notice(
        Tr::translate("the profiler writes no event ids, so an event wait's record was inferred from their times"), {},
        events.waits.size() - unexplained);
    diagnostics.notice(
        Tr::translate("an event wait did not block, or its record was not captured, so its source is unknown"), {},
        unexplained);
}

} // namespace

void linkEvents(const BuilderMark& mark, TraceBuilder& builder, Diagnostics& diagnostics) {
    std::map<GroupId, DeviceEvents> devices;
    tsl::robin_map<StringId, const ascend::TaskType*> typeOfName;
    for (const LaneId lane : builder.lanesSince(mark)) {
        if (builder.lane(lane).kind != LaneKind::Stream)
            continue;
        DeviceEvents& events = devices[builder.lane(lane).group];
        for (const Task& task : builder.tasks(lane)) {
            const auto [entry, isNew] = typeOfName.try_emplace(StringId{task.name});
            if (isNew)
                entry.value() = ascend::findTaskType(builder.strings()[task.name]);
            if (const ascend::TaskType* type = entry->second;
                type && (type->primitive == ascend::SyncPrimitive::Event ||
                         type->primitive == ascend::SyncPrimitive::MemoryValue))
                collect(task, lane, builder.strings()[task.name], *type, events);
        }
    }
    const EventIds ids = findEventIds(mark, builder);
    for (DeviceEvents& events : devices | std::views::values) {
        linkNumbered(events, builder, diagnostics);
        if (!ids.empty())
            linkByEventId(events, ids, builder);
        if (!events.waits.empty())
            linkByTime(events, builder, diagnostics);
    }
}

} // namespace npuscope
