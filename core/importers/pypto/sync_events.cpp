#include "core/importers/pypto/sync_events.h"

#include "core/base/translation.h"
#include "core/importers/pypto/json_fields.h"
#include "core/importers/pypto/task_index.h"

namespace npuscope::pypto {
namespace {

constexpr std::string_view eventsKey = "syncEvents";

class SyncEventReader {
public:
    SyncEventReader(bool isInMicroseconds, Diagnostics& diagnostics)
        : m_digits(isInMicroseconds ? 3 : 0), m_slack(isInMicroseconds ? 2 : 0), m_diagnostics(diagnostics) {}

    void read(const TaskIndex::Entry& owner, std::string_view json) {
        m_padded.assign(json).append(simdjson::SIMDJSON_PADDING, ' ');
        try {
            ondemand::document events = m_parser.iterate(m_padded.data(), json.size(), m_padded.size());
            for (ondemand::value event : events.get_array())
                readEvent(owner, event);
        } catch (const simdjson::simdjson_error&) {
            m_records.discardRecord();
            m_diagnostics.warn(
                Tr::translate("a task's \"syncEvents\" is not a list of events, and is kept as text only"));
        }
    }

    void addTo(TraceBuilder& builder) {
        const BatchIds ids = builder.addRecords(m_records);
        for (const auto& [lane, instant] : m_instants)
            builder.tasks(lane).push_back(ids(instant));
    }

private:
    void readEvent(const TaskIndex::Entry& owner, ondemand::value& event) {
        std::optional<Ticks> time;
        std::string_view type;
        forEachMember(event, [&](std::string_view key, ondemand::value& value) {
            if (key == "time")
                time = parseScaledDecimal(scalarText(value), m_digits);
            else if (key == "type")
                type = scalarText(value);
            else if (const auto number = wholeNumberOf(value))
                m_records.setInteger(key, *number);
        });
        const Task& task = *owner.task;
        if (!time || *time < task.start - m_slack || *time > task.end + m_slack) {
            m_records.discardRecord();
            m_diagnostics.warn(Tr::translate("a sync event with no \"time\" inside its task is not drawn"));
            return;
        }
        const Ticks inside = std::clamp(*time, task.start, task.end);
        m_instants.emplace_back(owner.lane, Task{inside, inside, m_records.intern(type.empty() ? "sync" : type),
                                                 TaskKind::Instant, m_records.finishRecord(),
                                                 type.contains("WAIT") ? TaskCategory::Wait : TaskCategory::Signal});
    }

    int m_digits;
    /// Microseconds have passed through a double, which moves them by a nanosecond or so.
    Ticks m_slack;
    Diagnostics& m_diagnostics;
    ondemand::parser m_parser;
    std::string m_padded;
    RecordBatch m_records;
    std::vector<std::pair<LaneId, Task>> m_instants;
};

} // namespace

void addSyncEvents(std::span<const LaneId> lanes, bool isInMicroseconds, TraceBuilder& builder,
                   Diagnostics& diagnostics) {
    if (!builder.strings().find(eventsKey))
        return;
    const TaskIndex index(lanes, builder);
    SyncEventReader reader(isInMicroseconds, diagnostics);
    index.forEachValue(eventsKey, [&](std::size_t place, const Value& events) {
        if (const std::string json = toText(events); !json.empty())
            reader.read(index[place], json);
    });
    reader.addTo(builder);
}

} // namespace npuscope::pypto
