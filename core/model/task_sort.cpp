#include "core/model/task_sort.h"

#include <algorithm>

namespace npuscope {
namespace {

/// An insertion sort that gives up once it has moved more tasks than a general sort would compare.
bool sortIfNearlySorted(std::span<Task> tasks) {
    constexpr StartsFirst before;
    std::size_t budget = 4096;
    for (std::size_t index = 1; index < tasks.size(); ++index) {
        budget += 16;
        if (!before(tasks[index], tasks[index - 1]))
            continue;
        const Task moved = tasks[index];
        std::size_t slot = index;
        for (; slot > 0 && before(moved, tasks[slot - 1]); --slot)
            tasks[slot] = tasks[slot - 1];
        tasks[slot] = moved;
        if (index - slot > budget)
            return false;
        budget -= index - slot;
    }
    return true;
}

} // namespace

void sortTasks(std::span<Task> tasks) {
    // Tracers write a slice when it starts or when it ends, so at worst a parent follows its few descendants.
    // Others append one sorted run per layer, which a merge sort takes well and a quicksort badly.
    if (!sortIfNearlySorted(tasks))
        std::ranges::stable_sort(tasks, StartsFirst{});
}

} // namespace npuscope
