#include "core/collective/checked_log.h"

#include "core/base/text.h"
#include "core/base/translation.h"
#include "core/collective/node_text.h"

namespace npuscope::hccl {

std::vector<CheckedRun> checkCollectives(const DocumentPtr& document, RunScope scope, const JobContext&) {
    const auto log = document->annexes.find<CheckedLog>();
    std::vector<CheckedRun> runs;
    for (std::size_t index = 0; log && index < log->reviews.size(); ++index) {
        const bool isShown = index == log->shown;
        if (!isShown && scope == RunScope::Shown)
            continue;
        CheckedRun& run = runs.emplace_back(log->reviews[index].run);
        if (const std::vector<std::string>& others = document->parts.front().alternatives; !others.empty())
            run.gaps.push_back(Tr::translate("{} beside {}, such as {}; name each to check it",
                                             Tr::translatePlural("{} other file", others.size()),
                                             document->parts.front().chosenFile, others.front()));
        run.describeTask = [log, index, isShown, trace = document->trace](TaskId task) {
            return nodeTitle(log->output.listings[index].graph, isShown ? nodeOfTask(*trace, task) : indexOf(task));
        };
        if (isShown)
            for (Finding& finding : run.findings)
                for (TaskId& task : finding.tasks)
                    task = *taskOfNode(*document->trace, indexOf(task));
    }
    return runs;
}

} // namespace npuscope::hccl
