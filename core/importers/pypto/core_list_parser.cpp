#include "core/importers/pypto/core_list_parser.h"

#include "core/base/translation.h"
#include "core/io/json_values.h"

namespace npuscope::pypto {
namespace {

constexpr Ticks nanosecondsPerMicrosecond = 1000;

Ticks toNanoseconds(Ticks microseconds) {
    constexpr Ticks largest = largestScaledDecimal / nanosecondsPerMicrosecond;
    return std::clamp(microseconds, -largest, largest) * nanosecondsPerMicrosecond;
}

/// A start or an end as written: whole ticks, or microseconds with a fraction.
struct Stamp {
    Ticks value = 0;
    bool isNanoseconds = false;
    /// In place of `std::optional`, which GCC copies through memory, and that stalls.
    bool isGiven = false;
};

Stamp stampOfText(std::string_view text) {
    if (const auto nanoseconds = parseScaledDecimal(text, 3);
        nanoseconds && *nanoseconds % nanosecondsPerMicrosecond != 0)
        return {*nanoseconds, true, true};
    const auto ticks = parseScaledDecimal(text, 0);
    return {ticks.value_or(0), false, ticks.has_value()};
}

void readStamp(std::string_view text, Stamp& stamp) {
    stamp.value = scalePlainDecimal(text, 0);
    stamp.isNanoseconds = false;
    stamp.isGiven = true;
    if (stamp.value < 0) [[unlikely]]
        stamp = stampOfText(trimmed(text));
}

class CoreListParser {
public:
    CoreListParser(JsonWindow& window, CoreBatch& batch) : m_window(window), m_batch(batch), m_records(batch.records) {}

    void parseEntry(ondemand::value& value) {
        if (firstByteOf(value) != '{') {
            reportDataLoss(value.raw_json_token().data(), Tr::translate("an entry that is not a core was skipped"));
            return;
        }
        CoreEntry entry;
        const std::size_t tasksBefore = m_batch.tasks.size();
        forEachField(value, [&](std::string_view key, ondemand::value& field) {
            if (key == "blockIdx")
                entry.number = parseScaledDecimal(scalarText(field), 0);
            else if (key == "coreType")
                entry.type = scalarText(field);
            else if ((key == "tasks" || key.empty()) && firstByteOf(field) == '[')
                m_window.forEachRecord(field.get_array(), [this](ondemand::value& task) { parseTask(task); });
        });
        entry.taskCount = static_cast<std::uint32_t>(m_batch.tasks.size() - tasksBefore);
        m_batch.entries.push_back(std::move(entry));
    }

private:
    /// The numbers are kept as text until the object ends. Read in one order then, they cost the same however the file
    /// orders its keys.
    struct Fields {
        std::string_view startText;
        std::string_view endText;
        std::string_view taskId;
        std::string_view subgraph;
        std::string_view leafIndex;
        std::string_view batch;
        Stamp start;
        Stamp end;
        std::int64_t leaf = 0;
        bool hasLeaf = false;
        std::string_view name;
        std::string_view label;
    };

    [[gnu::flatten]] void parseTask(ondemand::value& value) {
        const char* const position = value.raw_json_token().data();
        Fields fields;
        if (*position == '{')
            forEachField(value, [&](std::string_view key, ondemand::value& field) { readField(fields, key, field); });
        readNumbers(fields);
        if (!fields.start.isGiven) {
            m_records.discardRecord();
            reportDataLoss(position, Tr::translate("a task with no usable \"execStart\" was skipped"));
            return;
        }
        if ((fields.start.isNanoseconds || fields.end.isNanoseconds) &&
            !std::exchange(m_batch.traits.isInMicroseconds, true))
            scaleToNanoseconds(m_batch.tasks);

        const Ticks start = ticksOf(fields.start);
        const bool hasEnd = fields.end.isGiven && ticksOf(fields.end) >= start;
        if (!hasEnd)
            reportDataLoss(
                position,
                Tr::translate("a task whose \"execEnd\" is missing or before its start was kept with length 0"));
        m_batch.tasks.push_back(Task{start, hasEnd ? ticksOf(fields.end) : start, nameOf(fields),
                                     hasEnd ? TaskKind::Work : TaskKind::BadDuration, m_records.finishRecord()});
    }

    [[gnu::always_inline]] void readField(Fields& fields, std::string_view key, ondemand::value& value) {
        CoreListTraits& traits = m_batch.traits;
        if (key == "execStart") {
            fields.startText = scalarText(value);
        } else if (key == "execEnd") {
            fields.endText = scalarText(value);
        } else if (key == "taskId") {
            fields.taskId = scalarText(value);
        } else if (key == "subGraphId") {
            fields.subgraph = scalarText(value);
        } else if (key == "leafIndex") {
            traits.hasLeafIndex = true;
            fields.leafIndex = scalarText(value);
        } else if (key == "seqNo") {
            fields.batch = scalarText(value);
        } else if (key == "taskName") {
            fields.name = scalarText(value);
        } else if (key == "semanticLabel" && firstByteOf(value) == '"') {
            fields.label = value.get_string();
            m_records.setText(key, fields.label);
        } else {
            traits.hasCompletionOrder |= key == "completeSeq";
            setJsonAttribute(m_records, key, value, m_window);
        }
    }

    void readNumbers(Fields& fields) {
        readStamp(fields.startText, fields.start);
        readStamp(fields.endText, fields.end);
        std::int64_t id = 0;
        if (setId("taskId", fields.taskId, id))
            m_batch.traits.taskIdBits |= static_cast<std::uint64_t>(id);
        m_batch.traits.hasBatches |= setId("seqNo", fields.batch, id);
        fields.hasLeaf = setId("subGraphId", fields.subgraph, fields.leaf);
        fields.hasLeaf |= setId("leafIndex", fields.leafIndex, fields.leaf);
    }

    /// False if it is no number, and then `id` stays as it is.
    [[gnu::always_inline]] bool setId(std::string_view key, std::string_view text, std::int64_t& id) {
        if (text.empty())
            return false;
        if (const std::int64_t plain = scalePlainDecimal(text, 0); plain >= 0) {
            m_records.setInteger(key, id = plain);
            return true;
        }
        const auto number = parseNumber<std::int64_t>(text).or_else([&] { return parseScaledDecimal(text, 0); });
        m_records.set(key, number ? Value(id = *number) : Value(text));
        return number.has_value();
    }

    StringId nameOf(const Fields& fields) {
        if (!fields.name.empty() || !fields.label.empty())
            return m_records.intern(fields.name.empty() ? fields.label : fields.name);
        if (!fields.hasLeaf)
            return m_records.intern("task");
        auto& [leaf, name] = m_leafNames[static_cast<std::size_t>(fields.leaf) % m_leafNames.size()];
        if (name == StringId{} || leaf != fields.leaf) {
            leaf = fields.leaf;
            name = m_records.intern("leaf " + std::to_string(leaf));
        }
        return name;
    }

    Ticks ticksOf(const Stamp& stamp) const {
        return m_batch.traits.isInMicroseconds && !stamp.isNanoseconds ? toNanoseconds(stamp.value) : stamp.value;
    }

    void reportDataLoss(const char* position, std::string_view message) {
        m_window.diagnostics().reportDataLoss(message, {m_window.offsetOf(position)});
    }

    JsonWindow& m_window;
    CoreBatch& m_batch;
    RecordBatch& m_records;
    /// A cache, which spares formatting a name for each task.
    std::array<std::pair<std::int64_t, StringId>, 512> m_leafNames{};
};

} // namespace

void parseCoreList(JsonWindow& window, CoreBatch& batch) {
    batch.records.clear();
    batch.entries.clear();
    batch.tasks.clear();
    batch.traits = {};
    batch.continuesEntry = window.continues();
    CoreListParser parser(window, batch);
    for (ondemand::value entry : window.root().get_array())
        parser.parseEntry(entry);
    batch.records.seal();
}

void scaleToNanoseconds(std::span<Task> tasks) {
    for (Task& task : tasks) {
        task.start = toNanoseconds(task.start);
        task.end = toNanoseconds(task.end);
    }
}

} // namespace npuscope::pypto
