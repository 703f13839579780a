#include "core/analysis/run/sections.h"
#include "core/analysis/run/table_builder.h"
#include "core/base/translation.h"

namespace npuscope::analysis {
namespace {

constexpr const char* noCores =
    Tr::markForTranslation("This input has no cores. A PyPTO swimlane has; a profiler's timeline has only streams.");
constexpr const char* noDevices =
    Tr::markForTranslation("This input has no kernels on streams. The timeline of msprof or torch_npu has.");

template <class Row>
void addSplit(TableBuilder<Row>& table, bool hasUnknown) {
    table
        .length("predecessor_ns", Tr::translate("For a predecessor"),
                [](const Row& row) { return onlyIf(row.split.isKnown(), row.split.predecessor); })
        .length("schedule_ns", Tr::translate("For the scheduler"),
                [](const Row& row) { return onlyIf(row.split.isKnown(), row.split.schedule); });
    if (hasUnknown)
        table.length("unknown_ns", Tr::translate("Cause unknown"), [](const Row& row) { return row.split.unknown; });
}

std::string idleCaption(const RunAnalysis& run, const TimeFormat& format) {
    const IdleSplit& sum = run.idle.sum;
    const bool isOfDevices = run.cores.empty() && !run.overlap.empty();
    std::string text = Tr::translate("{} idle, summed over {}.", format.exact(sum.total),
                                     isOfDevices ? Tr::translatePlural("{} device", run.idle.rows.size())
                                                 : Tr::translatePlural("{} lane", run.idle.rows.size()));
    if (!sum.isKnown())
        return Tr::translate("{} With no dependencies, the split by cause is unknown. {}", text,
                             run.trace().conventions().edgeAdvice);
    text += Tr::translate(" {} waits for a predecessor{}, and {} for the scheduler.", format.exact(sum.predecessor),
                          isOfDevices ? Tr::translate(" or a launch") : "", format.exact(sum.schedule));
    if (sum.unknown > 0)
        text += Tr::translate(" For {}, no edge tells.", format.exact(sum.unknown));
    if (run.idle.earlyStarts > 0)
        text += Tr::translate(" {} started before a dependency ended, which counts as a negative wait.",
                              Tr::translatePlural("{} task", run.idle.earlyStarts));
    return text;
}

std::string_view nameOf(CollectiveCost::Basis basis) {
    constexpr std::array names{"", Tr::markForTranslation("notifies"), Tr::markForTranslation("shortest bar")};
    return Tr::translate(names[std::to_underlying(basis)]);
}

} // namespace

Section coreSection(const RunAnalysisPtr& run, const TimeFormat& format) {
    if (run->cores.empty())
        return {{}, Tr::translate(noCores)};
    const Ticks span = run->span();
    TableBuilder table(run, run->cores, run->trace().clock());
    table.text("kind", Tr::translate("Kind"), [](const CoreUse& use) { return coreWord(use.kind); })
        .count("cores", Tr::translate("Cores"), &CoreUse::cores)
        .count("tasks", Tr::translate("Tasks"), &CoreUse::tasks)
        .length("busy_ns", Tr::translate("Busy"), &CoreUse::busy)
        .length("available_ns", Tr::translate("Cores × span"),
                [span](const CoreUse& use) { return scaleRounded(span, use.cores, 1); })
        .share("utilisation", Tr::translate("Utilisation"), &CoreUse::utilisation)
        .share("balance", Tr::translate("Balance"), &CoreUse::balance);
    std::string caption = Tr::translate(
        "Utilisation is busy time over cores × {}. It counts the cores in the file, which may leave out idle ones.",
        format.exact(span));
    if (std::ranges::any_of(run->cores, [](const CoreUse& use) { return use.dispatching.has_value(); })) {
        const auto meanOf = [](Ticks CoreUse::Dispatching::* sum) {
            return [sum](const CoreUse& use) {
                return use.dispatching.transform(
                    [sum](const auto& own) { return scaleRounded(own.*sum, 1, own.tasks); });
            };
        };
        table
            .share("scheduler_overhead", Tr::translate("Scheduler overhead"),
                   [span](const CoreUse& use) {
                       return use.dispatching && !use.readyTasks.empty() ? shareOf(use.dispatching->overhead, span)
                                                                         : std::nullopt;
                   })
            .length("head_ns", Tr::translate("Dispatch to start"), meanOf(&CoreUse::Dispatching::head))
            .length("tail_ns", Tr::translate("End to finish"), meanOf(&CoreUse::Dispatching::tail));
        caption += Tr::translate(
            " Scheduler overhead is the share of the span in which a core is idle while a task for it is ready "
            "and not dispatched.");
    } else {
        caption += Tr::translate(" With no dispatch times, the scheduler's overhead is unknown.");
    }
    return {table.finish(), caption};
}

Section readySection(const RunAnalysisPtr& run, const TimeFormat&) {
    if (run->cores.empty())
        return {{}, Tr::translate(noCores)};
    const auto bins = std::ssize(run->cores.front().readyTasks);
    if (bins == 0)
        return {{},
                Tr::translate("With no dependencies, it is unknown when a task was ready. ") +
                    run->trace().conventions().edgeAdvice};
    const auto rangeOf = [span = run->scope.span(), bins](std::size_t bin) {
        return TimeRange{span.start + scaleRounded(span.length(), bin, bins),
                         span.start + scaleRounded(span.length(), bin + 1, bins)};
    };
    std::vector<Field<std::size_t>> fields{
        {{"start_ns", Tr::translate("From"), ColumnType::Time}, [run, rangeOf](std::size_t bin) {
             return ticksCell(run->trace().clock(), rangeOf(bin).start - run->trace().origin());
         }}};
    for (const CoreUse& use : run->cores)
        fields.push_back(
            {{std::string(coreWord(use.kind)), Tr::translate("Ready for {}", coreWord(use.kind)), ColumnType::Count},
             [&use](std::size_t bin) { return Cell(use.readyTasks[bin]); }});
    return {makeTable(
                bins, [](std::size_t bin) { return bin; }, std::move(fields)),
            Tr::translate("The mean number of tasks that are ready and have not started."), rangeOf};
}

Section idleSection(const RunAnalysisPtr& run, const TimeFormat& format) {
    TableBuilder table(run, run->idle.rows, run->trace().clock());
    table.text("where", Tr::translate("Where"), &Idle::Row::name)
        .length("idle_ns", Tr::translate("Idle"), [](const Idle::Row& row) { return row.split.total; });
    addSplit(table, run->idle.sum.unknown > 0);
    table.length("longest_ns", Tr::translate("Longest gap"), &Idle::Row::longest);
    return {table.finish(&Idle::Row::afterLongest), idleCaption(*run, format)};
}

Section gapSection(const RunAnalysisPtr& run, const TimeFormat& format) {
    const Trace* trace = &run->trace();
    const auto& gaps = run->idle.longestGaps;
    const auto nextOf = [](const Gap& gap) { return onlyIf(gap.next != noId<TaskId>, gap.next); };
    const auto nameOfTask = [trace](std::optional<TaskId> task) { return task ? trace->nameOf(*task) : ""; };
    TableBuilder table(run, gaps, trace->clock());
    table
        .text("where", Tr::translate("Where"),
              [trace, devices = run->scope.devices()](const Gap& gap) {
                  return gap.device ? devices[*gap.device].name : trace->lane(*trace->laneOf(gap.next)).name;
              })
        .time("start_ns", Tr::translate("Start"), [trace](const Gap& gap) { return gap.range.start - trace->origin(); })
        .length("length_ns", Tr::translate("Length"), [](const Gap& gap) { return gap.range.length(); });
    addSplit(table, false);
    table.text("next", Tr::translate("Next task"), [=](const Gap& gap) { return nameOfTask(nextOf(gap)); });
    if (!run->overlap.empty())
        table.length("launch_delay_ns", Tr::translate("Launch delay"), &Gap::launchDelay)
            .text("host", Tr::translate("The host was in"), [=](const Gap& gap) { return nameOfTask(gap.hostCall); })
            .share("host_share", Tr::translate("Share"), [trace](const Gap& gap) {
                return gap.hostCall.and_then([&](TaskId call) {
                    return shareOf(trace->task(call).range().clippedTo(gap.range).length(), gap.range.length());
                });
            });
    std::string caption = idleCaption(*run, format);
    if (gaps.size() < run->idle.gapCount)
        caption += Tr::translate(" These are the longest {} of {}.", withThousands(std::ssize(gaps)),
                                 Tr::translatePlural("{} gap", run->idle.gapCount));
    return {table.finish(nextOf), caption, [run](std::size_t row) { return run->idle.longestGaps[row].range; }};
}

Section overlapSection(const RunAnalysisPtr& run, const TimeFormat&) {
    if (run->overlap.empty())
        return {{}, Tr::translate(noDevices)};
    const Ticks origin = run->trace().origin();
    TableBuilder table(run, run->overlap, run->trace().clock());
    table.text("device", Tr::translate("Device"),
               [devices = run->scope.devices()](const Overlap& row) { return devices[row.device].name; });
    if (!run->overlap.back().step.empty())
        table.text("step", Tr::translate("Step"),
                   [](const Overlap& row) { return row.step.empty() ? Tr::translate("all") : row.step; });
    table.length("computing_ns", Tr::translate("Computing"), &Overlap::computing)
        .length("communication_ns", Tr::translate("Communication"), &Overlap::communication)
        .length("exposed_ns", Tr::translate("Exposed"), &Overlap::exposed)
        .length("free_ns", Tr::translate("Free"), &Overlap::free)
        .share("free_share", Tr::translate("Free share"),
               [](const Overlap& row) { return shareOf(row.free, row.window.length()); })
        .time("window_start_ns", Tr::translate("Window from"),
              [origin](const Overlap& row) { return row.window.start - origin; })
        .length("window_ns", Tr::translate("Window"), [](const Overlap& row) { return row.window.length(); });
    return {table.finish(),
            Tr::translate(
                "Computing, exposed communication and free sum to the window, which is {}. They are computed from "
                "the kernels and collectives; copies and waits count as free.",
                run->scope.coversRun() ? Tr::translate("from a device's first kernel or collective to its last")
                                       : run->scope.title()),
            [run](std::size_t row) { return run->overlap[row].window; }};
}

Section collectiveSection(const RunAnalysisPtr& run, const TimeFormat&) {
    if (run->collectives.empty())
        return {{}, Tr::translate("There are no collectives in {}.", run->scope.title())};
    using Cost = CollectiveCost;
    const Trace* trace = &run->trace();
    const auto devices = run->scope.devices();
    TableBuilder table(run, run->collectives, trace->clock());
    table.text("name", Tr::translate("Collective"), [trace](const Cost& cost) { return trace->nameOf(cost.task); })
        .text("device", Tr::translate("Device"), [devices](const Cost& cost) { return devices[cost.device].name; })
        .length("exposed_ns", Tr::translate("Exposed"), &Cost::exposed)
        .length("waiting_ns", Tr::translate("Waiting"), &Cost::waiting)
        .length("transfer_ns", Tr::translate("Transfer"),
                [](const Cost& cost) {
                    return onlyIf(cost.waiting.has_value(), cost.range.length() - cost.waiting.value_or(0));
                })
        .text("late_rank", Tr::translate("Late rank"),
              [devices](const Cost& cost) {
                  return cost.lateDevice && cost.lateBy > 0 ? devices[*cost.lateDevice].name : "";
              })
        .length("late_by_ns", Tr::translate("Late by"),
                [](const Cost& cost) { return onlyIf(cost.lateDevice.has_value(), cost.lateBy); })
        .length("duration_ns", Tr::translate("Duration"), [](const Cost& cost) { return cost.range.length(); })
        .time("start_ns", Tr::translate("Start"),
              [trace](const Cost& cost) { return cost.range.start - trace->origin(); })
        .text("split_by", Tr::translate("Split by"), [](const Cost& cost) { return nameOf(cost.basis); });
    return {table.finish(&Cost::task),
            Tr::translate("Waiting and transfer sum to the duration. {}",
                          devices.size() > 1 ? Tr::translate("The rank with the shortest bar arrived last.")
                                             : Tr::translate("Open all ranks together to see which was late."))};
}

} // namespace npuscope::analysis
