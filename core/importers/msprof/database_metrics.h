#pragma once

#include "core/base/buckets.h"
#include "core/importers/msprof/database_load.h"

namespace npuscope::msprof {

/// The executions of each global task id. Every replay of a graph runs the same ids again.
struct TaskExecutions {
    /// An index into `tasks` for each global task id.
    IdMap<std::uint32_t> indexOfId;
    /// In order of start. The tasks belong to the reader of the TASK table.
    Buckets<Task*> tasks;

    std::optional<std::uint32_t> findIndex(std::optional<std::int64_t> globalTaskId) const {
        const auto found = globalTaskId ? indexOfId.find(*globalTaskId) : indexOfId.end();
        return found == indexOfId.end() ? std::nullopt : std::optional(found->second);
    }
};

/// Attaches the rows of TASK_PMU_INFO to their tasks. Returns the number of rows that name no task.
Result<std::uint64_t> readTaskMetrics(const DatabaseLoad& load, const TaskExecutions& executions);

} // namespace npuscope::msprof
