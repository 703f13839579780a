#include "core/analysis/statistics/pipe_load.h"

namespace npuscope::analysis {

std::vector<PipeLoad> measurePipeLoads(const Scope& scope) {
    std::map<std::string_view, PipeLoad> busiestOfName;
    for (const LaneId lane : scope.lanesWhere([](LaneKind kind) { return kind == LaneKind::Pipe; })) {
        const Ticks busy =
            scope.timeOf({&lane, 1}, [](LaneKind, const Task& task) { return isBusy(task.category); }).length();
        PipeLoad& busiest = busiestOfName.try_emplace(scope.trace().lane(lane).name, lane, busy).first->second;
        if (busy > busiest.busy)
            busiest = {lane, busy};
    }
    std::vector<PipeLoad> loads(std::from_range, busiestOfName | std::views::values);
    std::erase_if(loads, [](const PipeLoad& load) { return load.busy == 0; });
    std::ranges::stable_sort(loads, std::greater{}, &PipeLoad::busy);
    return loads;
}

} // namespace npuscope::analysis
