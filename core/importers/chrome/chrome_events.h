#pragma once

#include "core/model/edges.h"
#include "core/model/lane.h"
#include "core/model/record_batch.h"
#include "core/model/task.h"

namespace npuscope::chrome {

/// What a track holds. With a pid and a second name (tid, category or series), it identifies the track.
enum class TrackRole : char { Thread, Async, ProcessInstants, GlobalInstants, Counter };

/// One half of a `B`/`E` or `b`/`e` pair.
struct PairMark {
    Ticks time;
    std::uint64_t offset : 63;
    std::uint64_t begins : 1;
    StringId name;
    /// An end has one only if it has arguments.
    RecordId record;
};

struct AsyncMark {
    PairMark mark;
    std::uint64_t identity;
    std::uint32_t track;
};

enum class FlowPhase : std::uint32_t { Start, Step, End, EndAtNextSlice };

struct FlowPoint {
    Ticks time;
    /// A hash of category, name and id: ids are too many to intern, and too long for a number.
    std::uint64_t identity;
    /// The slice, once bound.
    RecordId record;
    StringId label : 27;
    FlowPhase phase : 2;
    EdgeKind kind : 3;
};
static_assert(sizeof(FlowPoint) == 24);

enum class MetadataField { ProcessName, ProcessLabels, ProcessSortIndex, ThreadName, ThreadSortIndex, LaneKind };

struct Metadata {
    std::uint32_t track;
    MetadataField field;
    std::string value;
};

template <class T>
struct OnTrack {
    std::uint32_t track;
    T item;
};

/// The events of one window. Tracks, strings and records are numbered within it.
struct EventBatch {
    RecordBatch records;
    /// Each is the role, the pid, a zero byte and the second name.
    StringPool trackKeys;
    PodVector<OnTrack<Task>> tasks;
    PodVector<OnTrack<PairMark>> pairMarks;
    PodVector<AsyncMark> asyncMarks;
    PodVector<OnTrack<FlowPoint>> flowPoints;
    PodVector<OnTrack<CounterSample>> samples;
    std::vector<Metadata> metadata;
    /// What the categories of a thread's events say it is. A track may repeat.
    PodVector<OnTrack<LaneKind>> laneKinds;
    /// Kineto's "baseTimeNanoseconds", which all timestamps count from.
    std::optional<std::int64_t> baseTimeNs;

    void clear() {
        records.clear();
        trackKeys.clear();
        tasks.clear();
        pairMarks.clear();
        asyncMarks.clear();
        flowPoints.clear();
        samples.clear();
        metadata.clear();
        laneKinds.clear();
        baseTimeNs.reset();
    }
};

} // namespace npuscope::chrome
