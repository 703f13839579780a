#include "core/analysis/costs/task_cost.h"

#include "core/analysis/costs/cost_tables.h"
#include "core/analysis/costs/operator_tables.h"
#include "core/analysis/statistics/trace_summary.h"
#include "core/base/shown_name.h"
#include "core/base/text.h"
#include "core/base/translation.h"
#include "core/kernel/kernel_trace.h"
#include "core/kernel/task_kernels.h"

#include <cmath>
#include <format>

namespace npuscope {
namespace {

/// Priced with the settings of `parent`.
Result<DocumentPtr> documentOf(std::shared_ptr<const Kernel> kernel, std::string_view name, const Document& parent) {
    Document document{.sources = {{std::string(name)}}, .settings = parent.settings, .chip = parent.chip};
    Diagnostics diagnostics;
    auto priced = priceKernel(std::move(kernel), parent.chip, parent.settings.l2HitRatio, {}, diagnostics);
    RETURN_IF_FAILED(priced);
    document.kernel = std::make_shared<KernelEstimate>(std::move(*priced));
    document.trace = std::make_shared<Trace>(scheduleKernel(*document.kernel, diagnostics));
    document.diagnostics.merge(diagnostics, std::string(name));
    return std::make_shared<const Document>(std::move(document));
}

double cyclesOf(const Document& document, double ticks) {
    return document.trace->clock().countsCoreCycles() ? ticks
                                                      : timeFormatOf(document, TimeUnit::Cycles).toCycles(ticks);
}

bool isTimed(const Trace& trace, TaskId task) {
    return trace.laneOf(task) && trace.clock().kind != TimeKind::Order;
}

TaskCost kernelCost(const Document& document, TaskId task, const DocumentPtr& kernel) {
    const Trace& trace = *document.trace;
    if (kernel->kernel->rows.empty())
        return {{.caption = Tr::translate("{} only reshapes, which costs nothing on the model.", trace.nameOf(task))}};
    const std::int64_t cycles =
        isTimed(trace, task) ? std::llround(cyclesOf(document, static_cast<double>(trace.task(task).duration()))) : 0;
    TaskCost cost{instructionView(kernel, {}), std::make_shared<TaskSchedule>(task, kernel, cycles)};
    // Its rows are tasks of another trace.
    cost.view.table.taskOfRow = nullptr;
    cost.view.rowOf = nullptr;
    cost.view.caption = std::format("{}. {}", trace.nameOf(task), cost.view.caption);
    if (cycles > 0)
        cost.view.caption += Tr::translate(" This task's {} time is {}.", shownName(trace.clock().kind),
                                           Tr::translatePlural("{} cycle", cycles));
    return cost;
}

CostView operatorCost(const Document& document, TaskId task) {
    const Trace& trace = *document.trace;
    const OperatorBounds bounds(document);
    const auto bound = bounds.of(task);
    const double length = static_cast<double>(trace.clock().toNanoseconds(trace.task(task).duration())) / 1000;
    const auto time = [&](std::optional<double> microseconds) { return microsecondsCell(trace.clock(), microseconds); };
    CellRows rows;
    std::string caption;
    if (bound) {
        for (const auto& [term, microseconds] : {std::pair(BoundTerm::Compute, bound->computeUs),
                                                 {BoundTerm::Load, bound->loadUs},
                                                 {BoundTerm::Store, bound->storeUs}}) {
            const char* note = microseconds ? "" : Tr::translate("not known for this type");
            rows.push_back({Tr::translate("lower bound"), cellOf(nameOf(term)), time(microseconds),
                            shareCell(microseconds, length), term == bound->limit ? Tr::translate("limits it") : note});
        }
        caption =
            bound->applies
                ? Tr::translate("{} on {} takes at least {:.4g} µs, limited by {}; it took {:.4g} µs. {}", bound->type,
                                Tr::translatePlural("{} block", bound->blocks), bound->microseconds(),
                                nameOf(bound->limit), length, describeBoundChip(*bound))
                : Tr::translate("The bound does not apply: {} took less, so it does not move all of its operands.",
                                bound->type);
    } else if (const auto lane = trace.laneOf(task); lane && trace.lane(*lane).kind == LaneKind::Stream) {
        caption =
            Tr::translate("No lower bound: {}. {}", bound.error().message,
                          bound.error().message == Tr::translate("it has no shapes") ? translated(shapeAdvice) : "");
    } else {
        caption = trace.conventions().priceAdvice;
    }
    for (const MeasuredPipe& pipe : bounds.pipesOf(task))
        rows.push_back({Tr::translate("measured"), pipe.name, time(pipe.microseconds),
                        pipe.microseconds ? shareCell(pipe.microseconds, length) : cellOf(pipe.ratio),
                        pipe.ratio ? Tr::translate("the profiler's ratio is {:.3f}", *pipe.ratio) : ""});
    return {tableOfCells({{"source", Tr::translate("Figure")},
                          {"term", Tr::translate("Term or pipe")},
                          {"time_ns", Tr::translate("Time"), ColumnType::Duration},
                          {"share", Tr::translate("Of the task"), ColumnType::Share},
                          {"note", Tr::translate("Note")}},
                         std::move(rows)),
            {},
            std::move(caption)};
}

} // namespace

TaskCost taskCostOf(const DocumentPtr& document, TaskId task) {
    const auto kernels = document->annexes.find<TaskKernels>();
    const auto kernel = kernels ? kernels->of(*document->trace, task) : nullptr;
    if (!kernel)
        return {operatorCost(*document, task)};
    const auto own = documentOf(kernel, document->trace->nameOf(task), *document);
    return own ? kernelCost(*document, task, *own) : TaskCost{{.caption = own.error().text()}};
}

CostView taskKernelView(const DocumentPtr& document, const JobContext& job) {
    const Trace& trace = *document->trace;
    const auto kernels = document->annexes.find<TaskKernels>();
    CellRows rows;
    std::vector<std::optional<TaskId>> tasks;
    for (const NameStatistics& name :
         statisticsByName(trace, withoutRepeats(trace, TimeSelection::wholeOf(trace)), Percentiles::Skip, job)) {
        const auto kernel = job.isCancelled() ? nullptr : kernels->of(trace, name.longestTask);
        const DocumentPtr own =
            kernel ? documentOf(kernel, trace.text(name.name), *document).value_or(nullptr) : nullptr;
        if (!own)
            continue;
        const Trace& schedule = *own->trace;
        std::pair<Ticks, std::string> busiest;
        for (const LaneId lane : schedule.laneIds())
            busiest = std::max(busiest, {schedule.content(lane).totals.total, schedule.lane(lane).name});
        const std::size_t unpriced = own->kernel->unpricedCount();
        const char* whole = isLowerBound(*own) ? "at least: it deadlocks" : "ok";
        rows.push_back({cellOf(trace.text(name.name)), countCell(name.count),
                        isTimed(trace, name.longestTask) ? roundedCell(cyclesOf(*document, name.mean())) : Cell(),
                        schedule.span().end, busiest.second, busiest.first,
                        unpriced > 0
                            ? std::format("at least: no price for {} instruction{}",
                                          withThousands(static_cast<std::int64_t>(unpriced)), unpriced == 1 ? "" : "s")
                            : whole});
        tasks.emplace_back(name.longestTask);
    }
    return {tableOfCells({{"name", Tr::translate("Kernel")},
                          {"count", Tr::translate("Tasks"), ColumnType::Count},
                          {"mean_cycles", Tr::translate("Mean"), ColumnType::Count},
                          {"model_cycles", Tr::translate("Ideal"), ColumnType::Count},
                          {"busiest_pipe", Tr::translate("Busiest pipe")},
                          {"busiest_cycles", Tr::translate("Busy"), ColumnType::Count},
                          {"status", Tr::translate("Status")}},
                         std::move(rows), std::move(tasks)),
            {},
            Tr::translate("Cycles: the tasks' {} mean, and their kernel's ideal cost on the {} model, which has no "
                          "latency or issue time.",
                          shownName(trace.clock().kind), document->chip->title())};
}

Result<DocumentPtr> taskKernelNamed(const DocumentPtr& document, std::string_view name) {
    constexpr std::size_t mostListed = 20;
    const auto kernels = document->annexes.find<TaskKernels>();
    if (!kernels)
        return fail(
            Tr::translate("its tasks have no kernels; those of a PyPTO run come from the program.json beside it"));
    std::vector<const std::pair<const std::string, std::shared_ptr<const Kernel>>*> matches;
    for (const TaskKernels::Set& set : kernels->sets) {
        if (const auto exact = set.byName.find(name); exact != set.byName.end())
            return documentOf(exact->second, name, *document);
        for (const auto& entry : set.byName)
            if (entry.first.contains(name))
                matches.push_back(&entry);
    }
    if (matches.size() == 1)
        return documentOf(matches.front()->second, matches.front()->first, *document);
    std::string names;
    for (const std::string& known : kernels->sets.front().byName | std::views::keys | std::views::take(mostListed))
        names += (names.empty() ? "" : ", ") + known;
    return fail(Tr::translate("{} has \"{}\" in its name; among them are {}",
                              matches.empty() ? Tr::translate("no kernel") : Tr::translate("more than one kernel"),
                              name, names));
}

} // namespace npuscope
