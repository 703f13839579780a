#pragma once

#include "core/importers/chrome/chrome_events.h"
#include "core/importers/chrome/layers.h"
#include "core/model/trace_builder.h"

#include <map>

namespace npuscope::chrome {

struct Track {
    TrackRole role = TrackRole::Thread;
    std::string pid;
    /// The tid, category or series.
    std::string id;
    std::string name;
    std::optional<std::int64_t> sortIndex;
    std::optional<LaneKind> statedKind;
    /// What its events show it to be. It outranks the name and labels of its process, which are often missing.
    std::optional<LaneKind> observedKind;
    /// Made with the first task or sample, so that metadata alone gives no lane.
    std::optional<LaneId> lane;
    Layer layer = Layer::Other;
    PodVector<PairMark> pairMarks;
    PodVector<FlowPoint> flowPoints;
    /// Set where a swimlane view puts a lane's overlapping tasks on a second thread of the same name. `lane` is then
    /// the first thread's, and the tasks wait here until the flows of each thread are bound.
    std::optional<PodVector<Task>> overflow;
};

/// The tasks of a track that has a lane, by start. Different tracks' may be sorted side by side.
std::span<Task> sortedTasksOf(Track& track, TraceBuilder& builder);

/// A file's processes and their tracks, gathered from its windows.
class Tracks {
public:
    Tracks(TraceBuilder& builder, std::optional<GroupId> parentGroup)
        : m_builder(builder), m_parentGroup(parentGroup) {}

    /// Moves a window's events into the builder and the tracks.
    Result<> add(EventBatch& batch);
    /// Names, sorts and classifies the lanes and groups. Metadata may come last, so this waits for the end.
    void applyMetadata();

    /// What the file's timestamps count from, if it says.
    std::optional<std::int64_t> baseTimeNs() const { return m_baseTimeNs; }
    std::span<Track> all() { return m_tracks; }
    PodVector<AsyncMark>& asyncMarks() { return m_asyncMarks; }
    LaneId laneOf(Track& track);

private:
    struct Process {
        std::string name;
        std::string labels;
        std::int64_t sortIndex = 0;
        std::optional<GroupId> group;
        bool hasTasks = false;
        bool hasStreams = false;
    };

    void describeThread(Track& track, Lane& lane);
    std::uint32_t trackOf(std::string_view key);
    PodVector<Task>& tasksOf(Track& track);
    void joinNamesake(Track& track);
    void remember(const Metadata& metadata, Track& track);

    TraceBuilder& m_builder;
    std::optional<GroupId> m_parentGroup;
    StringPool m_keys;
    std::vector<Track> m_tracks;
    std::map<std::string, Process> m_processes;
    /// The lanes of swimlane views, by pid and thread name.
    std::map<std::pair<std::string, std::string>, LaneId> m_swimlanes;
    PodVector<AsyncMark> m_asyncMarks;
    std::vector<std::uint32_t> m_batchTracks;
    std::optional<std::int64_t> m_baseTimeNs;
};

} // namespace npuscope::chrome
