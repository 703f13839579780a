#pragma once

#include "core/model/trace_builder.h"

namespace npuscope::pypto {

/// The bars at which a task's edges arrive and leave: it may have run on several cores.
struct TaskEnds {
    RecordId arrival{};
    RecordId departure{};
    Ticks start = INT64_MAX;
    Ticks end = INT64_MIN;

    bool isTimed() const { return start <= end; }
    void add(const Task& bar) {
        if (bar.start < start)
            std::tie(arrival, start) = std::pair(bar.record, bar.start);
        if (bar.end > end)
            std::tie(departure, end) = std::pair(bar.record, bar.end);
    }
};

/// The tasks of some lanes in record order, so that their attributes can be read a column at a time. Its cost follows
/// these lanes' file alone, however many others are open. It lasts until one of the lanes is sorted or grows.
class TaskIndex {
public:
    struct Entry {
        /// Null for a record that is no task of these lanes.
        Task* task = nullptr;
        LaneId lane{};
    };

    TaskIndex(std::span<const LaneId> lanes, TraceBuilder& builder);

    std::size_t size() const { return m_entries.size(); }
    const Entry& operator[](std::size_t place) const { return m_entries[place]; }
    std::optional<std::size_t> placeOf(RecordId record) const {
        const std::size_t place = indexOf(record) - indexOf(m_first);
        return place < size() && m_entries[place].task ? std::optional(place) : std::nullopt;
    }

    /// Calls `visit(place, Value)` for each of the tasks that has this attribute.
    void forEachValue(std::string_view key, auto visit) const {
        const auto wanted = m_builder.strings().find(key);
        for (const AttributeBlock& block : blocks())
            for (const AttributeColumn& column : block.columns)
                if (block.keyOf(column) == wanted)
                    for (std::uint32_t index = 0; index < column.size; ++index)
                        if (const auto place = placeOf(block.recordAt(column, index)))
                            visit(*place, block.valueAt(column, index, m_builder.strings()));
    }

private:
    std::span<const AttributeBlock> blocks() const;

    const TraceBuilder& m_builder;
    RecordId m_first = noId<RecordId>;
    PodVector<Entry> m_entries;
};

/// Closes the open record of `batch`, and returns the id that it will have if `batch` is the next that `builder` takes.
inline RecordId finishRecord(RecordBatch& batch, const TraceBuilder& builder) {
    return idAt<RecordId>(builder.recordCount() + indexOf(batch.finishRecord()));
}

} // namespace npuscope::pypto
