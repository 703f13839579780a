#pragma once

#include "core/analysis/selection/task_set.h"
#include "core/base/job_context.h"
#include "core/base/result.h"
#include "core/model/trace.h"

namespace npuscope {

struct SearchQuery {
    std::string text;
    bool matchesCase = false;
    bool matchesWholeWord = false;
    bool isRegex = false;

    bool operator==(const SearchQuery&) const = default;
};

/// The tasks whose name or any attribute matches. An attribute that is a number matches only that whole number.
/// The error is that of a bad regular expression.
Result<TaskSet> searchTasks(const Trace& trace, const SearchQuery& query, const JobContext& job = {});

TaskSet tasksNamed(const Trace& trace, StringId name);

/// The member that comes next after `from` in time, or next before it, wrapping round at the ends.
/// With no task to start from, the search begins at `time`.
std::optional<TaskId> nextMember(const Trace& trace, const TaskSet& set, std::optional<TaskId> from, Ticks time,
                                 bool backwards);

/// How many members come before `task` in that order.
std::size_t rankInTime(const Trace& trace, const TaskSet& set, TaskId task);

} // namespace npuscope
