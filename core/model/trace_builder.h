#pragma once

#include "core/base/result.h"
#include "core/model/record_batch.h"
#include "core/model/trace.h"

namespace npuscope {

using RecordEdge = BasicEdge<RecordId>;

/// Turns a batch's own numbers into the trace's. It lasts until the next `addRecords`.
struct BatchIds {
    RecordId firstRecord;
    std::span<const StringId> strings;

    RecordId operator()(RecordId own) const { return RecordId{indexOf(firstRecord) + indexOf(own)}; }
    StringId operator()(StringId own) const { return strings[indexOf(own)]; }
    Task operator()(Task own) const {
        own.name = (*this)(StringId{own.name});
        own.record = (*this)(RecordId{own.record});
        return own;
    }
};

/// How far a builder had come, so that later work can keep to what was added since.
struct BuilderMark {
    std::size_t lanes = 0;
    std::size_t records = 0;
    std::size_t edges = 0;
};

/// A trace in the making. Importers add to it in any order; `finish` sorts, packs and indexes it.
///
/// Tasks are named by record here. The builder's lane and group ids are not those of the finished trace.
/// One thread at a time, except that different lanes' `tasks` and `sortedTasks` may be used side by side.
class TraceBuilder {
public:
    TraceBuilder();

    Clock clock;
    Conventions conventions;

    TraceMetadata& metadata() { return *m_metadata; }
    const TraceMetadata& metadata() const { return *m_metadata; }

    StringId intern(std::string_view text) { return m_strings.intern(text); }
    const StringPool& strings() const { return m_strings; }
    const AttributeStore& attributes() const { return m_attributes; }

    /// A parent must be added before its children.
    GroupId addGroup(Group group);
    LaneId addLane(Lane lane);
    Group& group(GroupId id) { return m_groups[indexOf(id)]; }
    auto& lane(this auto& self, LaneId id) { return self.m_lanes[indexOf(id)].lane; }
    auto laneIds() const { return idsBelow<LaneId>(m_lanes.size()); }

    /// Takes the batch's attributes and strings, and clears it.
    BatchIds addRecords(RecordBatch& batch);
    /// A record with no attributes.
    RecordId addRecord() { return idAt<RecordId>(m_recordCount++); }
    /// Also the number of the next batch's first record.
    std::size_t recordCount() const { return m_recordCount; }

    /// Each task needs a record of its own. One of unknown category gets the default of its lane in `finish`.
    PodVector<Task>& tasks(LaneId id) { return m_lanes[indexOf(id)].tasks; }
    /// The same tasks, ordered by `StartsFirst`.
    std::span<Task> sortedTasks(LaneId id);
    PodVector<CounterSample>& samples(LaneId id) { return m_lanes[indexOf(id)].samples; }
    void addUntimed(StringId name, RecordId record);
    /// Adds the attributes of `extra` to the task whose record is `owner`.
    void attach(RecordId extra, RecordId owner) { m_attachments.push_back({owner, extra}); }
    std::span<const Attachment> attachments() const { return m_attachments; }
    /// An edge with an end that is no task's record is dropped.
    PodVector<RecordEdge>& edges() { return m_edges; }

    BuilderMark mark() const { return {m_lanes.size(), m_recordCount, m_edges.size()}; }
    std::vector<LaneId> lanesSince(const BuilderMark& mark) const {
        return {std::from_range, laneIds() | std::views::drop(mark.lanes)};
    }
    /// Calls `visit(RecordId, Value)` for each value of `key`, at no cost for the records before `mark`.
    void forEachValueSince(const BuilderMark& mark, std::string_view key, auto visit) const {
        const auto wanted = m_strings.find(key);
        const auto blocks = m_attributes.blocks();
        const auto first =
            std::ranges::lower_bound(blocks, idAt<RecordId>(mark.records), {}, &AttributeBlock::firstRecord);
        for (const AttributeBlock& block : std::span(first, blocks.end()))
            for (const AttributeColumn& column : block.columns)
                if (block.keyOf(column) == wanted)
                    for (std::uint32_t index = 0; index < column.size; ++index)
                        visit(block.recordAt(column, index), block.valueAt(column, index, m_strings));
    }
    /// A record's attribute. Attached records count as far as `indexAttachments` has seen them.
    std::optional<Value> valueOf(RecordId record, std::string_view key) const;
    void indexAttachments();
    std::optional<std::int64_t> integerOf(RecordId record, std::string_view key) const {
        return valueOf(record, key).and_then(toInteger);
    }

    /// Importers of large inputs call this as they go, to refuse early.
    Result<> checkLimits() const;
    Trace finish() &&;

private:
    struct PendingLane {
        Lane lane;
        PodVector<Task> tasks;
        PodVector<CounterSample> samples;
    };

    void arrangeTree(Trace& trace);
    void packLanes(Trace& trace);
    PodVector<TaskId> indexRecords(const Trace& trace);

    StringPool m_strings;
    AttributeStore m_attributes;
    std::vector<StringId> m_batchStrings;
    std::size_t m_recordCount = 0;
    std::vector<Group> m_groups;
    std::vector<PendingLane> m_lanes;
    PodVector<Task> m_untimed;
    PodVector<Attachment> m_attachments;
    std::size_t m_sortedAttachments = 0;
    PodVector<RecordEdge> m_edges;
    std::shared_ptr<TraceMetadata> m_metadata;
};

} // namespace npuscope
