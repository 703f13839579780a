#include "core/importers/candidate.h"

#include "core/base/text.h"
#include "core/base/translation.h"
#include "core/importers/chrome/chrome_importer.h"
#include "core/importers/instructions/board_importer.h"
#include "core/importers/instructions/simulator_importer.h"
#include "core/importers/msprof/capture_layout.h"
#include "core/importers/msprof/database_importer.h"
#include "core/importers/msprof/task_table.h"

namespace npuscope {
namespace {

SourcePriority getTracePriority(const std::string& name, const std::filesystem::path& folder) {
    for (const std::string_view side : {"step_trace", "msprof_tx", "task_time"})
        if (name.starts_with(side))
            return SourcePriority::SideTimeline;
    if (name.starts_with("trace_view") || folder.filename() == "ASCEND_PROFILER_OUTPUT")
        return SourcePriority::TorchTimeline;
    return name.starts_with("msprof") ? SourcePriority::MsprofTimeline : SourcePriority::OtherTrace;
}

/// An export that is run again adds a second set of pieces, so a set ends where a number comes again.
void mergeSlices(std::vector<Candidate>& candidates) {
    const auto pieces = std::ranges::stable_partition(candidates, [](const Candidate& file) { return !file.slice; });
    std::ranges::sort(pieces, {},
                      [](const Candidate& piece) { return std::tie(piece.folder, piece.exportTime, piece.slice); });
    std::vector<std::map<std::int64_t, Candidate>> sets;
    for (const Candidate& piece : pieces) {
        if (sets.empty() || sets.back().contains(*piece.slice) || sets.back().begin()->second.folder != piece.folder)
            sets.emplace_back();
        sets.back().emplace(*piece.slice, piece);
    }
    candidates.erase(pieces.begin(), pieces.end());
    for (const auto& set : sets) {
        Candidate& whole = candidates.emplace_back(set.begin()->second);
        for (const Candidate& piece : set | std::views::values | std::views::drop(1))
            whole.continuations.push_back(piece.file);
        if (set.size() == 1 || set.rbegin()->first >= std::ssize(set))
            whole.lacksSlices = true;
    }
}

/// Makes the candidates that `isOfRun` accepts continuations of the first of them.
void mergeIntoOneRun(std::vector<Candidate>& candidates, bool (*isOfRun)(const Candidate&)) {
    const auto files = std::ranges::stable_partition(candidates, std::not_fn(isOfRun));
    if (files.empty())
        return;
    std::ranges::sort(files, {}, [](const Candidate& file) { return std::tie(file.importer, file.name); });
    files.front().continuations.append_range(files | std::views::drop(1) | std::views::transform(&Candidate::file));
    candidates.erase(std::next(files.begin()), files.end());
}

/// Raw records further down are of something else, such as a simulation of the run.
std::ptrdiff_t depthOf(const Candidate& candidate) {
    return candidate.priority == SourcePriority::RawRecords ? std::ranges::distance(candidate.folder) : 0;
}

std::string_view meritOf(const Candidate& candidate) {
    switch (candidate.priority) {
    case SourcePriority::RawRecords:
        return Tr::translate("it holds the raw records, which come before files made from them");
    case SourcePriority::TorchTimeline: return Tr::translate("torch_npu's timeline has Python, CANN and the device");
    case SourcePriority::TorchDatabase: return Tr::translate("torch_npu's database has Python, CANN and the device");
    case SourcePriority::MsprofTimeline: return Tr::translate("msprof's timeline has CANN and the device");
    case SourcePriority::OtherTrace: return Tr::translate("a trace shows more than the other files");
    case SourcePriority::MsprofDatabase:
        return Tr::translate("msprof's database has CANN and the device, and there is no full JSON timeline");
    case SourcePriority::Table:
        return candidate.describesKernels()
                   ? Tr::translate("there is no full timeline or database, and this table has the kernels")
                   : Tr::translate("there is no full timeline or database, and this table has every device task");
    case SourcePriority::SideTimeline:
    case SourcePriority::Standalone:
    case SourcePriority::Graph:
    case SourcePriority::Report: return Tr::translate("nothing else here is a timeline");
    case SourcePriority::Companion:
        return Tr::translate("there is no timeline, so these dependencies are shown as a graph");
    }
    std::unreachable();
}

/// Of two files of one standing.
std::string_view leadOver(const Candidate& best, const Candidate& next) {
    if (depthOf(best) != depthOf(next))
        return Tr::translate("it holds the raw records nearest the top of the folder");
    if (best.importer != next.importer)
        return meritOf(best);
    return best.exportTime == next.exportTime ? Tr::translate("it is the largest of its kind here")
                                              : Tr::translate("it is the newest export here");
}

} // namespace

std::optional<Candidate> Candidate::of(const InputFile& file, const Importer* importer, std::string name) {
    const std::string fileName = file.fileName();
    Candidate candidate{.file = file,
                        .importer = importer,
                        .name = std::move(name),
                        .folder = absoluteOf(file.location()).parent_path(),
                        .priority = importer->priority,
                        .rank = msprof::rankInName(fileName),
                        .iteration = msprof::parseIteration(fileName),
                        .exportTime = msprof::exportTimeInName(fileName),
                        .size = file.size()};
    if (!importer->read && importer->priority != SourcePriority::Graph) {
        candidate.priority = SourcePriority::Companion;
    } else if (importer->format == chromeFormat) {
        candidate.priority = getTracePriority(fileName, candidate.folder);
        candidate.slice = msprof::sliceInName(fileName);
        candidate.setStatedInfo(readLeadingRankInfo(file));
    } else if (importer->format == msprof::databaseFormat) {
        const auto traits = msprof::inspectDatabase(file);
        if (!traits)
            return std::nullopt;
        candidate.priority = traits->hasPython ? SourcePriority::TorchDatabase : SourcePriority::MsprofDatabase;
        candidate.setStatedInfo(traits->rankInfo);
    } else if (msprof::tableKindOf(importer->format)) {
        candidate.priority = SourcePriority::Table;
    } else if (instructions::isBoardProfileFile(file, *importer)) {
        candidate.priority = SourcePriority::Standalone;
    } else if (instructions::isSimulatorFormat(importer->format) &&
               !instructions::coreInName(candidate.folder.filename()).empty()) {
        candidate.folder = candidate.folder.parent_path();
    }
    return candidate;
}

void Candidate::setStatedInfo(RankInfo info) {
    stated = std::move(info);
    rank = stated.rank ? stated.rank : rank;
}

bool Candidate::describesKernels() const {
    const auto* kind = msprof::tableKindOf(importer->format);
    return kind && kind->describesKernels;
}

void rankCandidates(std::vector<Candidate>& candidates) {
    mergeSlices(candidates);
    // The simulator writes a directory for each core, and msprof op one for each launch.
    mergeIntoOneRun(candidates,
                    [](const Candidate& file) { return instructions::isSimulatorFormat(file.importer->format); });
    mergeIntoOneRun(candidates,
                    [](const Candidate& file) { return instructions::isBoardProfileFile(file.file, *file.importer); });
    std::ranges::sort(candidates, [](const Candidate& left, const Candidate& right) {
        if (left.priority == right.priority && depthOf(left) != depthOf(right))
            return depthOf(left) < depthOf(right);
        return std::tie(left.priority, left.importer, right.exportTime, right.size, left.name) <
               std::tie(right.priority, right.importer, left.exportTime, left.size, right.name);
    });
}

std::string reasonForFirst(std::span<const Candidate> candidates) {
    const Candidate& best = candidates.front();
    if (!best.slice && !best.continuations.empty())
        return Tr::translate("it is the first of the {} of one simulation or operator profile",
                             Tr::translatePlural("{} file", best.continuations.size() + 1));
    std::string reason(meritOf(best));
    if (candidates.size() == 1 && best.priority != SourcePriority::Companion)
        reason = best.isNamedByUser ? Tr::translate("it was opened by name")
                                    : Tr::translate("it is the only timeline of its folder");
    else if (candidates.size() > 1 && candidates[1].priority == best.priority)
        reason = leadOver(best, candidates[1]);
    if (!best.continuations.empty())
        reason += Tr::translate("; it is the first of the {} of a split export",
                                Tr::translatePlural("{} piece", best.continuations.size() + 1));
    return reason;
}

std::filesystem::path absoluteOf(const std::filesystem::path& path) {
    std::error_code error;
    const std::filesystem::path normal = std::filesystem::absolute(path, error).lexically_normal();
    return normal.has_filename() ? normal : normal.parent_path();
}

} // namespace npuscope
