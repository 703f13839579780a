#include "core/query/checks.h"

#include "core/analysis/costs/kernel_check.h"
#include "core/base/translation.h"
#include "core/collective/checked_log.h"
#include "core/compute_graph/graph_checks.h"

namespace npuscope {
namespace {

/// Gives no runs for a document that is not of its kind.
using Checker = std::vector<CheckedRun> (*)(const DocumentPtr& document, RunScope scope, const JobContext& job);

const std::vector<Checker>& checkers() {
    static const std::vector<Checker> all{checkCompiledGraphs, checkKernel, hccl::checkCollectives};
    return all;
}

} // namespace

std::vector<CheckedRun> checkDocument(const DocumentPtr& document, RunScope scope, const JobContext& job) {
    std::vector<CheckedRun> runs;
    for (const Checker checker : checkers())
        runs.append_range(checker(document, scope, job) | std::views::as_rvalue);
    for (CheckedRun& run : runs) {
        std::ranges::stable_sort(run.findings, std::greater{}, &Finding::severity);
        if (!run.describeTask)
            run.describeTask = [trace = document->trace](TaskId task) { return std::string(trace->nameOf(task)); };
    }
    return runs;
}

std::string_view checkAdvice() {
    return Tr::translate("Checks apply to a compiled graph, a kernel description, or the log of HCCL's checker.");
}

} // namespace npuscope
