#include "core/importers/pypto/runtime_parser.h"

#include "core/base/translation.h"
#include "core/importers/pypto/json_fields.h"

namespace npuscope::pypto {
namespace {

Section sectionOf(std::string_view key) {
    static constexpr std::array<std::pair<std::string_view, Section>, 8> sections{{
        {"", Section::Continued},
        {"aicore_tasks", Section::CoreRows},
        {"aicpu_tasks", Section::DispatchRows},
        {"scheduler_tasks", Section::DispatchRows},
        {"tasks", Section::TaskObjects},
        {"aicpu_scheduler_phases", Section::SchedulerPhases},
        {"aicpu_orchestrator_phases", Section::OrchestratorPhases},
        {"host_orchestrator_phases", Section::HostPhases},
    }};
    const auto* found = std::ranges::find(sections, key, [](const auto& entry) { return entry.first; });
    return found == sections.end() ? Section::Unknown : found->second;
}

/// No sample shows its form, so a tick, a pair of ticks and an object with a start are all taken.
std::optional<Ticks> runStartOf(ondemand::value& boundary) {
    std::optional<Ticks> start;
    if (firstByteOf(boundary) == '[')
        forEachElement(boundary, [&](ondemand::value& tick) { start = start ? start : wholeNumberOf(tick); });
    else if (firstByteOf(boundary) == '{')
        forEachMember(boundary, [&](std::string_view key, ondemand::value& tick) {
            if (key.contains("start"))
                start = std::max(start, wholeNumberOf(tick));
        });
    else
        start = wholeNumberOf(boundary);
    return start;
}

RuntimeMetadata parseMetadata(ondemand::value& object) {
    RuntimeMetadata metadata;
    forEachMember(object, [&](std::string_view key, ondemand::value& value) {
        if (key == "clock_freq_hz")
            metadata.hertz = wholeNumberOf(value);
        else if (key == "scheduler_model")
            metadata.hasBlockColumns = scalarText(value) == "calendar";
        else if (key == "core_types")
            forEachElement(value, [&](ondemand::value& type) { metadata.coreTypes.emplace_back(scalarText(type)); });
        else if (key == "core_to_thread")
            forEachElement(value, [&](ondemand::value& thread) {
                metadata.schedulerThreads.push_back(wholeNumberOf(thread).value_or(-1));
            });
        else if (key == "run_boundaries")
            forEachElement(value, [&](ondemand::value& boundary) {
                if (const auto start = runStartOf(boundary))
                    metadata.runStarts.push_back(*start);
            });
    });
    return metadata;
}

class RuntimeParser {
public:
    RuntimeParser(JsonWindow& window, RuntimeBatch& batch) : m_window(window), m_batch(batch) {}

    void parseField(std::string_view key, ondemand::value& value) {
        if (firstByteOf(value) == '[') {
            parseSection(sectionOf(key), value);
        } else if (key == "metadata") {
            m_batch.metadata = parseMetadata(value);
        } else if (key == "scheduler_tasks") {
            withRecords(value, Section::DispatchRows,
                        [this](Section section, ondemand::value& rows) { parseSection(section, rows); });
        } else if (key == "scheduler_records") {
            forEachMember(value, [this](std::string_view inner, ondemand::value& streams) {
                if (inner == "streams")
                    forEachElement(streams, [this](ondemand::value& stream) { parseStream(stream); });
            });
        }
    }

private:
    struct BarFields {
        /// In place of `std::optional`, which GCC copies through memory, and that stalls.
        static constexpr Ticks noTime = INT64_MIN;

        Ticks start = noTime;
        Ticks end = noTime;
        std::optional<std::int64_t> id;
        std::string_view name;
        bool hasFanout = false;
    };

    /// Calls `visit(Section, array)` for an object's "records", or for those that go on from the window before.
    static void withRecords(ondemand::value& object, Section section, auto visit) {
        forEachMember(object, [&](std::string_view key, ondemand::value& value) {
            if (key == "records" || key.empty())
                visit(key.empty() ? Section::Continued : section, value);
        });
    }

    void parseStream(ondemand::value& stream) {
        withRecords(stream, Section::SchedulerPhases, [this](Section section, ondemand::value& phases) {
            parseList(section, section != Section::Continued, phases);
        });
    }

    [[gnu::flatten]] void parseSection(Section section, ondemand::value& array) {
        if (firstByteOf(array) != '[')
            return;
        // An empty list marks where the section begins, in case the window ends before its first element.
        m_batch.lists.push_back({section, false});
        bool isNew = section != Section::Continued;
        m_window.forEachRecord(array.get_array(), [&](ondemand::value& element) {
            if (!takePlainRow(section, isNew, element.raw_json_token().data()))
                parseList(section, isNew, element);
            isNew = true;
        });
    }

    /// Reads a row as the runtime writes it, `[1, 2, 3]`, straight from its bytes. For all else it does nothing.
    bool takePlainRow(Section section, bool isNew, const char* const row) {
        constexpr std::size_t widestRow = 8;
        const std::size_t cellsBefore = m_batch.cells.size();
        m_batch.cells.resize(cellsBefore + widestRow);
        const auto cells = std::span(m_batch.cells).last(widestRow);
        bool isPlain = true;
        std::uint32_t count = 0;
        const char* at = row;
        for (char before = '['; isPlain && *at == before && count < cells.size(); before = ',') {
            at += at[1] == ' ' ? 2 : 1;
            cells[count] = takePlainNumber(at);
            isPlain = cells[count++] >= 0;
        }
        isPlain = isPlain && count > 0 && *at == ']' && m_window.isBeforeCut(at);
        m_batch.cells.resize(cellsBefore + (isPlain ? count : 0));
        if (isPlain)
            m_batch.lists.push_back({section, isNew, count, 0, m_window.offsetOf(row)});
        return isPlain;
    }

    [[gnu::noinline, gnu::flatten]] void parseList(Section section, bool isNew, ondemand::value& element) {
        const std::size_t cellsBefore = m_batch.cells.size();
        const std::size_t barsBefore = m_batch.bars.size();
        const std::uint64_t offset = *positionOf(element, m_window).offset;
        if (firstByteOf(element) == '[') {
            m_window.forEachRecord(element.get_array(), [this](ondemand::value& item) { parseItem(item); });
        } else {
            isNew = firstByteOf(element) != '{';
            parseItem(element);
        }
        m_batch.lists.push_back({section, isNew, static_cast<std::uint32_t>(m_batch.cells.size() - cellsBefore),
                                 static_cast<std::uint32_t>(m_batch.bars.size() - barsBefore), offset});
    }

    void parseItem(ondemand::value& item) {
        if (firstByteOf(item) == '{')
            parseBar(item);
        else
            m_batch.cells.push_back(wholeNumberOf(item).value_or(RuntimeBatch::badCell));
    }

    [[gnu::noinline, gnu::flatten]] void parseBar(ondemand::value& object) {
        RuntimeBar bar{.offset = *positionOf(object, m_window).offset};
        BarFields fields;
        m_successors.clear();
        forEachMember(object,
                      [&](std::string_view key, ondemand::value& value) { readField(bar, fields, key, value); });
        RecordBatch& records = m_batch.records;
        if (fields.start != BarFields::noTime) {
            const bool hasEnd = fields.end >= fields.start;
            bar.task = Task{fields.start, hasEnd ? fields.end : fields.start, records.intern(fields.name),
                            hasEnd ? TaskKind::Work : TaskKind::BadDuration, records.finishRecord()};
        } else {
            bar.task.kind = TaskKind::Untimed;
            records.discardRecord();
        }
        m_batch.bars.push_back(bar);
        if (!fields.id || !fields.hasFanout)
            return;
        m_batch.fanout.nodes.push_back({{0, *fields.id}});
        for (const std::int64_t successor : m_successors)
            m_batch.fanout.dependencies.push_back({{0, *fields.id}, successor});
    }

    void readField(RuntimeBar& bar, BarFields& fields, std::string_view key, ondemand::value& value) {
        if (key == "start_cycles" || key == "end_cycles") {
            Ticks& tick = key.front() == 's' ? fields.start : fields.end;
            if (!readWholeNumber(value, tick) || tick < -largestScaledDecimal || tick > largestScaledDecimal)
                tick = BarFields::noTime;
        } else if (key == "start_time_us" || key == "end_time_us") {
            (key.front() == 's' ? fields.start : fields.end) =
                parseScaledDecimal(scalarText(value), 3).value_or(BarFields::noTime);
            bar.isInMicroseconds = true;
        } else if (key == "kind" || key == "phase") {
            fields.name = scalarText(value);
        } else if (key == "task_id" || key == "func_id") {
            const auto id = (key.front() == 't' ? fields.id : bar.kernel) = wholeNumberOf(value);
            if (id)
                m_batch.records.setInteger(key, *id);
        } else if (key == "core_id") {
            bar.core = wholeNumberOf(value);
        } else if (key == "core_type") {
            bar.coreType = m_batch.records.intern(scalarText(value));
        } else if (key == "fanout") {
            fields.hasFanout = true;
            forEachElement(value, [&](ondemand::value& successor) {
                if (const auto id = wholeNumberOf(successor))
                    m_successors.push_back(*id);
                else
                    m_window.diagnostics().warn(Tr::translate("a successor that is no task id was skipped"),
                                                {bar.offset});
            });
        } else {
            setJsonAttribute(m_batch.records, key, value, m_window);
        }
    }

    JsonWindow& m_window;
    RuntimeBatch& m_batch;
    std::vector<std::int64_t> m_successors;
};

} // namespace

void parseRuntimeRecords(JsonWindow& window, RuntimeBatch& batch) {
    batch.lists.clear();
    batch.cells.clear();
    batch.bars.clear();
    batch.records.clear();
    batch.fanout.clear();
    batch.metadata.reset();
    RuntimeParser parser(window, batch);
    forEachField(window.root().get_object(),
                 [&](std::string_view key, ondemand::value& value) { parser.parseField(key, value); });
    batch.records.seal();
}

} // namespace npuscope::pypto
