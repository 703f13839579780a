#include "core/base/translation.h"
#include "core/importers/msprof/database_load.h"

#include <format>

namespace npuscope::msprof {
namespace {

constexpr std::int64_t queueType = 50002;
constexpr std::int64_t pythonFunctionType = 50003;
constexpr std::int64_t userMarkType = 50004;
constexpr std::string_view stepMarkerPrefix = "ProfilerStep#";

/// The columns that `readCalls` selects. Those that a table lacks are NULL.
enum CallColumn : int { Name = 2, GlobalTid, Connection, Type, CallChain, InputShapes, InputTypes, EventType };

TaskCategory classifyPythonCall(std::optional<std::int64_t> type) {
    if (type == queueType)
        return TaskCategory::Api;
    if (type == userMarkType)
        return TaskCategory::Annotation;
    return type == pythonFunctionType ? TaskCategory::Python : TaskCategory::Operator;
}

/// By ENUM_MSTX_EVENT_TYPE: the other events are ranges.
bool isMarkerEvent(std::optional<std::int64_t> eventType) {
    return eventType == 0 || eventType == 3;
}

using HostLayer = DeviceLanes::HostLayer;

struct PythonCall {
    Ticks start;
    RecordId record;
    bool isQueueStep;
};

/// One of a Python call's rows in CONNECTION_IDS.
struct PythonLink {
    std::int64_t connection;
    PythonCall call;
};

class HostReader {
public:
    explicit HostReader(const DatabaseLoad& load) : m_load(load), m_tables(load.tables) {}

    Result<> readCannCalls() {
        static constexpr std::array<AttributeField, 1> fields{{{"connectionId", "connection_id"}}};
        return readCalls("CANN_API", "name", HostLayer::Cann, fields, [this](const DatabaseRow& row, Task& task) {
            task.name = cannName(row.integer(Type).value_or(0), task.name);
            task.category = TaskCategory::Api;
            if (const auto connection = row.integer(Connection))
                m_cannCalls.try_emplace(*connection, CannCall{task.start, task.record});
        });
    }

    /// Joins the frames of each stack, innermost first, as the JSON does.
    Result<> readCallStacks() {
        struct Frame {
            std::int64_t stack;
            std::int64_t depth;
            StringId text;
        };
        PodVector<Frame> frames;
        RETURN_IF_FAILED(
            m_tables.scan("PYTORCH_CALLCHAINS", std::array<std::string_view, 3>{"id", "stackDepth", "stack"},
                          [&](const DatabaseRow& row) {
                              if (const auto id = row.integer(0))
                                  frames.push_back({*id, row.integer(1).value_or(0), m_tables.textOf(row, 2)});
                          }));
        std::ranges::sort(frames, {}, [](const Frame& frame) { return std::pair(frame.stack, frame.depth); });
        const auto isSameStack = [](const Frame& left, const Frame& right) { return left.stack == right.stack; };
        std::string joined;
        for (const auto stack : std::span(frames) | std::views::chunk_by(isSameStack)) {
            joined.clear();
            for (const Frame& frame : stack)
                joined.append(joined.empty() ? "" : ";\r\n").append(m_load.builder.strings()[frame.text]);
            m_callStacks[stack.front().stack] = m_load.builder.intern(joined);
        }
        return {};
    }

    Result<> readPythonCalls() {
        static constexpr auto fields =
            std::to_array<AttributeField>({{"sequenceNumber", "Sequence number"}, {"fwdThreadId", "Fwd thread id"}});
        IdMap<PythonCall> calls;
        RETURN_IF_FAILED(
            readCalls("PYTORCH_API", "name", HostLayer::Python, fields, [&](const DatabaseRow& row, Task& task) {
                task.category = classifyPythonCall(row.integer(Type));
                m_hasStepMarkers =
                    m_hasStepMarkers || m_load.builder.strings()[task.name].starts_with(stepMarkerPrefix);
                describePythonCall(row);
                const auto id = row.integer(Connection);
                if (!id)
                    return;
                const PythonCall call{task.start, task.record, row.integer(Type) == queueType};
                // Two calls that share the id itself are linked without the table's help.
                if (const auto [first, isNew] = calls.try_emplace(*id, call); !isNew)
                    linkPair(first->second, call);
            }));
        return m_tables.scan("CONNECTION_IDS", std::array<std::string_view, 2>{"id", "connectionId"},
                             [&](const DatabaseRow& row) {
                                 const auto call = calls.find(row.integer(0).value_or(-1));
                                 if (const auto connection = row.integer(1); connection && call != calls.end())
                                     m_pythonLinks.push_back({*connection, call->second});
                             });
    }

    Result<> readMarks() {
        static constexpr auto fields = std::to_array<AttributeField>(
            {{"eventType", "event_type", AttributeField::Stored::AsInteger, "ENUM_MSTX_EVENT_TYPE"},
             {"domainId", "domain", asStringId}});
        return readCalls("MSTX_EVENTS", "message", HostLayer::Marks, fields,
                         [](const DatabaseRow&, Task& task) { task.category = TaskCategory::Annotation; });
    }

    /// Must follow `readPythonCalls`, whose step markers have the same ranges.
    Result<> readSteps() {
        if (m_hasStepMarkers)
            return {};
        return m_tables.readRecords(
            "STEP_TIME", {"startNs", "endNs", "id"}, {}, [this](const DatabaseRow& row, RecordId record) {
                auto task = m_load.taskOf(row, record);
                if (!task)
                    return false;
                task->name = m_load.builder.intern(std::format("{}{}", stepMarkerPrefix, row.integer(2).value_or(0)));
                m_load.builder.tasks(m_load.lanes.getStepLane()).push_back(*task);
                return true;
            });
    }

    void link(std::span<const Connected> deviceTasks) {
        const IdMap<RecordId> operators = linkPythonCalls();
        const StringId fromCann = m_load.builder.intern("HostToDevice");
        const StringId fromPython = m_load.builder.intern("torch_to_npu");
        for (const auto& [connection, record] : deviceTasks) {
            if (const auto call = m_cannCalls.find(connection); call != m_cannCalls.end())
                m_load.builder.edges().push_back(
                    {call->second.record, record, fromCann, EdgeKind::Launch, Certainty::Stated, true});
            if (const auto call = operators.find(connection); call != operators.end())
                m_load.builder.edges().push_back({call->second, record, fromPython, EdgeKind::Launch});
        }
    }

private:
    struct CannCall {
        Ticks start;
        RecordId record;
    };

    Result<> readCalls(std::string_view table, std::string_view nameColumn, HostLayer layer,
                       std::span<const AttributeField> fields,
                       const std::function<void(const DatabaseRow&, Task&)>& note) {
        const auto add = [&](const DatabaseRow& row, RecordId record) {
            auto task = m_load.taskOf(row, record, isMarkerEvent(row.integer(EventType)));
            if (!task)
                return false;
            task->name = m_tables.textOf(row, Name);
            note(row, *task);
            const std::int64_t globalTid = row.integer(GlobalTid).value_or(0);
            m_load.builder.tasks(m_load.lanes.thread(layer, globalTid >> 32, globalTid & 0xffff'ffff)).push_back(*task);
            return true;
        };
        return m_tables.readRecords(table,
                                    {"startNs", "endNs", nameColumn, "globalTid", "connectionId", "type", "callchainId",
                                     "inputShapes", "inputDtypes", "eventType"},
                                    fields, add);
    }

    /// Sets the attributes of the open record that are not a plain copy of a column.
    void describePythonCall(const DatabaseRow& row) {
        const auto setText = [this](std::string_view key, StringId value) {
            if (value != StringId{})
                m_tables.batch().setText(key, m_load.builder.strings()[value]);
        };
        StringId shapes = m_tables.textOf(row, InputShapes);
        StringId dataTypes = m_tables.textOf(row, InputTypes);
        // Some versions of torch_npu write each of the two into the other's column.
        if (std::ranges::any_of(m_load.builder.strings()[shapes], [](char c) { return c >= 'a' && c <= 'z'; }))
            std::swap(shapes, dataTypes);
        setText("Input Dims", shapes);
        setText("Input type", dataTypes);
        if (const auto stack = m_callStacks.find(row.integer(CallChain).value_or(-1)); stack != m_callStacks.end())
            setText("Call stack", stack->second);
    }

    /// "Node@launch", as in the JSON, so that the two forms of a capture compare by name.
    StringId cannName(std::int64_t type, StringId name) {
        static constexpr std::array<std::pair<std::int64_t, std::string_view>, 5> levels{
            {{5000, "Runtime@"}, {5500, "Communication@"}, {10000, "Node@"}, {15000, "Model@"}, {20000, "AscendCL@"}}};
        const auto* level = std::ranges::find(levels, type, &std::pair<std::int64_t, std::string_view>::first);
        if (level == levels.end())
            return name;
        const auto [full, isNew] = m_cannNames.try_emplace({type, name});
        if (isNew)
            full->second = m_load.builder.intern(std::string(level->second).append(m_load.builder.strings()[name]));
        return full->second;
    }

    void linkPair(PythonCall first, PythonCall second) {
        if (second.start < first.start)
            std::swap(first, second);
        m_load.builder.edges().push_back({first.record, second.record,
                                          m_load.builder.intern(first.isQueueStep ? "enqueue_to_dequeue" : "fwdbwd"),
                                          first.isQueueStep ? EdgeKind::Launch : EdgeKind::Flow});
    }

    /// Queue steps pair with each other, and two operators that share an id are a forward and its backward. An
    /// operator alone with its id launched the CANN call of that id: returns those.
    IdMap<RecordId> linkPythonCalls() {
        const auto keyOf = [](const PythonLink& link) { return std::pair(link.call.isQueueStep, link.connection); };
        std::ranges::stable_sort(m_pythonLinks, {}, keyOf);
        const auto isSameKey = [&](const PythonLink& left, const PythonLink& right) {
            return keyOf(left) == keyOf(right);
        };
        const StringId label = m_load.builder.intern("torch_to_cann");
        IdMap<RecordId> operators;
        for (const auto links : std::span(m_pythonLinks) | std::views::chunk_by(isSameKey)) {
            const PythonLink& first = links.front();
            if (links.size() == 2 && first.call.record != links.back().call.record) {
                linkPair(first.call, links.back().call);
            } else if (links.size() > 2) {
                m_load.diagnostics.notice(
                    Tr::translate("a connection id that more than two Python calls share gives no arrow"));
            } else if (!first.call.isQueueStep) {
                const auto call = m_cannCalls.find(first.connection);
                // A forward whose backward was not captured can share its number with a call made before it.
                if (call != m_cannCalls.end() && call->second.start < first.call.start)
                    continue;
                operators.emplace(first.connection, first.call.record);
                if (call != m_cannCalls.end())
                    m_load.builder.edges().push_back({first.call.record, call->second.record, label, EdgeKind::Launch});
            }
        }
        return operators;
    }

    const DatabaseLoad& m_load;
    DatabaseTables& m_tables;
    /// By connection id.
    IdMap<CannCall> m_cannCalls;
    std::map<std::pair<std::int64_t, StringId>, StringId> m_cannNames;
    PodVector<PythonLink> m_pythonLinks;
    /// By call chain id.
    IdMap<StringId> m_callStacks;
    bool m_hasStepMarkers = false;
};

} // namespace

Result<> readHostTables(const DatabaseLoad& load, std::span<const Connected> deviceTasks) {
    HostReader reader(load);
    RETURN_IF_FAILED(reader.readCannCalls());
    RETURN_IF_FAILED(reader.readCallStacks());
    RETURN_IF_FAILED(reader.readPythonCalls());
    RETURN_IF_FAILED(reader.readSteps());
    RETURN_IF_FAILED(reader.readMarks());
    reader.link(deviceTasks);
    return {};
}

} // namespace npuscope::msprof
