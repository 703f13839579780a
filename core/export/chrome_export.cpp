#include "core/export/chrome_export.h"

#include "core/analysis/statistics/trace_tables.h"
#include "core/export/append_number.h"
#include "core/export/redaction.h"
#include "core/importers/chrome/own_metadata.h"
#include "core/importers/common/own_output.h"
#include "core/io/atomic_write.h"

#include <QString>

#include <format>

namespace npuscope {
namespace {

namespace own = chrome::own;

class ChromeWriter {
public:
    ChromeWriter(const Trace& trace, const TimeSelection& area, CallStacks callStacks, PrivateText privateText,
                 QIODevice& device, const JobContext& job)
        : m_trace(trace),
          m_area(area),
          m_privateText(privateText),
          m_device(device),
          m_job(job),
          m_precision(own::precisionFor(trace.clock())),
          m_isWritten(trace.taskCount()) {
        for (const StringId key : trace.attributes().keys())
            if (callStacks == CallStacks::Omit && isCallStack(trace.text(key)))
                m_omittedKeys.push_back(trace.text(key));
    }

    Result<> write(bool isComplete) {
        m_text = "{\"traceEvents\":[\n" + own::clockEvent(m_trace.clock());
        if (!isComplete)
            m_text.append(",\n").append(incompleteTraceEvent);
        std::vector<bool> isNamed(m_trace.groups().size());
        for (const auto [index, lane] : std::views::enumerate(m_area.lanes)) {
            m_job.report(static_cast<double>(index) / static_cast<double>(m_area.lanes.size()));
            if (const GroupId group = m_trace.lane(lane).group; !isNamed[indexOf(group)]) {
                isNamed[indexOf(group)] = true;
                writeProcess(lane);
            }
            m_trace.lane(lane).kind == LaneKind::Counter ? writeCounter(lane) : writeThread(lane);
        }
        for (const auto [index, edge] : std::views::enumerate(m_trace.edges().all())) {
            if (edge.certainty == Certainty::Stated && m_isWritten[indexOf(edge.from)] &&
                m_isWritten[indexOf(edge.to)]) {
                writeFlowPoint('s', edge, edge.from, index);
                writeFlowPoint('f', edge, edge.to, index);
            }
        }
        m_text += "\n],\"displayTimeUnit\":\"ns\"}\n";
        flush();
        return m_outcome;
    }

private:
    void writeProcess(LaneId lane) {
        const GroupId group = m_trace.lane(lane).group;
        writeMetadata(lane, "process_name", "name", m_trace.pathOf(group));
        writeMetadata(lane, "process_sort_index", "sort_index", std::int64_t{indexOf(group)});
        if (!m_trace.group(group).badge.empty())
            writeMetadata(lane, "process_labels", "labels", m_trace.group(group).badge);
    }

    void writeThread(LaneId lane) {
        writeMetadata(lane, "thread_name", "name", m_trace.lane(lane).name);
        writeMetadata(lane, "thread_sort_index", "sort_index", std::int64_t{indexOf(lane)});
        writeMetadata(lane, own::laneKindEvent, "kind", nameOf(m_trace.lane(lane).kind));
        forEachTaskIn(m_trace, lane, m_area.range, [&](TaskId id, const Task& task) {
            if (task.kind != TaskKind::Invented && m_outcome)
                writeTask(lane, id, task);
        });
    }

    void writeTask(LaneId lane, TaskId id, const Task& task) {
        m_isWritten[indexOf(id)] = true;
        std::vector<Attribute> attributes = m_trace.attributesOf(id);
        std::erase_if(attributes, [this](const Attribute& attribute) {
            return std::ranges::contains(m_omittedKeys, attribute.key);
        });
        std::string_view name = m_trace.text(task.name);
        if (m_privateText == PrivateText::Redact &&
            std::ranges::contains(attributes, Attribute{"cat", "python_function"}))
            name.remove_prefix(name.find_last_of("/\\") + 1);

        const char timedPhase = task.kind == TaskKind::OpenEnded ? 'B' : 'X';
        begin(task.kind == TaskKind::Instant ? 'i' : timedPhase, lane, name);
        addTime("ts", task.start);
        if (task.kind == TaskKind::Work || task.kind == TaskKind::Unpriced)
            addTime("dur", task.duration());
        if (const auto category = std::ranges::find(attributes, "cat", &Attribute::key); category != attributes.end()) {
            addField(category->key, category->value);
            attributes.erase(category);
        }
        if (task.category != getDefaultCategory(m_trace.lane(lane).kind))
            addField(own::taskCategoryField, nameOf(task.category));
        endWithArguments(attributes);
    }

    /// Starts with the sample that is in force when the range begins.
    void writeCounter(LaneId lane) {
        const auto& samples = m_trace.content(lane).samples;
        const auto* sample = std::ranges::upper_bound(samples, m_area.range.start, {}, &CounterSample::time);
        for (sample -= sample == samples.begin() ? 0 : 1; sample != samples.end() && sample->time <= m_area.range.end;
             ++sample) {
            begin('C', lane, m_trace.lane(lane).name);
            addTime("ts", std::max(sample->time, m_area.range.start));
            endWithArguments(std::array{Attribute{"value", sample->value}});
        }
    }

    void writeFlowPoint(char phase, const Edge& edge, TaskId task, std::int64_t id) {
        const LaneId lane = *m_trace.laneOf(task);
        begin(phase, lane, edge.label == StringId{} ? nameOf(edge.kind) : m_trace.text(edge.label));
        addField("cat", std::string(own::flowCategoryPrefix).append(nameOf(edge.kind)));
        addField("id", id);
        addField("bp", "e");
        addTime("ts", bindingTime(lane, task));
        m_text += '}';
    }

    /// A flow point binds to the deepest slice at its time, so this finds a time that the task has to itself, if any.
    Ticks bindingTime(LaneId lane, TaskId id) const {
        const Task& task = m_trace.task(id);
        const LaneContent& content = m_trace.content(lane);
        const std::size_t rowBelow = m_trace.rowOf(id) + 1;
        Ticks time = task.start;
        if (rowBelow < content.rowCount())
            for (const Task& child : tasksNear(content.row(rowBelow), task.range()))
                if (child.start <= time && child.start >= task.start)
                    time = std::max(child.end, child.start + 1);
        return time < task.end ? time : task.start;
    }

    void writeMetadata(LaneId lane, std::string_view name, std::string_view key, const Value& value) {
        begin('M', lane, name);
        endWithArguments(std::array{Attribute{key, value}});
    }

    void begin(char phase, LaneId lane, std::string_view name) {
        if (m_text.size() > (1 << 20))
            flush();
        m_text.append(",\n{\"ph\":\"").append(1, phase).append(R"(","pid":)");
        appendNumber(m_text, indexOf(m_trace.lane(lane).group) + 1);
        appendNumber(m_text.append(",\"tid\":"), indexOf(lane) + 1);
        addField("name", name);
    }

    void endWithArguments(std::span<const Attribute> arguments) {
        m_text += ",\"args\":{";
        for (const auto& [key, value] : arguments)
            addField(key, value);
        m_text += "}}";
    }

    void addTime(std::string_view key, Ticks ticks) {
        const std::int64_t steps = scaleRounded(ticks, m_precision.stepsPerSecond, m_trace.clock().hertz);
        const std::int64_t stepsPerMicrosecond = m_precision.stepsPerSecond / 1'000'000;
        m_text.append(",\"").append(key).append(steps < 0 ? "\":-" : "\":");
        appendNumber(m_text, std::abs(steps / stepsPerMicrosecond));
        // A 1 in front keeps the fraction's zeros, and then makes way for the point.
        const std::size_t point = m_text.size();
        appendNumber(m_text, stepsPerMicrosecond + std::abs(steps % stepsPerMicrosecond));
        m_text[point] = '.';
    }

    void addField(std::string_view key, const Value& value) {
        if (m_text.back() != '{')
            m_text += ',';
        addInputText(key);
        m_text += ':';
        if (const auto* text = std::get_if<std::string_view>(&value))
            addInputText(*text);
        else if (const auto* whole = std::get_if<std::int64_t>(&value))
            appendNumber(m_text, *whole);
        else if (toReal(value))
            m_text += toText(value);
        else
            addString(toText(value)); // JSON has no NaN.
    }

    void addInputText(std::string_view text) {
        addString(m_privateText == PrivateText::Keep ? text : std::string_view(redactPrivateText(text)));
    }

    void addString(std::string_view text) {
        if (std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; })) {
            m_text.append(1, '"').append(text).append(1, '"');
            return;
        }
        if (!QByteArrayView(text).isValidUtf8())
            return addString(QString::fromUtf8(text).toStdString());
        m_text += '"';
        for (const char c : text) {
            if (c == '"' || c == '\\')
                m_text += '\\';
            if (static_cast<unsigned char>(c) < ' ')
                m_text += std::format("\\u{:04x}", static_cast<int>(c));
            else
                m_text += c;
        }
        m_text += '"';
    }

    void flush() {
        if (m_outcome)
            m_outcome = m_job.isCancelled() ? cancelled() : writeBytes(m_device, m_text);
        m_text.clear();
    }

    const Trace& m_trace;
    const TimeSelection& m_area;
    PrivateText m_privateText;
    QIODevice& m_device;
    const JobContext& m_job;
    own::Precision m_precision;
    std::vector<std::string_view> m_omittedKeys;
    std::vector<bool> m_isWritten;
    std::string m_text;
    Result<> m_outcome;
};

} // namespace

Result<> exportChromeTrace(const Document& document, const TimeSelection& area, CallStacks callStacks,
                           PrivateText privateText, const std::filesystem::path& path, const JobContext& job) {
    return writeAtomically(path, [&](QIODevice& device) {
        return ChromeWriter(*document.trace, area, callStacks, privateText, device, job)
            .write(document.diagnostics.isComplete());
    });
}

} // namespace npuscope
