#include "core/importers/chrome/event_parser.h"

#include "core/base/translation.h"
#include "core/importers/chrome/layers.h"
#include "core/importers/chrome/own_metadata.h"
#include "core/importers/kineto/categories.h"
#include "core/io/json_values.h"

#include <cmath>
#include <format>

namespace npuscope::chrome {
namespace {

constexpr Ticks unusable = std::numeric_limits<Ticks>::min();

/// An event's fields as written. Its arguments go straight into the batch's open record.
struct Event {
    const char* position = nullptr;
    std::string_view phase;
    std::string_view name;
    std::string_view category;
    std::string_view pid;
    std::string_view tid;
    std::string_view time;
    std::string_view duration;
    std::string_view id;
    std::string_view scope;
    std::string_view idScope;
    std::string_view taskCategory;
    std::string_view bindId;
    bool bindsToEnclosing = false;
    bool idIsLocal = false;
    bool flowsIn = false;
    bool flowsOut = false;
    bool hasArguments = false;
    bool hasFields = false;
};

class EventParser {
public:
    EventParser(JsonWindow& window, const Clock& clock, EventBatch& batch)
        : m_window(window), m_clock(clock), m_batch(batch), m_records(batch.records) {}

    void parseArray(ondemand::array events) {
        m_window.forEachRecord(events, [this](ondemand::value& value) {
            Event event{.position = value.raw_json_token().data()};
            if (*event.position == '{') {
                forEachField(value,
                             [&](std::string_view key, ondemand::value& field) { readField(event, key, field); });
                add(event);
                m_records.discardRecord();
            } else {
                scalarText(value);
                report(Severity::Warning, event, Tr::translate("an entry that is not an event was skipped"));
            }
        });
    }

private:
    [[gnu::always_inline]] void readField(Event& event, std::string_view key, ondemand::value& value) {
        event.hasFields = true;
        if (std::string_view* text = textFieldOf(event, key))
            *text = scalarText(value);
        else if (key == "args")
            readArguments(event, value);
        else if (key == "bp")
            event.bindsToEnclosing = scalarText(value) == "e";
        else if (key == "flow_in")
            event.flowsIn = scalarText(value) == "true";
        else if (key == "flow_out")
            event.flowsOut = scalarText(value) == "true";
        else if (key == "id2" && firstByteOf(value) == '{')
            forEachField(value, [&](std::string_view scope, ondemand::value& id) {
                event.id = scalarText(id);
                event.idIsLocal = scope == "local";
            });
    }

    static std::string_view* textFieldOf(Event& event, std::string_view key) {
        if (key == "ph")
            return &event.phase;
        if (key == "ts")
            return &event.time;
        if (key == "id")
            return &event.id;
        if (key == "pid")
            return &event.pid;
        if (key == "tid")
            return &event.tid;
        if (key == "dur")
            return &event.duration;
        if (key == "cat")
            return &event.category;
        if (key == "name")
            return &event.name;
        if (key == "s")
            return &event.scope;
        if (key == "scope")
            return &event.idScope;
        if (key == own::taskCategoryField)
            return &event.taskCategory;
        return key == "bind_id" ? &event.bindId : nullptr;
    }

    void readArguments(Event& event, ondemand::value& arguments) {
        const auto set = [&](std::string_view key, ondemand::value& value) {
            event.hasArguments = true;
            setJsonAttribute(m_records, key, value, m_window);
        };
        if (firstByteOf(arguments) == '{')
            forEachField(arguments, set);
        else
            set("args", arguments);
    }

    void add(const Event& event) {
        const char phase = event.phase.size() == 1 ? event.phase.front() : '\0';
        if (phase == 'M') {
            addMetadata(event);
        } else if (phase == '\0' || !std::string_view("XsfBECtiIRbne").contains(phase)) {
            reportUnknownPhase(event);
        } else if (const Ticks time = ticksOf(event.time); time != unusable) {
            addTimed(event, phase, time);
        } else {
            reportDataLoss(event, Tr::translate("an event with no usable \"ts\" was skipped"));
        }
    }

    void addTimed(const Event& event, char phase, Ticks time) {
        switch (phase) {
        case 'X': addSlice(event, time); break;
        case 's': addFlowEvent(event, time, FlowPhase::Start); break;
        case 't': addFlowEvent(event, time, FlowPhase::Step); break;
        case 'f': addFlowEvent(event, time, event.bindsToEnclosing ? FlowPhase::End : FlowPhase::EndAtNextSlice); break;
        case 'B':
        case 'E': m_batch.pairMarks.push_back({threadOf(event), markOf(event, time, phase == 'B')}); break;
        case 'b':
        case 'e':
            m_batch.asyncMarks.push_back({markOf(event, time, phase == 'b'), hashId(event), asyncTrackOf(event)});
            break;
        case 'n': addTask(event, asyncTrackOf(event), {time, time}, TaskKind::Instant); break;
        case 'C': addCounter(event, time); break;
        default: addTask(event, instantTrackOf(event), {time, time}, TaskKind::Instant);
        }
    }

    void addSlice(const Event& event, Ticks start) {
        const Ticks duration = ticksOf(event.duration);
        if (duration >= 0 && start + duration <= largestScaledDecimal) {
            addTask(event, threadOf(event), {start, start + duration}, TaskKind::Work);
        } else {
            reportDataLoss(event,
                           Tr::translate("a slice with a missing, negative or absurd \"dur\" was kept with length 0"));
            addTask(event, threadOf(event), {start, start}, TaskKind::BadDuration);
        }
    }

    void addTask(const Event& event, std::uint32_t track, TimeRange range, TaskKind kind) {
        m_batch.tasks.push_back({track, Task{range.start, range.end, m_records.intern(event.name), kind,
                                             finishRecord(event, range.start), classifyEvent(event, track, kind)}});
    }

    TaskCategory classifyEvent(const Event& event, std::uint32_t track, TaskKind kind) {
        if (!event.taskCategory.empty())
            return parseTaskCategory(event.taskCategory).value_or(TaskCategory::Unknown);
        if (kind == TaskKind::Instant)
            return TaskCategory::Annotation;
        if (event.category.empty())
            return TaskCategory::Unknown;
        LastCategory& last = m_lastCategories[track % m_lastCategories.size()];
        if (track != last.track || !sameText(event.category, last.name)) {
            const kineto::EventCategory category = kineto::parseEventCategory(event.category);
            last = {track, event.category, category.category};
            if (category.laneKind != LaneKind::Other)
                m_batch.laneKinds.push_back({track, category.laneKind});
        }
        return last.category;
    }

    PairMark markOf(const Event& event, Ticks time, bool begins) {
        RecordId record = noId<RecordId>;
        if (begins)
            record = finishRecord(event, time);
        else if (event.hasArguments)
            record = m_records.finishRecord();
        return {time, m_window.offsetOf(event.position), begins, m_records.intern(event.name), record};
    }

    RecordId finishRecord(const Event& event, Ticks start) {
        if (!event.category.empty())
            m_records.setText("cat", event.category);
        const RecordId record = m_records.finishRecord();
        if (!event.bindId.empty() && (event.flowsIn || event.flowsOut)) {
            const FlowPhase inPhase = event.flowsOut ? FlowPhase::Step : FlowPhase::End;
            const FlowPhase phase = event.flowsIn ? inPhase : FlowPhase::Start;
            m_batch.flowPoints.push_back(
                {threadOf(event), FlowPoint{start, hashText(event.bindId), record, StringId{}, phase, EdgeKind::Flow}});
        }
        return record;
    }

    void addFlowEvent(const Event& event, Ticks time, FlowPhase phase) {
        const std::uint64_t identity = hashText(event.name, hashId(event));
        // Ascend puts the id in the name.
        const bool nameAddsNothing =
            !event.category.empty() && (event.name.empty() || event.name.starts_with(event.category));
        const StringId label = m_records.intern(nameAddsNothing ? event.category : event.name);
        m_batch.flowPoints.push_back(
            {threadOf(event), FlowPoint{time, identity, noId<RecordId>, label, phase, edgeKindOf(event.category)}});
    }

    void addCounter(const Event& event, Ticks time) {
        std::vector<Attribute> series = m_records.openAttributes();
        std::string name(event.name);
        if (!event.id.empty())
            name.append(" ").append(event.id);
        if (const auto unit = std::ranges::find(series, "acc_id", &Attribute::key); unit != series.end()) {
            name += " " + toText(unit->value);
            series.erase(unit);
        }
        for (const auto& [key, value] : series) {
            const auto number = toReal(value);
            if (!number || !std::isfinite(*number)) {
                report(Severity::Notice, event, Tr::translate("a counter value that is no finite number was skipped"));
                continue;
            }
            const bool keyAddsNothing = key == "value" || key == event.name;
            const std::uint32_t track =
                trackOf(TrackRole::Counter, event.pid, keyAddsNothing ? name : std::format("{}: {}", name, key));
            m_batch.samples.push_back({track, {time, *number}});
        }
    }

    void addMetadata(const Event& event) {
        struct Known {
            std::string_view name;
            std::string_view argument;
            MetadataField field;
        };
        static constexpr std::array known{
            Known{"process_name", "name", MetadataField::ProcessName},
            Known{"process_labels", "labels", MetadataField::ProcessLabels},
            Known{"process_sort_index", "sort_index", MetadataField::ProcessSortIndex},
            Known{"thread_name", "name", MetadataField::ThreadName},
            Known{"thread_sort_index", "sort_index", MetadataField::ThreadSortIndex},
            Known{own::laneKindEvent, "kind", MetadataField::LaneKind},
        };
        if (const auto* kind = std::ranges::find(known, event.name, &Known::name); kind != known.end())
            for (const auto& [key, value] : m_records.openAttributes())
                if (key == kind->argument)
                    m_batch.metadata.push_back({threadOf(event), kind->field, toText(value)});
    }

    /// `unusable` if it is no number.
    Ticks ticksOf(std::string_view microseconds) const {
        const own::Precision precision = own::precisionFor(m_clock);
        Ticks steps = scalePlainDecimal(microseconds, precision.digits);
        if (steps < 0)
            steps = parseScaledDecimal(trimmed(microseconds), precision.digits).value_or(unusable);
        if (steps == unusable || m_clock.hertz == precision.stepsPerSecond)
            return steps;
        return scaleRounded(steps, m_clock.hertz, precision.stepsPerSecond);
    }

    /// An id holds within its category and scope. Only "id2.local" is also limited to its process.
    static std::uint64_t hashId(const Event& event) {
        std::uint64_t seed = event.idIsLocal ? hashText(event.pid) : 0;
        if (!event.idScope.empty())
            seed = hashText(event.idScope, seed + 1);
        return hashText(event.id, hashText(event.category, seed));
    }

    std::uint32_t threadOf(const Event& event) {
        if (m_lastThread == 0 || !sameText(event.tid, m_lastTid) || !sameText(event.pid, m_lastPid)) {
            m_lastThread = trackOf(TrackRole::Thread, event.pid, event.tid);
            m_lastPid = event.pid;
            m_lastTid = event.tid;
        }
        return m_lastThread;
    }

    std::uint32_t asyncTrackOf(const Event& event) { return trackOf(TrackRole::Async, event.pid, event.category); }

    std::uint32_t instantTrackOf(const Event& event) {
        if (event.scope == "g")
            return trackOf(TrackRole::GlobalInstants, {}, {});
        return event.scope == "p" ? trackOf(TrackRole::ProcessInstants, event.pid, {}) : threadOf(event);
    }

    std::uint32_t trackOf(TrackRole role, std::string_view pid, std::string_view name) {
        m_key.resize(pid.size() + name.size() + 2);
        m_key[0] = std::to_underlying(role);
        char* const afterPid = std::ranges::copy(pid, &m_key[1]).out;
        *afterPid = '\0';
        std::ranges::copy(name, afterPid + 1);
        return indexOf(m_batch.trackKeys.intern(std::string_view(m_key)));
    }

    void reportUnknownPhase(const Event& event) {
        if (!event.hasFields)
            report(Severity::Notice, event, Tr::translate("an empty event was skipped"));
        else if (event.phase.empty())
            reportDataLoss(event, Tr::translate("an event with no \"ph\" was skipped"));
        else if (event.phase.size() == 1)
            report(Severity::Notice, event,
                   Tr::translate("an event of phase \"{}\", which is not drawn, was skipped", event.phase));
        else
            reportDataLoss(event, Tr::translate("an event whose \"ph\" is not one letter was skipped"));
    }

    void report(Severity severity, const Event& event, std::string_view message) {
        m_window.diagnostics().add(severity, message, {m_window.offsetOf(event.position)});
    }

    void reportDataLoss(const Event& event, std::string_view message) {
        m_window.diagnostics().reportDataLoss(message, {m_window.offsetOf(event.position)});
    }

    JsonWindow& m_window;
    Clock m_clock;
    EventBatch& m_batch;
    RecordBatch& m_records;
    PodVector<char> m_key;
    std::string_view m_lastPid;
    std::string_view m_lastTid;
    std::uint32_t m_lastThread = 0;
    struct LastCategory {
        std::uint32_t track;
        std::string_view name;
        TaskCategory category;
    };
    /// By track, since the events of a few tracks often alternate.
    std::array<LastCategory, 8> m_lastCategories{};
};

} // namespace

void parseEvents(JsonWindow& window, const Clock& clock, EventBatch& batch) {
    batch.clear();
    EventParser parser(window, clock, batch);
    if (window.root().type() == ondemand::json_type::array) {
        parser.parseArray(window.root().get_array());
        return;
    }
    forEachField(window.root().get_object(), [&](std::string_view key, ondemand::value& value) {
        if ((key == "traceEvents" || key.empty()) && firstByteOf(value) == '[')
            parser.parseArray(value.get_array());
        else if (key == "baseTimeNanoseconds" && firstByteOf(value) != '{' && firstByteOf(value) != '[')
            batch.baseTimeNs = parseScaledDecimal(scalarText(value), 0);
    });
}

} // namespace npuscope::chrome
