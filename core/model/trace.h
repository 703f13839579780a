#pragma once

#include "core/model/attributes.h"
#include "core/model/conventions.h"
#include "core/model/edges.h"
#include "core/model/lane_content.h"

#include <memory>

namespace npuscope {

struct TraceMetadata;

/// A second record that describes the same task: the end event of a pair, a row of a companion table.
struct Attachment {
    RecordId owner;
    RecordId extra;
    auto operator<=>(const Attachment&) const = default;
};

/// Replaces each time of a lane by `map` of it.
void mapTimes(std::span<Task> tasks, std::span<CounterSample> samples, auto map) {
    for (Task& task : tasks) {
        task.start = map(task.start);
        task.end = map(task.end);
    }
    for (CounterSample& sample : samples)
        sample.time = map(sample.time);
}

/// Lanes that run tasks, joined by edges. Immutable, so any thread may read it; copies share their bulk data.
///
/// Groups come before their children and lanes follow their groups, both in display order. Task ids run through the
/// lanes in that order, and then through the untimed tasks.
class Trace {
public:
    const Clock& clock() const { return m_clock; }
    Trace withClock(Clock clock) const;
    /// Adds `shifts[n]` to the times of lane n. Ids stay as they are, and lanes that do not move are shared.
    Trace withShifts(std::span<const Ticks> shifts) const;
    const Conventions& conventions() const { return m_conventions; }

    std::span<const Group> groups() const { return m_groups; }
    const Group& group(GroupId id) const { return m_groups[indexOf(id)]; }
    std::span<const Lane> lanes() const { return m_lanes; }
    auto laneIds() const { return idsBelow<LaneId>(m_lanes.size()); }
    const Lane& lane(LaneId id) const { return m_lanes[indexOf(id)]; }
    const LaneContent& content(LaneId id) const { return *m_contents[indexOf(id)]; }
    /// "Rank 0 / Ascend Hardware"
    std::string pathOf(GroupId id) const;
    /// "Rank 0 / Ascend Hardware / Stream 2"
    std::string pathOf(LaneId id) const;

    /// Tasks of every kind, whether they count or not.
    std::size_t taskCount() const { return timedTaskCount() + m_shared->untimed.size(); }
    std::size_t timedTaskCount() const { return m_laneOffsets.back(); }
    TaskId firstTaskOf(LaneId id) const { return TaskId{m_laneOffsets[indexOf(id)]}; }
    /// `task` must be an element of that lane's content.
    TaskId idOf(LaneId id, const Task& task) const {
        return idAt<TaskId>(m_laneOffsets[indexOf(id)] + (&task - content(id).tasks.data()));
    }
    /// Costs a search over the lanes: loops should walk `content` instead.
    const Task& task(TaskId id) const;
    /// Empty for an untimed task.
    std::optional<LaneId> laneOf(TaskId id) const;
    /// The row within its lane; 0 for an untimed task.
    std::size_t rowOf(TaskId id) const;
    std::optional<TaskId> parentOf(TaskId id) const;
    std::optional<TaskId> taskOf(RecordId record) const {
        const auto& tasks = m_shared->taskOfRecord;
        const TaskId task = indexOf(record) < tasks.size() ? tasks[indexOf(record)] : noId<TaskId>;
        return task == noId<TaskId> ? std::nullopt : std::optional(task);
    }

    const StringPool& strings() const { return m_shared->strings; }
    std::string_view text(StringId id) const { return strings()[id]; }
    std::string_view nameOf(TaskId id) const { return text(task(id).name); }

    const AttributeStore& attributes() const { return m_shared->attributes; }
    std::vector<Attribute> attributesOf(TaskId id) const;
    std::optional<Value> attributeOf(TaskId id, std::string_view key) const;

    const Edges& edges() const { return *m_edges; }
    const TraceMetadata& metadata() const { return *m_metadata; }

    /// From the first start to the last end of the tasks that count. Its start is the origin of displayed times.
    TimeRange span() const { return m_span; }
    Ticks origin() const { return m_span.start; }
    /// All that can be drawn, counters and instants included.
    TimeRange extent() const { return m_extent; }
    /// The run without its stray timestamps: the first view, and the denominator of utilisation.
    TimeRange focus() const { return m_focus; }

private:
    friend class TraceBuilder;

    struct Shared {
        StringPool strings;
        AttributeStore attributes;
        PodVector<Task> untimed;
        PodVector<TaskId> taskOfRecord;
        /// Sorted.
        PodVector<Attachment> attachments;
    };

    Trace() = default;
    void measureRanges();
    std::span<const Attachment> attachmentsOf(RecordId record) const;

    Clock m_clock;
    Conventions m_conventions;
    std::vector<Group> m_groups;
    std::vector<Lane> m_lanes;
    std::vector<std::shared_ptr<const LaneContent>> m_contents;
    std::vector<std::uint32_t> m_laneOffsets{0};
    std::shared_ptr<const Shared> m_shared;
    std::shared_ptr<const Edges> m_edges;
    std::shared_ptr<const TraceMetadata> m_metadata;
    TimeRange m_span;
    TimeRange m_extent;
    TimeRange m_focus;
};

} // namespace npuscope
