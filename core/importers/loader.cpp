#include "core/importers/loader.h"

#include "core/base/translation.h"
#include "core/cost_model/chip_model_file.h"
#include "core/importers/common/lost_tasks.h"
#include "core/importers/common/rank_coverage.h"
#include "core/importers/common/task_semantics.h"
#include "core/importers/ge/graph_load.h"
#include "core/importers/load_plan.h"
#include "core/importers/msprof/chip_detection.h"
#include "core/importers/msprof/table_join.h"
#include "core/importers/part_clocks.h"
#include "core/importers/pypto/pypto_importers.h"
#include "core/importers/sync/capture_rounds.h"
#include "core/importers/sync/cuda_edges.h"
#include "core/importers/sync/event_edges.h"
#include "core/kernel/kernel_trace.h"
#include "core/model/limits.h"
#include "core/model/trace_metadata.h"

namespace npuscope {
namespace {

/// Reads the plan's timelines into one builder, and joins them by their synchronisation.
class PartReader {
public:
    PartReader(const LoadPlan& plan, ImportContext& import)
        : m_plan(plan), m_import(import), m_builder(import.builder) {}

    Result<> read(const LoadPlan::Timeline& timeline) {
        const Candidate& chosen = timeline.chosen;
        if (m_plan.timelines.size() > 1) {
            if (chosen.priority == SourcePriority::Standalone)
                return chosen.file.makeError({Tr::translate(
                    "the file has no measured start times, so it cannot share a timeline; open it alone")});
            m_import.parentGroup = m_builder.addGroup({.name = timeline.part.name, .sortKey = std::ssize(m_parts)});
        }
        const BuilderMark mark = m_builder.mark();
        const std::size_t firstDevice = m_builder.metadata().devices.size();
        m_import.continuations = chosen.continuations;
        m_builder.clock = {};
        const auto readFile = chosen.importer->read ? chosen.importer->read : pypto::readAlone;
        RETURN_IF_FAILED(m_import.readSource(chosen.file, chosen.importer->format, [&](Diagnostics& diagnostics) {
            return readFile(chosen.file, m_import, diagnostics).transform([&] { linkWithin(mark, diagnostics); });
        }));
        m_parts.push_back({timeline.part.name, m_builder.lanesSince(mark), timeline.part.rank});
        m_clocks.push_back(m_builder.clock);
        RETURN_IF_FAILED(joinTables(timeline, mark));
        Diagnostics diagnostics;
        const auto part = static_cast<std::uint32_t>(m_parts.size() - 1);
        repairZeroTimestamps(m_builder, m_parts.back().lanes, diagnostics);
        interpretTasks(m_builder, mark, part, diagnostics);
        msprof::completeDevices(chosen.file, mark, firstDevice, part, m_import);
        m_import.diagnostics.merge(diagnostics, chosen.file.displayName());
        return {};
    }

    /// Fills in the document's parts, all but their groups.
    Result<> joinParts(Document& document) {
        const auto hasClockBuiltIn = unifyClocks(m_parts, m_clocks, m_import);
        RETURN_IF_FAILED(hasClockBuiltIn);
        document.hasClockBuiltIn = *hasClockBuiltIn;

        m_builder.indexAttachments();
        reportRanksWithoutDevice(m_parts, m_builder, m_import.diagnostics);

        const std::vector<std::uint32_t> rounds = findCaptureRounds(m_parts, m_builder);
        std::vector<std::vector<Notify>> notifiesByRound(std::ranges::max(rounds) + 1);
        for (const std::uint32_t part : m_partsToLink)
            notifiesByRound[rounds[part]].append_range(findNotifies(m_parts[part].lanes, part, m_builder));
        std::vector<NotifyChannel> channels;
        for (std::vector<Notify>& notifies : notifiesByRound)
            channels.append_range(groupNotifies(std::move(notifies)) | std::views::as_rvalue);
        std::vector<CollectiveTask> collectives = findCollectiveTasks(
            m_builder, m_parts | std::views::transform(&PartLanes::lanes) | std::ranges::to<std::vector>());
        separateFamilies(collectives, rounds);
        std::vector<Alignment> alignments = alignParts(m_parts, channels, collectives, m_builder);
        applyAlignments(m_parts, alignments, m_builder);
        const auto toPartClock = [](const Alignment& each) { return PartClock{each.shift, each.domain}; };
        m_builder.metadata().collectives = matchCollectives(
            std::move(collectives), alignments | std::views::transform(toPartClock) | std::ranges::to<std::vector>(),
            m_builder.clock);
        linkNotifies(channels, alignments | std::views::transform(&Alignment::shift) | std::ranges::to<std::vector>(),
                     m_builder, m_import.diagnostics);
        for (const auto& [timeline, alignment] : std::views::zip(m_plan.timelines, alignments)) {
            Part& part = document.parts.emplace_back(timeline.part);
            part.shift = part.automaticShift = alignment.shift;
            part.automaticAlignment = alignment.method;
            part.automaticClockDomain = alignment.domain;
        }
        return {};
    }

private:
    /// A file that has sync edges of its own, as one that npuscope exported does, gets no more.
    void linkWithin(const BuilderMark& mark, Diagnostics& diagnostics) {
        if (std::ranges::contains(std::span(m_builder.edges()).subspan(mark.edges), EdgeKind::Sync, &RecordEdge::kind))
            return;
        linkEvents(mark, m_builder, diagnostics);
        linkCudaSyncs(mark, m_builder, diagnostics);
        m_partsToLink.push_back(static_cast<std::uint32_t>(m_parts.size()));
    }

    /// Joins the first table that fits. One that merely lies beside the timeline cannot fail the load.
    Result<> joinTables(const LoadPlan::Timeline& timeline, const BuilderMark& mark) {
        std::vector<Candidate> tables = m_plan.namedTables;
        std::ranges::stable_partition(tables, &Candidate::describesKernels);
        tables.append_range(timeline.tables);
        msprof::TableJoin join(mark, m_import);
        Diagnostics misfits;
        for (const Candidate& table : tables) {
            if (!join.hasTasks() || hasRead(table.file))
                continue;
            const auto joined = join.tryTable(table.file, table.importer->format);
            if (!joined && (table.isNamedByUser || joined.error().cancelled))
                return std::unexpected(joined.error());
            if (!joined)
                m_import.diagnostics.add({Severity::Warning,
                                          Tr::translate("it was not joined in full: ") + joined.error().message, 1,
                                          table.file.displayName(), joined.error().position});
            else if (*joined)
                return {};
            else
                misfits.add({Severity::Notice,
                             Tr::translate("its rows fit no task of the timeline, so it was not joined"), 1,
                             table.file.displayName()});
        }
        m_import.diagnostics.merge(misfits);
        return {};
    }

    bool hasRead(const InputFile& file) const {
        return std::ranges::contains(m_import.sources, file.displayName(), &Source::name);
    }

    const LoadPlan& m_plan;
    ImportContext& m_import;
    TraceBuilder& m_builder;
    std::vector<PartLanes> m_parts;
    std::vector<Clock> m_clocks;
    std::vector<std::uint32_t> m_partsToLink;
};

/// By the index of the timeline in its plan.
using ReadErrors = std::map<std::size_t, Error>;

/// Where one of a directory's timelines cannot be read, it tries the rest, and then fails with all in `readErrors`.
Result<> readTimelines(const LoadPlan& plan, ImportContext& import, Document& document, const JobContext& job,
                       ReadErrors& readErrors) {
    if (plan.timelines.empty())
        return {};
    PartReader reader(plan, import);
    for (const auto& [index, timeline] : std::views::enumerate(plan.timelines)) {
        import.job = stepOf(job, index, plan.timelines.size());
        Result<> outcome = reader.read(timeline);
        if (outcome)
            continue;
        if (outcome.error().cancelled || timeline.chosen.isNamedByUser || !import.builder.checkLimits()) {
            readErrors.clear();
            return outcome;
        }
        readErrors.emplace(index, outcome.error());
    }
    if (!readErrors.empty())
        return std::unexpected(readErrors.begin()->second);
    return job.isCancelled() ? cancelled() : reader.joinParts(document);
}

void removeUnreadableTimelines(LoadPlan& plan, const ReadErrors& readErrors) {
    for (const auto& [index, error] : readErrors) {
        const Part& part = plan.timelines[index].part;
        reportLostTimeline(part.name, error, plan.diagnostics);
        if (part.rank)
            plan.unreadableRanks.insert(*part.rank);
    }
    for (const std::size_t index : readErrors | std::views::keys | std::views::reverse)
        plan.timelines.erase(plan.timelines.begin() + static_cast<std::ptrdiff_t>(index));
}

/// One that merely lies in a folder cannot fail the load, unless there is nothing else.
Result<> readReports(const LoadPlan& plan, ImportContext& import) {
    for (const Candidate& report : plan.reports) {
        const Result<> outcome = import.readSource(report.file, report.importer->format, [&](Diagnostics& diagnostics) {
            return report.importer->read(report.file, import, diagnostics);
        });
        if (outcome)
            continue;
        if (report.isNamedByUser || outcome.error().cancelled ||
            (import.sources.size() == 1 && plan.reports.size() == 1))
            return outcome;
        import.diagnostics.add({Severity::Warning, Tr::translate("it was passed over: ") + outcome.error().message, 1,
                                report.file.displayName(), outcome.error().position,
                                plan.timelines.empty() ? Impact::DataLoss : Impact::None});
    }
    return {};
}

void warnOfUnusedCompanions(const LoadPlan& plan, ImportContext& import) {
    const auto warnUnlessRead = [&](const InputFile& file, const char* message) {
        if (!std::ranges::contains(import.sources, file.displayName(), &Source::name))
            import.diagnostics.add({Severity::Warning, message, 1, file.displayName()});
    };
    for (const InputFile& companion : plan.companions)
        warnUnlessRead(companion, Tr::translate("it describes none of the open timelines, and was not used"));
    for (const Candidate& table : plan.namedTables)
        warnUnlessRead(table.file,
                       Tr::translate("it was not used: a timeline takes one table, whose rows must fit its tasks"));
}

void findPartGroups(Document& document) {
    if (document.parts.size() < 2)
        return;
    for (const auto& [index, group] : std::views::enumerate(document.trace->groups()))
        if (const auto part = std::ranges::find(document.parts, group.name, &Part::name);
            !group.parent && part != document.parts.end())
            part->group = idAt<GroupId>(index);
}

Result<> applySettings(Document& document, const std::shared_ptr<const Kernel>& kernel) {
    const Settings& settings = document.settings;
    const std::string& firstSource = document.sources.front().name;
    Diagnostics own;
    auto chip = chooseChip(settings.modelFile, settings.chip, own);
    RETURN_IF_FAILED(chip);
    document.chip = std::move(*chip);

    if (kernel) {
        auto priced = priceKernel(kernel, document.chip, settings.l2HitRatio, settings.kernelParameters, own);
        if (!priced)
            return fail(priced.error().message, firstSource, priced.error().position);
        document.kernel = std::make_shared<KernelEstimate>(std::move(*priced));
        document.trace = std::make_shared<Trace>(scheduleKernel(*document.kernel, own));
        if (document.trace->lanes().size() > limits::lanes)
            return fail(
                Tr::translate("it has more than the limit of {}", Tr::translatePlural("{} lane", limits::lanes)),
                firstSource);
        document.sourceClock = document.trace->clock();
        for (Part& part : document.parts)
            part.shift = 0;
    }
    Clock clock = document.sourceClock;
    if (clock.source == RateSource::Assumed && settings.clockHertz)
        clock = {clock.kind, *settings.clockHertz, RateSource::User};
    else if (clock.source == RateSource::Assumed)
        own.reportAssumption(
            Tr::translate("the file does not state its clock; {} is assumed, as for {}", formatFrequency(clock.hertz),
                          clock.kind == TimeKind::Simulated ? Tr::translate("the simulator")
                                                            : Tr::translate("a device's system counter")));
    else if (settings.clockHertz && !document.hasClockBuiltIn)
        own.notice(Tr::translate("the clock setting is not used, since this input has a known unit of time"));
    if (clock != document.trace->clock())
        document.trace = std::make_shared<Trace>(document.trace->withClock(clock));
    RETURN_IF_FAILED(applyOffsets(document, own));

    if (document.trace->focus() != document.trace->span())
        own.reportDataLoss(Tr::translate(
            "a few timestamps lie far from all the others; the first view and utilisation leave them out"));
    document.diagnostics = document.readDiagnostics;
    document.diagnostics.merge(own, document.parts.size() > 1 ? std::string() : firstSource);
    return {};
}

/// An offset may also name a rank by its file, as workspaces do that were saved before the file's rank was read.
void resolveOffsetNames(Document& document) {
    auto& offsets = document.settings.offsetsNs;
    for (const Part& part : document.parts)
        if (offsets.contains(part.chosenFile) && !std::ranges::contains(document.parts, part.chosenFile, &Part::name))
            offsets.try_emplace(part.name, offsets.extract(part.chosenFile).mapped());
}

Result<Document> readPlan(const LoadPlan& plan, const LoadRequest& request, const JobContext& job,
                          ReadErrors& readErrors) {
    ImportContext import{request.settings, job, request.jsonOptions, plan.companions};
    import.diagnostics = plan.diagnostics;
    Document document{.paths = request.paths, .settings = request.settings};
    document.missingRanks = reportMissingRanks(plan, import.diagnostics);
    RETURN_IF_FAILED(readTimelines(plan, import, document, job, readErrors));
    import.job = plan.timelines.empty() ? job : JobContext{job.stop};
    RETURN_IF_FAILED(ge::loadGraphs(plan.graphs, !plan.timelines.empty(), import));
    RETURN_IF_FAILED(readReports(plan, import));
    warnOfUnusedCompanions(plan, import);

    document.sources = std::move(import.sources);
    document.coreEntrySizes = std::move(import.coreEntrySizes);
    document.annexes = std::move(import.annexes);
    document.runs = std::move(import.runs);
    document.variants = std::move(import.variants);
    document.readDiagnostics = std::move(import.diagnostics);
    document.trace = std::make_shared<Trace>(std::move(import.builder).finish());
    document.sourceClock = document.trace->clock();
    findPartGroups(document);
    resolveOffsetNames(document);
    RETURN_IF_FAILED(applySettings(document, import.kernel));
    return document;
}

Result<Document> load(const LoadRequest& request, const JobContext& job) {
    // Only an archive takes long to plan, and then about a third of the whole.
    double planned = 0;
    const JobContext planning{job.stop, [&](double share) { job.report(planned = std::max(planned, share / 3)); }};
    auto plan = planLoad(request.paths, request.settings, planning);
    RETURN_IF_FAILED(plan);
    // A table that is joined reports from zero again, and progress must not go back.
    double done = 0;
    const JobContext reading{job.stop, [&](double share) {
                                 done = std::max(done, share);
                                 job.report(planned + (1 - planned) * done);
                             }};

    ReadErrors readErrors;
    auto document = readPlan(*plan, request, reading, readErrors);
    if (readErrors.empty() || readErrors.size() == plan->timelines.size())
        return document;
    // A failed read leaves some of its tasks in the builder, so the other timelines are read again without it.
    removeUnreadableTimelines(*plan, readErrors);
    readErrors.clear();
    return readPlan(*plan, request, reading, readErrors);
}

} // namespace

Result<Document> loadDocument(const LoadRequest& request, const JobContext& job) {
    try {
        return load(request, job);
    } catch (const std::bad_alloc&) {
        return fail(Tr::translate("there is not enough memory to open it"), request.paths.front().string());
    } catch (const std::exception& error) {
        return fail(Tr::translate("an internal error stopped the load: {}", error.what()),
                    request.paths.front().string());
    }
}

Result<Document> withSettings(const Document& document, const Settings& settings) {
    if (document.hasClockBuiltIn && settings.clockHertz != document.settings.clockHertz)
        return loadDocument({document.paths, settings});
    Document derived = document;
    derived.settings = settings;
    RETURN_IF_FAILED(applySettings(derived, document.kernel ? document.kernel->kernel : nullptr));
    return derived;
}

} // namespace npuscope
