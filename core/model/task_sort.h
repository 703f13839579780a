#pragma once

#include "core/model/task.h"

#include <span>

namespace npuscope {

/// Sorts by `StartsFirst`, in close to linear time for the orders that tracers write.
void sortTasks(std::span<Task> tasks);

} // namespace npuscope
