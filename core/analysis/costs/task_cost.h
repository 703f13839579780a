#pragma once

#include "core/analysis/costs/cost_view.h"

namespace npuscope {

/// The kernel that a task runs, scheduled on the model. As an annex of the view, it is drawn under the task's bar.
struct TaskSchedule {
    TaskId task;
    DocumentPtr kernel;
    /// The task's own length, in core cycles.
    std::int64_t taskCycles;
};

/// All that the model can say of one task.
struct TaskCost {
    /// With no rows, the caption says what would give some.
    CostView view;
    /// Null unless the task's kernel is known.
    std::shared_ptr<const TaskSchedule> schedule;
};

/// Its kernel's priced operations; or else its lower bound and measured pipes.
TaskCost taskCostOf(const DocumentPtr& document, TaskId task);

/// Each kernel that tasks run, with its mean time against its schedule. The document must have `TaskKernels`.
CostView taskKernelView(const DocumentPtr& document, const JobContext& job);

/// The kernel of the tasks that have this name, as a document of its own. The error lists the names.
Result<DocumentPtr> taskKernelNamed(const DocumentPtr& document, std::string_view name);

} // namespace npuscope
