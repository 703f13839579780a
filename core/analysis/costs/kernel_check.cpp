#include "core/analysis/costs/kernel_check.h"

#include "core/base/translation.h"
#include "core/kernel/kernel_faults.h"

namespace npuscope {

std::vector<CheckedRun> checkKernel(const DocumentPtr& document, RunScope, const JobContext& job) {
    if (!document->kernel)
        return {};
    const KernelEstimate& priced = *document->kernel;
    const KernelProgram program(priced);
    CheckedRun run{.name = std::filesystem::path(document->sources.front().name).filename().string(),
                   .queues = program.lanes.size(),
                   .tasks = priced.rows.size()};
    run.pairs = std::ranges::count_if(program.execution.pairs,
                                      [&](const Execution::Pair& pair) { return program.isFlag(pair.key); });
    for (KernelFault& fault : findFaults(program, job)) {
        Finding& finding = run.findings.emplace_back(std::string(fault.kind), fault.severity, std::move(fault.message));
        for (const std::uint32_t row : fault.rows)
            finding.tasks.push_back(*document->trace->taskOf(RecordId{row}));
    }

    Diagnostics blocks;
    std::ignore = unroll(priced.kernel, document->settings.kernelParameters, blocks);
    for (const Diagnostic& problem : blocks.entries())
        if (problem.severity == Severity::Error)
            run.findings.push_back({"bad_row", Severity::Error, problem.text()});
    for (const auto& [instruction, price] : std::views::zip(priced.instructions, priced.prices.distinct))
        if (!price.cycles && (instruction.setsFlag() || instruction.waitsForFlag()) && run.gaps.empty())
            run.gaps.push_back(
                Tr::translate("a {} cannot be read, and was not paired: {}", instruction.name, price.errorReason));
    if (program.accesses.empty())
        run.findings.push_back(
            {"unchecked_buffers", Severity::Notice,
             Tr::translate(
                 "no row names a tensor under reads and writes, so only flags and single operands were checked")});

    run.describeTask = [document](TaskId task) {
        const std::uint32_t row = indexOf(document->trace->task(task).record);
        return Tr::translate("line {}: {}", document->kernel->table().lines[row], document->trace->nameOf(task));
    };
    return {std::move(run)};
}

} // namespace npuscope
