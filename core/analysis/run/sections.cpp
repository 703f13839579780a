#include "core/analysis/run/sections.h"

#include "core/analysis/operator_profile/profile_summary.h"
#include "core/analysis/run/table_builder.h"
#include "core/base/translation.h"

#include <format>

namespace npuscope::analysis {
namespace {

std::string_view laneNameOf(const Trace& trace, TaskId task) {
    return trace.lane(*trace.laneOf(task)).name;
}

std::string_view wordFor(std::optional<Reason> reason) {
    constexpr std::array words{Tr::markForTranslation("its lane"), Tr::markForTranslation("a dependency"),
                               Tr::markForTranslation("a signal"), Tr::markForTranslation("its launch")};
    return reason ? Tr::translate(words[std::to_underlying(*reason)]) : "";
}

std::string pathCaption(const RunAnalysis& run, const TimeFormat& format) {
    const Path& path = run.observed;
    std::string text = Tr::translate(
        "{}: {} compute, {} data wait, {} {} wait and {} front gap make up the span of {}.",
        Tr::translatePlural("{} task", path.tasks), format.exact(path.compute), format.exact(path.dataWait),
        format.exact(path.coreWait), run.cores.empty() ? Tr::translate("lane") : Tr::translate("core"),
        format.exact(path.frontGap), format.exact(run.span()));
    if (!run.scope.devices().empty())
        text += Tr::translate(" It is on the device for {} and on the host for {}, of which {} is untraced.",
                              format.brief(path.deviceTime), format.brief(path.hostTime()),
                              format.brief(path.untracedTime));
    if (!run.hasEdges)
        return text + Tr::translate(" With no edges, the path keeps to one lane.");
    if (path.inferredEdges == 0)
        return text + Tr::translate(" None of it rests on inferred edges.");
    return Tr::translate("{} Its first {} ({}) rests on {}.", text, format.brief(path.restsOnInference),
                         percentOf(path.restsOnInference, run.span()),
                         Tr::translatePlural("{} inferred edge", path.inferredEdges));
}

Table stepTable(const RunAnalysisPtr& run, const Path& path) {
    const Trace* trace = &run->trace();
    TableBuilder table(run, path.steps, trace->clock());
    table.text("name", Tr::translate("Task"), [trace](const PathStep& step) { return trace->text(step.name); })
        .text("lane", Tr::translate("Lane"), [trace](const PathStep& step) { return laneNameOf(*trace, step.task); });
    if (run->scope.document()->parts.size() > 1)
        table.text("part", Tr::translate("Rank"), [scope = &run->scope](const PathStep& step) {
            return scope->document()->parts[scope->partOf(*scope->trace().laneOf(step.task))].name;
        });
    if (run->scope.isTimed())
        table
            .time("start_ns", Tr::translate("Start"),
                  [trace](const PathStep& step) { return step.range.start - trace->origin(); })
            .length("compute_ns", Tr::translate("Compute"), &PathStep::compute);
    if (&path == &run->observed)
        table.length("stall_ns", Tr::translate("Stall before"), &PathStep::stall);
    table.text("follows", Tr::translate("Follows"), [](const PathStep& step) {
        return std::format("{}{}", wordFor(step.reason), step.isInferred ? Tr::translate(" (inferred)") : "");
    });
    return table.finish(&PathStep::task);
}

Section pathSection(const RunAnalysisPtr& run, const TimeFormat& format) {
    return {stepTable(run, run->observed), pathCaption(*run, format)};
}

Section chainSection(const RunAnalysisPtr& run, const TimeFormat& format) {
    const Path& chain = run->longestChain;
    std::string caption =
        Tr::translate("The longest chain of work has {}", Tr::translatePlural("{} task", chain.tasks));
    if (run->scope.isTimed())
        caption += Tr::translate(" and takes {} ({} of the span): the floor with no delays{}",
                                 format.exact(chain.length()), percentOf(chain.length(), run->span()),
                                 run->cores.empty() ? "" : Tr::translate(" and unlimited cores"));
    if (chain.inferredEdges > 0)
        caption += Tr::translate(". It has {}", Tr::translatePlural("{} inferred edge", chain.inferredEdges));
    return {stepTable(run, chain),
            caption + (run->hasEdges ? Tr::translate(".")
                                     : Tr::translate(". No edges are known, so the true floor is higher."))};
}

Section pathNameSection(const RunAnalysisPtr& run, const TimeFormat& format) {
    const Trace* trace = &run->trace();
    return {.table = TableBuilder(run, run->observed.names, trace->clock())
                         .text("name", Tr::translate("Name"),
                               [trace](const Path::Name& row) { return trace->text(row.name); })
                         .count("tasks", Tr::translate("Tasks"), &Path::Name::tasks)
                         .length("time_ns", Tr::translate("On the path"), &Path::Name::time)
                         .share("share", Tr::translate("Of the span"),
                                [span = run->span()](const Path::Name& row) { return shareOf(row.time, span); })
                         .finish(&Path::Name::longest),
            .caption = pathCaption(*run, format)};
}

Section slackSection(const RunAnalysisPtr& run, const TimeFormat&) {
    struct Rows {
        RunAnalysisPtr run;
        PodVector<TaskId> tasks;
    };
    const auto rows = std::make_shared<Rows>(run);
    rows->tasks.reserve(run->slack.size());
    for (const bool isCritical : {true, false})
        for (std::size_t task = 0; task < run->slack.size(); ++task)
            if (run->slack[task] != noSlack && (run->slack[task] == 0) == isCritical)
                rows->tasks.push_back(idAt<TaskId>(task));
    const Trace* trace = &run->trace();
    return {TableBuilder(rows, rows->tasks, trace->clock())
                .text("name", Tr::translate("Task"), [trace](TaskId task) { return trace->nameOf(task); })
                .text("lane", Tr::translate("Lane"), [trace](TaskId task) { return laneNameOf(*trace, task); })
                .time("start_ns", Tr::translate("Start"),
                      [trace](TaskId task) { return trace->task(task).start - trace->origin(); })
                .length("duration_ns", Tr::translate("Duration"),
                        [trace](TaskId task) { return trace->task(task).duration(); })
                .length("slack_ns", Tr::translate("Slack"),
                        [slack = run->slack.data()](TaskId task) { return slack[indexOf(task)]; })
                .finish([](TaskId task) { return task; }),
            Tr::translate(
                "How much later each task could end without lengthening the run. Those with no slack come first.")};
}

std::string flagsOf(const KernelGroup& group) {
    std::string text;
    for (const KernelFlag flag : allKernelFlags)
        if (group.flagged[std::to_underlying(flag)] > 0)
            text.append(text.empty() ? "" : ", ").append(nameOf(flag));
    return text;
}

Section kernelSection(const RunAnalysisPtr& run, KernelGrouping grouping) {
    const auto& groups = run->kernelsBy(grouping);
    if (groups.empty() && grouping != KernelGrouping::Name)
        return {{},
                Tr::translate("This input has no operator {}. A capture's kernel_details.csv or op_summary has them.",
                              grouping == KernelGrouping::Type ? Tr::translate("types") : Tr::translate("shapes"))};
    Ticks total = 0;
    std::uint64_t count = 0;
    for (const KernelGroup& group : groups) {
        total = addSaturated(total, group.total);
        count += group.count;
    }
    TableBuilder table(run, groups, run->trace().clock());
    if (grouping == KernelGrouping::Name)
        table.text("name", Tr::translate("Name"), &KernelGroup::name);
    else
        table.text("type", Tr::translate("Type"), &KernelGroup::type);
    if (grouping == KernelGrouping::Shape)
        table.text("shape", Tr::translate("Input shapes"), &KernelGroup::shape);
    table.count("count", Tr::translate("Count"), &KernelGroup::count)
        .length("total_ns", Tr::translate("Total"), &KernelGroup::total)
        .share("share", Tr::translate("Share"),
               [total](const KernelGroup& group) { return shareOf(group.total, total); })
        .length("p50_ns", "p50", &KernelGroup::p50)
        .length("p95_ns", "p95", &KernelGroup::p95);
    std::string caption =
        Tr::translate("{}, without copies, waits and host calls.",
                      Tr::translatePlural("{} kernel or collective", count, "{} kernels and collectives"));
    if (run->scope.devices().empty())
        caption = Tr::translatePlural("{} task", count) +
                  (run->scope.hasDeviceWork() ? Tr::translate(".") : Tr::translate(", nested ones too."));
    if (std::ranges::any_of(groups, [](const KernelGroup& group) { return !group.busiestPipe.empty(); }))
        table.text("busiest_pipe", Tr::translate("Busiest pipe"), &KernelGroup::busiestPipe)
            .share("pipe_share", Tr::translate("Its share"),
                   [](const KernelGroup& group) { return onlyIf(!group.busiestPipe.empty(), group.pipeShare); });
    if (std::ranges::any_of(groups, [](const KernelGroup& group) { return group.bound.has_value(); })) {
        table.length("bound_ns", Tr::translate("Lower bound"), &KernelGroup::bound);
        caption += Tr::translate(" The lower bound is modelled from the shapes, at the chip's peak rates.");
        caption += " " + run->kernelIndex->boundChipDescription();
    }
    table.text("flags", Tr::translate("Flags"), flagsOf);
    return {table.finish(&KernelGroup::longest), caption, {}, [run, grouping](std::size_t row) {
                return run->kernelIndex->tasksOf(run->kernelsBy(grouping)[row], grouping);
            }};
}

template <KernelGrouping Grouping>
Section kernelsBy(const RunAnalysisPtr& run, const TimeFormat&) {
    return kernelSection(run, Grouping);
}

Section gainSection(const RunAnalysisPtr& run, const TimeFormat& format) {
    const Trace* trace = &run->trace();
    TableBuilder table(run, run->gains, trace->clock());
    table.text("name", Tr::translate("Kernel"), [trace](const PredictedSaving& gain) { return trace->text(gain.name); })
        .length("total_ns", Tr::translate("Total"), &PredictedSaving::total)
        .length("predicted_saving_ns", Tr::translate("Predicted saving"), &PredictedSaving::saving)
        .share("share", Tr::translate("Of the span"), [span = run->span()](const PredictedSaving& gain) {
            return gain.saving ? shareOf(*gain.saving, span) : std::nullopt;
        });
    std::string caption =
        Tr::translate("Predictions: what making each kernel 10% faster would save. With no scheduling "
                      "delay, {} would become {}.",
                      format.brief(run->span()), format.brief(run->spanWithoutDelay));
    if (!run->hasEdges)
        caption += Tr::translate(" No edges are known, so each lane is replayed alone.");
    if (std::ranges::any_of(run->gains, [](const PredictedSaving& gain) { return !gain.saving; })) {
        table.length("at_most_ns", Tr::translate("At most"), &PredictedSaving::atMost);
        caption += Tr::translate(" In a run this large, only the most promising kernels are replayed.");
    }
    return {table.finish(&PredictedSaving::longest), caption};
}

} // namespace

std::span<const SectionKind> sectionKinds() {
    static constexpr std::array kinds{
        SectionKind{"cores", Tr::markForTranslation("Cores"), Topic::Cores, coreSection},
        SectionKind{"ready", Tr::markForTranslation("Ready Tasks"), Topic::Cores, readySection, false},
        SectionKind{"gaps", Tr::markForTranslation("Longest Gaps"), Topic::Idle, gapSection},
        SectionKind{"idle", Tr::markForTranslation("Idle Time by Lane"), Topic::Idle, idleSection, false},
        SectionKind{"path-names", Tr::markForTranslation("Critical Path by Name"), Topic::CriticalPath,
                    pathNameSection},
        SectionKind{"path", Tr::markForTranslation("Observed Path"), Topic::CriticalPath, pathSection, false},
        SectionKind{"static-path", Tr::markForTranslation("Static Path"), Topic::CriticalPath, chainSection, false},
        SectionKind{"slack", Tr::markForTranslation("Slack"), Topic::CriticalPath, slackSection, false},
        SectionKind{"overlap", Tr::markForTranslation("Overlap"), Topic::Overlap, overlapSection},
        SectionKind{"collectives", Tr::markForTranslation("Collectives"), Topic::Overlap, collectiveSection},
        SectionKind{"kernels", Tr::markForTranslation("Kernels by Name"), Topic::Kernels,
                    kernelsBy<KernelGrouping::Name>},
        SectionKind{"kernel-types", Tr::markForTranslation("Kernels by Type"), Topic::Kernels,
                    kernelsBy<KernelGrouping::Type>, false},
        SectionKind{"kernel-shapes", Tr::markForTranslation("Kernels by Shape"), Topic::Kernels,
                    kernelsBy<KernelGrouping::Shape>, false},
        SectionKind{"gains", Tr::markForTranslation("Gain from 10% Faster"), Topic::WhatIf, gainSection},
    };
    return kinds;
}

Section makeSection(const SectionKind& kind, const RunAnalysisPtr& run, const TimeFormat& format) {
    if (run->scope.isEmpty())
        return {{}, Tr::translate("There are no tasks in {}.", run->scope.title())};
    if (!run->scope.isTimed() && kind.make != chainSection)
        return {{}, Tr::translate("This input has an order and no times.")};
    if (isOperatorProfile(*run->scope.document()) && kind.topic != Topic::Kernels)
        return {{}, Tr::translate("An operator profile has durations and no start times.")};
    if (run->scope.isTimed() && !run->scope.hasStartTimes() && kind.topic != Topic::Kernels)
        return {{},
                Tr::translate("The start times have lost their digits, so only the durations of kernels are known.")};
    return kind.make(run, format);
}

Table adviceTable(const RunAnalysisPtr& run, const TimeFormat& format) {
    const auto summary = std::make_shared<const Summary>(summariseRun(run, format));
    return TableBuilder(summary, summary->advice, run->trace().clock())
        .text("title", Tr::translate("Finding"), &Advice::title)
        .length("at_stake_ns", Tr::translate("At stake"), &Advice::impact)
        .text("text", Tr::translate("Evidence"), &Advice::text)
        .finish(&Advice::task);
}

} // namespace npuscope::analysis
