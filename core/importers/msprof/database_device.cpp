#include "core/base/text.h"
#include "core/base/translation.h"
#include "core/importers/msprof/database_metrics.h"

#include <set>

namespace npuscope::msprof {
namespace {

constexpr auto number = AttributeField::Stored::AsInteger;

struct DeviceTask {
    Task task;
    LaneId lane;
    bool hasContext;
    bool isParent;
    std::int64_t taskId;
    std::int64_t connection;
    /// Its index in `TaskExecutions`.
    std::optional<std::uint32_t> executionIndex;
};

class DeviceReader {
public:
    explicit DeviceReader(const DatabaseLoad& load) : m_load(load), m_tables(load.tables) {}

    Result<> readUserRangeNames() {
        return m_tables.scan("MSTX_EVENTS", std::array<std::string_view, 2>{"connectionId", "message"},
                             [this](const DatabaseRow& row) {
                                 if (const auto connection = row.integer(0); connection && !meansNone(*connection))
                                     m_userRangeNames[*connection] = m_tables.textOf(row, 1);
                             });
    }

    Result<> readTasks() {
        static constexpr std::array<AttributeField, 5> fields{{{"taskType", "Task Type", asStringId},
                                                               {"taskId", "Task Id"},
                                                               {"contextId", "Subtask Id"},
                                                               {"modelId", "Model Id"},
                                                               {"connectionId", "connection_id"}}};
        const auto add = [this](const DatabaseRow& row, RecordId record) {
            auto task = m_load.taskOf(row, record);
            if (!task)
                return false;
            task->name = m_tables.textOf(row, 2);
            const std::int64_t device = row.integer(3).value_or(unnumbered);
            m_devices.insert(device);
            if (m_load.builder.strings()[task->name] == "MsTx")
                nameUserRange(*task, row.integer(7).value_or(-1));
            const auto executionIndex = row.integer(8).transform([this](std::int64_t id) {
                return m_executions.indexOfId.try_emplace(id, m_executions.indexOfId.size()).first->second;
            });
            m_tasks.push_back({*task, m_load.lanes.stream(device, row.integer(4).value_or(unnumbered)),
                               !meansNone(row.integer(5).value_or(-1)), false, row.integer(6).value_or(-1),
                               row.integer(7).value_or(-1), executionIndex});
            return true;
        };
        return m_tables.readRecords("TASK",
                                    {"startNs", "endNs", "taskType", "deviceId", "streamId", "contextId", "taskId",
                                     "connectionId", "globalTaskId"},
                                    fields, add);
    }

    Result<> readKernelDetails() {
        // Beside blockNum, blockDim is the text of a SIMT launch's dimensions, and not the block count.
        const AttributeField blockDim = m_tables.hasColumn("COMPUTE_TASK_INFO", "blockNum")
                                            ? AttributeField{"blockDim", "SIMT Block Dim", asStringId}
                                            : AttributeField{"blockDim", "Block Dim"};
        const auto fields = std::to_array<AttributeField>({{"opType", "OP Type", asStringId},
                                                           {"taskType", "Accelerator Core", asStringId},
                                                           {"opState", "OP State", asStringId},
                                                           blockDim,
                                                           {"gridDim", "SIMT Grid Dim", asStringId},
                                                           {"block_dim", "Block Dim"},
                                                           {"blockNum", "Block Num"},
                                                           {"mixBlockDim", "Mix Block Dim"},
                                                           {"mixBlockNum", "Mix Block Num"},
                                                           {"inputShapes", "Input Shapes", asStringId},
                                                           {"inputDataTypes", "Input Data Types", asStringId},
                                                           {"inputFormats", "Input Formats", asStringId},
                                                           {"outputShapes", "Output Shapes", asStringId},
                                                           {"outputDataTypes", "Output Data Types", asStringId},
                                                           {"outputFormats", "Output Formats", asStringId},
                                                           {"attrInfo", "Attributes", asStringId},
                                                           {"hf32Eligible", "HF32 Eligible", asStringId}});
        return readDetails("COMPUTE_TASK_INFO", "name", fields);
    }

    /// They describe tasks of the streams, so they get no plane lanes of their own as they do in JSON.
    Result<> readCollectiveParts() {
        static constexpr auto fields =
            std::to_array<AttributeField>({{"name", "Collective", asStringId},
                                           {"planeId", "plane id"},
                                           {"notifyId", "notify_id"},
                                           {"srcRank", "src rank"},
                                           {"dstRank", "dst rank"},
                                           {"size", "size(Byte)"},
                                           {"groupName", "group name", asStringId},
                                           {"transportType", "transport type", number, "ENUM_HCCL_TRANSPORT_TYPE"},
                                           {"linkType", "link type", number, "ENUM_HCCL_LINK_TYPE"},
                                           {"dataType", "data type", number, "ENUM_HCCL_DATA_TYPE"},
                                           {"rdmaType", "rdma type", number, "ENUM_HCCL_RDMA_TYPE"}});
        return readDetails("COMMUNICATION_TASK_INFO", "taskType", fields);
    }

    /// The AI CPU kernels that schedule collectives.
    Result<> readCollectiveKernels() {
        static constexpr auto fields = std::to_array<AttributeField>({{"opType", "Collective", asStringId}});
        return readDetails("COMMUNICATION_SCHEDULE_TASK_INFO", "name", fields);
    }

    Result<> readCopies() {
        static constexpr auto fields = std::to_array<AttributeField>(
            {{"size", "size(B)"}, {"memcpyOperation", "operation", number, "ENUM_MEMCPY_OPERATION"}});
        return readDetails("MEMCPY_INFO", {}, fields);
    }

    Result<> readMetrics() {
        return readTaskMetrics(m_load, m_executions).transform([this](std::uint64_t orphanCount) {
            m_orphans += orphanCount;
        });
    }

    Result<> readCollectives() {
        static constexpr std::array<AttributeField, 5> fields{{{"opType", "OP Type", asStringId},
                                                               {"dataType", "data_type", number, "ENUM_HCCL_DATA_TYPE"},
                                                               {"algType", "alg_type", asStringId},
                                                               {"count", "count"},
                                                               {"connectionId", "connection_id"}}};
        const std::int64_t onlyDevice = m_devices.size() == 1 ? *m_devices.begin() : unnumbered;
        const auto add = [&](const DatabaseRow& row, RecordId record) {
            auto task = m_load.taskOf(row, record);
            if (!task)
                return false;
            task->name = m_tables.textOf(row, 2);
            const StringId group = m_tables.textOf(row, 3);
            const LaneId lane = m_load.lanes.collectives(row.integer(4).value_or(onlyDevice),
                                                         std::string(m_load.builder.strings()[group]));
            place(*task, lane, row.integer(5).value_or(-1));
            return true;
        };
        return m_tables.readRecords(
            "COMMUNICATION_OP", {"startNs", "endNs", "opName", "groupName", "deviceId", "connectionId"}, fields, add);
    }

    /// A row with no context that has sub-tasks only wraps them. Task ids wrap around, so it must also overlap one.
    void findParents() {
        using Key = std::tuple<LaneId, std::int64_t, Ticks>;
        std::vector<std::pair<Key, Ticks>> subtasks;
        for (const DeviceTask& entry : m_tasks)
            if (entry.hasContext)
                subtasks.emplace_back(Key(entry.lane, entry.taskId, entry.task.end), entry.task.start);
        std::ranges::sort(subtasks);
        for (DeviceTask& entry : m_tasks) {
            const auto next = std::ranges::lower_bound(subtasks, Key(entry.lane, entry.taskId, entry.task.start), {},
                                                       &std::pair<Key, Ticks>::first);
            entry.isParent = !entry.hasContext && next != subtasks.end() && std::get<0>(next->first) == entry.lane &&
                             std::get<1>(next->first) == entry.taskId && next->second <= entry.task.end;
        }
        m_load.diagnostics.notice(
            Tr::translate("a row that only wraps its sub-tasks is left out, as it is in the JSON and the CSVs"), {},
            std::ranges::count_if(m_tasks, &DeviceTask::isParent));
    }

    /// Must follow `findParents`.
    void groupExecutions() {
        PodVector<DeviceTask*> entries;
        for (DeviceTask& entry : m_tasks)
            if (entry.executionIndex && !entry.isParent)
                entries.push_back(&entry);
        auto grouped = groupIntoBuckets(entries, m_executions.indexOfId.size(),
                                        [](const DeviceTask* entry) { return *entry->executionIndex; });
        m_executions.tasks.offsets = std::move(grouped.offsets);
        for (DeviceTask* entry : grouped.items)
            m_executions.tasks.items.push_back(&entry->task);
        for (const std::uint32_t index : numbersBelow(m_executions.tasks.size())) {
            const std::span<Task*> tasks = m_executions.tasks[index];
            std::ranges::sort(tasks, StartsFirst{}, [](const Task* task) -> const Task& { return *task; });
            m_hasReplays |= tasks.size() > 1;
        }
    }

    PodVector<Connected> finish() && {
        for (const DeviceTask& entry : m_tasks)
            if (!entry.isParent)
                place(entry.task, entry.lane, entry.connection);
        const char* orphanMessage = Tr::translate("a row of details or metrics names no task, and was left out");
        if (m_tasks.empty() && m_orphans > 0)
            m_load.diagnostics.reportDataLoss(orphanMessage, {}, m_orphans);
        else
            m_load.diagnostics.notice(orphanMessage, {}, m_orphans);
        m_load.diagnostics.notice(Tr::translate("a task that is described over and over keeps only its first details"),
                                  {}, m_surplus);
        return std::move(m_connected);
    }

private:
    void nameUserRange(Task& task, std::int64_t connection) const {
        task.category = TaskCategory::Annotation;
        if (const auto name = m_userRangeNames.find(connection);
            name != m_userRangeNames.end() && name->second != StringId{})
            task.name = name->second;
    }

    /// A table has one row for each execution of a task, or one for all. Each execution gets a record of its own, and
    /// the name in `nameColumn` unless that is empty.
    Result<> readDetails(std::string_view table, std::string_view nameColumn, std::span<const AttributeField> fields) {
        PodVector<std::uint32_t> rowCounts(m_executions.tasks.size(), 0);
        if (m_hasReplays)
            RETURN_IF_FAILED(
                m_tables.scan(table, std::array<std::string_view, 1>{"globalTaskId"}, [&](const DatabaseRow& row) {
                    if (const auto index = m_executions.findIndex(row.integer(0)))
                        ++rowCounts[*index];
                }));
        PodVector<std::uint32_t> readRowCounts(m_executions.tasks.size(), 0);
        const auto describe = [&](const DatabaseRow& row, RecordId firstRecord) -> std::size_t {
            const auto index = m_executions.findIndex(row.integer(0));
            if (!index) {
                ++m_orphans;
                return 0;
            }
            std::span<Task*> tasks = m_executions.tasks[*index];
            const std::uint32_t rowIndex = readRowCounts[*index]++;
            if (rowCounts[*index] == tasks.size() && !tasks.empty()) {
                tasks = tasks.subspan(rowIndex, 1);
            } else if (rowIndex > 0) {
                ++m_surplus;
                return 0;
            }
            const StringId name = m_tables.textOf(row, 1);
            for (const auto [offset, task] : std::views::enumerate(tasks)) {
                task->name = name == StringId{} ? StringId{task->name} : name;
                m_load.builder.attach(idAt<RecordId>(indexOf(firstRecord) + offset), task->record);
            }
            return tasks.size();
        };
        return m_tables.readRecords(table, {"globalTaskId", nameColumn}, fields, describe);
    }

    void place(const Task& task, LaneId lane, std::int64_t connection) {
        m_load.builder.tasks(lane).push_back(task);
        if (!meansNone(connection))
            m_connected.push_back({connection, task.record});
    }

    const DatabaseLoad& m_load;
    DatabaseTables& m_tables;
    PodVector<DeviceTask> m_tasks;
    TaskExecutions m_executions;
    bool m_hasReplays = false;
    /// By connection id.
    IdMap<StringId> m_userRangeNames;
    std::set<std::int64_t> m_devices;
    PodVector<Connected> m_connected;
    std::uint64_t m_orphans = 0;
    std::uint64_t m_surplus = 0;
};

} // namespace

Result<PodVector<Connected>> readDeviceTables(const DatabaseLoad& load, bool readsMetrics) {
    DeviceReader reader(load);
    RETURN_IF_FAILED(reader.readUserRangeNames());
    RETURN_IF_FAILED(reader.readTasks());
    reader.findParents();
    reader.groupExecutions();
    RETURN_IF_FAILED(reader.readCopies());
    RETURN_IF_FAILED(reader.readCollectiveParts());
    RETURN_IF_FAILED(reader.readCollectiveKernels());
    RETURN_IF_FAILED(reader.readKernelDetails());
    if (readsMetrics)
        RETURN_IF_FAILED(reader.readMetrics());
    RETURN_IF_FAILED(reader.readCollectives());
    return std::move(reader).finish();
}

} // namespace npuscope::msprof
