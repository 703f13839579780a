#include "core/importers/pypto/task_index.h"

namespace npuscope::pypto {

TaskIndex::TaskIndex(std::span<const LaneId> lanes, TraceBuilder& builder) : m_builder(builder) {
    RecordId last{};
    for (const LaneId lane : lanes) {
        for (const Task& task : builder.tasks(lane)) {
            m_first = std::min(m_first, task.record);
            last = std::max(last, task.record);
        }
    }
    if (last < m_first)
        return;
    m_entries = PodVector<Entry>(indexOf(last) - indexOf(m_first) + 1, {});
    for (const LaneId lane : lanes)
        for (Task& task : builder.tasks(lane))
            m_entries[indexOf(task.record) - indexOf(m_first)] = {&task, lane};
}

std::span<const AttributeBlock> TaskIndex::blocks() const {
    const std::span all = m_builder.attributes().blocks();
    const auto after = std::ranges::upper_bound(all, m_first, {}, &AttributeBlock::firstRecord);
    return {after == all.begin() ? after : std::prev(after), all.end()};
}

} // namespace npuscope::pypto
