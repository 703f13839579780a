#include "core/kernel/task_kernels.h"

namespace npuscope {

std::shared_ptr<const Kernel> TaskKernels::of(const Trace& trace, TaskId task) const {
    const auto set = std::ranges::upper_bound(sets, trace.task(task).record, {}, &Set::endRecord);
    if (set == sets.end())
        return nullptr;
    if (const auto named = set->byName.find(trace.nameOf(task)); named != set->byName.end())
        return named->second;
    const auto hashed = set->byHash.find(trace.attributeOf(task, "leafHash").transform(toText).value_or(""));
    return hashed == set->byHash.end() ? nullptr : hashed->second;
}

} // namespace npuscope
