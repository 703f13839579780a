#include "core/model/trace_builder.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/base/translation.h"
#include "core/model/device_assignment.h"
#include "core/model/limits.h"
#include "core/model/task_sort.h"
#include "core/model/trace_metadata.h"

namespace npuscope {
namespace {

bool displayedBefore(const auto& left, const auto& right) {
    return left.sortKey != right.sortKey ? left.sortKey < right.sortKey : naturalLess(left.name, right.name);
}

PodVector<Edge> resolveEdges(std::span<const RecordEdge> drafts, std::span<const TaskId> taskOfRecord) {
    PodVector<Edge> edges;
    edges.reserve(drafts.size());
    for (const RecordEdge& draft : drafts) {
        const TaskId from = taskOfRecord[indexOf(draft.from)];
        const TaskId to = taskOfRecord[indexOf(draft.to)];
        if (from != noId<TaskId> && to != noId<TaskId>)
            edges.push_back({from, to, draft.label, draft.kind, draft.certainty, draft.isFlowEvent});
    }
    return edges;
}

} // namespace

TraceBuilder::TraceBuilder() : m_metadata(std::make_shared<TraceMetadata>()) {}

GroupId TraceBuilder::addGroup(Group group) {
    m_groups.push_back(std::move(group));
    return idAt<GroupId>(m_groups.size() - 1);
}

LaneId TraceBuilder::addLane(Lane lane) {
    m_lanes.push_back({std::move(lane)});
    return idAt<LaneId>(m_lanes.size() - 1);
}

BatchIds TraceBuilder::addRecords(RecordBatch& batch) {
    const auto first = idAt<RecordId>(m_recordCount);
    std::vector<AttributeColumn> columns = batch.takeColumns();
    m_batchStrings.clear();
    for (const StringId own : idsBelow<StringId>(batch.strings().size()))
        m_batchStrings.push_back(intern(batch.strings()[own]));
    m_attributes.add({first, std::move(columns), m_batchStrings});
    m_recordCount += batch.size();
    batch.clear();
    return {first, m_batchStrings};
}

std::span<Task> TraceBuilder::sortedTasks(LaneId id) {
    sortTasks(tasks(id));
    return tasks(id);
}

void TraceBuilder::addUntimed(StringId name, RecordId record) {
    m_untimed.push_back(Task{.name = name, .kind = TaskKind::Untimed, .record = record});
}

std::optional<Value> TraceBuilder::valueOf(RecordId record, std::string_view key) const {
    const auto keyId = m_strings.find(key);
    if (!keyId)
        return std::nullopt;
    if (const auto value = m_attributes.find(record, *keyId, m_strings))
        return value;
    const auto sorted = std::span(m_attachments).first(m_sortedAttachments);
    for (const Attachment& attachment : std::ranges::equal_range(sorted, record, {}, &Attachment::owner))
        if (const auto value = m_attributes.find(attachment.extra, *keyId, m_strings))
            return value;
    return std::nullopt;
}

void TraceBuilder::indexAttachments() {
    if (!std::ranges::is_sorted(m_attachments))
        std::ranges::sort(m_attachments);
    m_sortedAttachments = m_attachments.size();
}

Result<> TraceBuilder::checkLimits() const {
    const auto refuse = [](const std::string& limit) {
        return fail(Tr::translate("it has more than the limit of {}", limit));
    };
    if (m_recordCount > limits::records)
        return refuse(Tr::translatePlural("{} record", limits::records));
    if (m_strings.size() > limits::distinctStrings)
        return refuse(Tr::translatePlural("{} distinct string", limits::distinctStrings));
    if (m_lanes.size() > limits::lanes)
        return refuse(Tr::translatePlural("{} lane", limits::lanes));
    return {};
}

Trace TraceBuilder::finish() && {
    Trace trace;
    trace.m_clock = clock;
    trace.m_conventions = std::move(conventions);
    assignDevices(*this, lanesSince({}), 0);
    trace.m_metadata = m_metadata;
    arrangeTree(trace);
    packLanes(trace);
    PodVector<TaskId> taskOfRecord = indexRecords(trace);
    PodVector<Edge> edges = resolveEdges(std::exchange(m_edges, {}), taskOfRecord);
    trace.m_edges = std::make_shared<Edges>(std::move(edges));
    trace.m_shared =
        std::make_shared<Trace::Shared>(std::move(m_strings), std::move(m_attributes), std::move(m_untimed),
                                        std::move(taskOfRecord), std::move(m_attachments));
    trace.measureRanges();
    return trace;
}

/// Puts groups and lanes in display order, and drops groups with no lane beneath them.
void TraceBuilder::arrangeTree(Trace& trace) {
    std::vector<bool> used(m_groups.size());
    for (const PendingLane& draft : m_lanes)
        for (std::optional group = draft.lane.group; group; group = m_groups[indexOf(*group)].parent)
            used[indexOf(*group)] = true;

    const std::size_t root = m_groups.size();
    std::vector<std::vector<std::size_t>> children(root + 1);
    for (std::size_t index = 0; index < root; ++index)
        if (used[index])
            children[m_groups[index].parent ? indexOf(*m_groups[index].parent) : root].push_back(index);

    std::vector<GroupId> finalIds(root);
    const auto addChildren = [&](this const auto& self, std::size_t parent, std::optional<GroupId> parentId) -> void {
        std::ranges::stable_sort(children[parent], [&](std::size_t left, std::size_t right) {
            return displayedBefore(m_groups[left], m_groups[right]);
        });
        for (const std::size_t child : children[parent]) {
            finalIds[child] = idAt<GroupId>(trace.m_groups.size());
            trace.m_groups.push_back(m_groups[child]);
            trace.m_groups.back().parent = parentId;
            self(child, finalIds[child]);
        }
    };
    addChildren(root, std::nullopt);

    for (PendingLane& draft : m_lanes)
        draft.lane.group = finalIds[indexOf(draft.lane.group)];
    std::ranges::stable_sort(m_lanes, [](const PendingLane& left, const PendingLane& right) {
        return left.lane.group != right.lane.group ? left.lane.group < right.lane.group
                                                   : displayedBefore(left.lane, right.lane);
    });
}

void TraceBuilder::packLanes(Trace& trace) {
    for (const PendingLane& draft : m_lanes) {
        trace.m_lanes.push_back(draft.lane);
        trace.m_laneOffsets.push_back(trace.m_laneOffsets.back() + static_cast<std::uint32_t>(draft.tasks.size()));
    }
    trace.m_contents.resize(m_lanes.size());
    parallelFor(m_lanes.size(), [&](std::size_t index) {
        PendingLane& draft = m_lanes[index];
        sortTasks(draft.tasks);
        if (const TaskCategory category = getDefaultCategory(draft.lane.kind); category != TaskCategory::Unknown)
            for (Task& task : draft.tasks)
                if (task.category == TaskCategory::Unknown)
                    task.category = category;
        auto content = std::make_shared<LaneContent>(packRows(std::move(draft.tasks), draft.lane.kind));
        if (!std::ranges::is_sorted(draft.samples, {}, &CounterSample::time))
            std::ranges::stable_sort(draft.samples, {}, &CounterSample::time);
        content->samples = std::move(draft.samples);
        trace.m_contents[index] = std::move(content);
    });
}

PodVector<TaskId> TraceBuilder::indexRecords(const Trace& trace) {
    PodVector<TaskId> taskOfRecord(m_recordCount, noId<TaskId>);
    std::uint32_t next = 0;
    for (const auto& content : trace.m_contents)
        for (const Task& task : content->tasks)
            taskOfRecord[indexOf(task.record)] = TaskId{next++};
    for (const Task& task : m_untimed)
        taskOfRecord[indexOf(task.record)] = TaskId{next++};
    indexAttachments();
    for (const Attachment& attachment : m_attachments)
        taskOfRecord[indexOf(attachment.extra)] = taskOfRecord[indexOf(attachment.owner)];
    return taskOfRecord;
}

} // namespace npuscope
