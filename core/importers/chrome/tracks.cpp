#include "core/importers/chrome/tracks.h"

#include "core/base/text.h"
#include "core/base/translation.h"
#include "core/importers/chrome/swimlane_views.h"
#include "core/model/limits.h"
#include "core/model/task_sort.h"

#include <format>

namespace npuscope::chrome {
namespace {

std::string fallbackName(std::string_view kind, std::string_view id) {
    if (id.empty())
        return std::string(kind);
    return parseScaledDecimal(id, 0) ? std::format("{} {}", kind, id) : std::string(id);
}

std::string laneNameOf(const Track& track) {
    switch (track.role) {
    case TrackRole::Thread:
        return track.name.empty()
                   ? fallbackName(track.layer == Layer::Hardware && track.observedKind != LaneKind::Host ? "Stream"
                                                                                                         : "Thread",
                                  track.id)
                   : track.name;
    case TrackRole::Async: return track.id.empty() ? "Async" : "Async " + track.id;
    case TrackRole::ProcessInstants: return "Instants";
    case TrackRole::GlobalInstants: return "Global instants";
    case TrackRole::Counter: return track.id;
    }
    std::unreachable();
}

/// Orders by `rank`, and within a rank by the file's own index.
std::int64_t sortKeyOf(auto rank, std::int64_t sortIndex) {
    constexpr std::int64_t room = std::int64_t{1} << 56;
    return std::to_underlying(rank) * 2 * room + std::clamp(sortIndex, 1 - room, room - 1);
}

PairMark placed(PairMark mark, const BatchIds& ids) {
    mark.name = ids(mark.name);
    mark.record = mark.record == noId<RecordId> ? mark.record : ids(mark.record);
    return mark;
}

} // namespace

std::span<Task> sortedTasksOf(Track& track, TraceBuilder& builder) {
    if (!track.overflow)
        return builder.sortedTasks(*track.lane);
    sortTasks(*track.overflow);
    return *track.overflow;
}

Result<> Tracks::add(EventBatch& batch) {
    m_batchTracks.resize(batch.trackKeys.size());
    for (std::size_t own = 1; own < m_batchTracks.size(); ++own)
        m_batchTracks[own] = trackOf(batch.trackKeys[idAt<StringId>(own)]);
    const auto track = [this](std::uint32_t own) -> Track& { return m_tracks[m_batchTracks[own]]; };
    const BatchIds ids = m_builder.addRecords(batch.records);

    for (const Metadata& metadata : batch.metadata)
        remember(metadata, track(metadata.track));
    m_baseTimeNs = batch.baseTimeNs ? batch.baseTimeNs : m_baseTimeNs;
    // A profiler may file a Python thread under the id of a stream.
    for (const auto& [own, kind] : batch.laneKinds)
        if (track(own).observedKind != LaneKind::Stream)
            track(own).observedKind = kind;
    for (const auto& [own, task] : batch.tasks)
        tasksOf(track(own)).push_back(ids(task));
    for (const auto& [own, sample] : batch.samples)
        m_builder.samples(laneOf(track(own))).push_back(sample);
    for (const auto& [own, mark] : batch.pairMarks)
        track(own).pairMarks.push_back(placed(mark, ids));
    for (const auto& [mark, identity, own] : batch.asyncMarks)
        m_asyncMarks.push_back({placed(mark, ids), identity, m_batchTracks[own]});
    for (auto [own, point] : batch.flowPoints) {
        point.label = ids(StringId{point.label});
        point.record = point.record == noId<RecordId> ? point.record : ids(point.record);
        track(own).flowPoints.push_back(point);
    }

    if (m_tracks.size() > limits::lanes)
        return fail(Tr::translate("it has more than the limit of {}", Tr::translatePlural("{} lane", limits::lanes)));
    return m_builder.checkLimits();
}

void Tracks::applyMetadata() {
    m_builder.conventions = {
        .taskIdKey = "Task Id",
        .subgraphKey = "Model Id",
        .batchKey = "Batch Id",
        .edgeAdvice =
            Tr::translate("This file has no flow events. The trace_view.json of torch_npu and the msprof_*.json of "
                          "msprof have them."),
        .priceAdvice = Tr::translate("A timeline has no instructions. Open a kernel's instructions.csv to price it."),
    };
    for (Track& track : m_tracks) {
        if (!track.lane)
            continue;
        joinNamesake(track);
        Process& process = m_processes[track.pid];
        process.hasTasks |= track.role != TrackRole::Counter;
        track.layer = layerOf(process.name, process.labels);
        if (track.layer == Layer::Other && track.observedKind == LaneKind::Stream)
            track.layer = Layer::Hardware;
        process.hasStreams |= track.layer == Layer::Hardware;
        Lane& lane = m_builder.lane(*track.lane);
        lane.name = laneNameOf(track);
        lane.sortKey = sortKeyOf(track.role, track.sortIndex.value_or(0));
        if (track.role == TrackRole::Thread)
            describeThread(track, lane);
        else if (track.role == TrackRole::Counter)
            lane.kind = LaneKind::Counter;
    }
    for (const auto& [pid, process] : m_processes) {
        if (!process.group)
            continue;
        Group& group = m_builder.group(*process.group);
        group.name = process.name.empty() ? fallbackName(pid.empty() ? "Trace" : "Process", pid) : process.name;
        group.badge = process.labels;
        const Layer layer = process.hasStreams ? Layer::Hardware : layerOf(process.name, process.labels);
        group.sortKey = sortKeyOf(process.hasTasks ? layer : Layer::Counters, process.sortIndex);
    }
    describeSwimlanes(m_tracks, m_builder);
}

void Tracks::describeThread(Track& track, Lane& lane) {
    lane.kind = track.statedKind.value_or(track.observedKind.value_or(threadKindOf(track.layer, lane.name)));
    if (const TaskCategory category = getLayerCategory(track.layer); category != TaskCategory::Unknown)
        for (Task& task : m_builder.tasks(*track.lane))
            if (task.category == TaskCategory::Unknown)
                task.category = category;
}

LaneId Tracks::laneOf(Track& track) {
    if (!track.lane) [[unlikely]] {
        Process& process = m_processes[track.pid];
        if (!process.group)
            process.group = m_builder.addGroup({.parent = m_parentGroup});
        track.lane = m_builder.addLane({.group = *process.group});
    }
    return *track.lane;
}

std::uint32_t Tracks::trackOf(std::string_view key) {
    const std::uint32_t index = indexOf(m_keys.intern(key)) - 1;
    if (index == m_tracks.size()) {
        const std::size_t pidEnd = key.find('\0', 1);
        m_tracks.push_back(
            {TrackRole{key.front()}, std::string(key.substr(1, pidEnd - 1)), std::string(key.substr(pidEnd + 1))});
    }
    return index;
}

PodVector<Task>& Tracks::tasksOf(Track& track) {
    if (!track.lane) [[unlikely]]
        joinNamesake(track);
    return track.overflow ? *track.overflow : m_builder.tasks(laneOf(track));
}

/// Tried at a track's first task, which spares it a lane, and again at the end for names that came later.
void Tracks::joinNamesake(Track& track) {
    const Process& process = m_processes[track.pid];
    if (track.overflow || track.name.empty() || track.statedKind ||
        !isSwimlaneView(layerOf(process.name, process.labels)))
        return;
    const auto [namesake, isFirst] = m_swimlanes.try_emplace({track.pid, track.name});
    if (isFirst)
        namesake->second = laneOf(track);
    if (track.lane == namesake->second)
        return;
    track.overflow = track.lane ? std::exchange(m_builder.tasks(*track.lane), {}) : PodVector<Task>();
    if (track.lane)
        m_builder.lane(*track.lane) = {track.name + " (merged)", LaneKind::Derived, *process.group};
    track.lane = namesake->second;
}

void Tracks::remember(const Metadata& metadata, Track& track) {
    const std::string_view value = trimmed(metadata.value);
    switch (metadata.field) {
    case MetadataField::ProcessName: m_processes[track.pid].name = value; break;
    case MetadataField::ProcessLabels: m_processes[track.pid].labels = value; break;
    case MetadataField::ProcessSortIndex:
        m_processes[track.pid].sortIndex = parseScaledDecimal(value, 0).value_or(0);
        break;
    case MetadataField::ThreadName: track.name = value; break;
    case MetadataField::ThreadSortIndex: track.sortIndex = parseScaledDecimal(value, 0); break;
    case MetadataField::LaneKind: track.statedKind = parseLaneKind(value); break;
    }
}

} // namespace npuscope::chrome
