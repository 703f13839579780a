#include "core/importers/common/rank_coverage.h"

#include "core/base/text.h"
#include "core/base/translation.h"
#include "core/importers/msprof/capture_layout.h"
#include "core/model/limitations.h"

#include <format>

namespace npuscope {
namespace {

namespace fs = std::filesystem;

/// The files of two ranks often differ only in their numbers.
std::string removeDigits(std::string text) {
    std::erase_if(text, isDigit);
    return text;
}

class TimelineAudit {
public:
    TimelineAudit(const Discovery& found, LoadPlan& plan) : m_found(found), m_plan(plan) {
        for (const LoadPlan::Timeline& timeline : plan.timelines) {
            m_byDirectory.emplace(timeline.directory, &timeline);
            if (timeline.part.rank)
                m_byRank.emplace(*timeline.part.rank, &timeline);
            if (timeline.part.rank || timeline.isCapture)
                m_pathPatterns.insert(removeDigits(absoluteOf(timeline.chosen.file.location())));
            for (fs::path parent = timeline.chosen.folder; parent.has_filename(); parent = parent.parent_path())
                m_accountedDirectories.insert(parent);
        }
    }

    void checkFile(const UnusedFile& unused) {
        const InputFile& file = unused.file;
        const fs::path path = absoluteOf(file.location());
        if (!msprof::hasTimelineName(file.fileName()) && !m_pathPatterns.contains(removeDigits(path))) {
            if (!unused.error.empty())
                warnOfSkippedFile(file, unused.error);
            return;
        }
        std::string error = unused.error;
        if (error.empty())
            error =
                file.size() == 0 ? Tr::translate("the file is empty") : Tr::translate("the file is in no known format");

        const auto capture = msprof::captureOf(path.parent_path(), m_found.folders);
        const fs::path directory = capture.value_or(path.parent_path());
        const auto rank = findRank(file, directory);
        const LoadPlan::Timeline* substitute = findSubstitute(directory, capture.has_value(), rank);
        // A table has the kernels only, so it does not replace a timeline or database.
        const bool isTable = file.fileName().contains(".csv");
        if (substitute &&
            (isTable || substitute->chosen.priority < SourcePriority::Table || substitute->isChosenByUser))
            return warnOfSkippedFile(file, error);
        m_accountedDirectories.insert(directory);
        if (rank && !substitute)
            return reportLostRank(*rank, {error, file.displayName()});
        m_plan.diagnostics.add({.severity = Severity::Warning,
                                .message = Tr::translate("a timeline cannot be read: {}", error),
                                .file = file.displayName(),
                                .impact = Impact::DataLoss});
    }

    /// `error` says why the capture has no timeline.
    void checkCapture(const fs::path& directory, const std::string& error) {
        if (!m_accountedDirectories.insert(absoluteOf(directory)).second)
            return;
        const auto rank = readSidecarRankInfo(filesIn(directory)).rank.or_else([&] {
            return msprof::rankInName(directory.filename());
        });
        if (rank && !m_byRank.contains(*rank))
            return reportLostRank(*rank, {error, directory.string()});
        // Another capture of a rank that is read loses no rank.
        m_plan.diagnostics.add(
            {Severity::Warning, error, 1, directory.string(), {}, rank ? Impact::None : Impact::DataLoss});
    }

private:
    static std::optional<std::int64_t> findRank(const InputFile& file, const fs::path& directory) {
        return readLeadingRankInfo(file)
            .rank.or_else([&] { return msprof::rankInName(file.fileName()); })
            .or_else([&] { return msprof::readCaptureRankInfo(file, directory).rank; })
            .or_else([&] { return msprof::rankInName(directory.filename()); });
    }

    /// The timeline that is read for the same run, or null.
    const LoadPlan::Timeline* findSubstitute(const fs::path& directory, bool isCapture,
                                             std::optional<std::int64_t> rank) const {
        if (const auto sameRank = rank ? m_byRank.find(*rank) : m_byRank.end(); sameRank != m_byRank.end())
            return sameRank->second;
        const auto sameDirectory = m_byDirectory.find(directory);
        if (sameDirectory == m_byDirectory.end())
            return nullptr;
        // A directory that is no capture may hold many ranks side by side.
        return isCapture || (!rank && !sameDirectory->second->part.rank) ? sameDirectory->second : nullptr;
    }

    void warnOfSkippedFile(const InputFile& file, const std::string& error) {
        m_plan.diagnostics.add(
            {Severity::Warning, Tr::translate("it was passed over: ") + error, 1, file.displayName()});
    }

    void reportLostRank(std::int64_t rank, const Error& error) {
        m_plan.unreadableRanks.insert(rank);
        reportLostTimeline(std::format("Rank {}", rank), error, m_plan.diagnostics);
    }

    const Discovery& m_found;
    LoadPlan& m_plan;
    std::map<fs::path, const LoadPlan::Timeline*> m_byDirectory;
    std::map<std::int64_t, const LoadPlan::Timeline*> m_byRank;
    std::set<std::string> m_pathPatterns;
    /// Those that contain a timeline which is read or already reported.
    std::set<fs::path> m_accountedDirectories;
};

} // namespace

void reportUnreadableTimelines(const Discovery& found, LoadPlan& plan) {
    TimelineAudit audit(found, plan);
    for (const UnusedFile& file : found.unusedFiles)
        audit.checkFile(file);
    for (const auto& [capture, advice] : found.unexportedCaptures)
        audit.checkCapture(capture, advice);
    if (std::ranges::none_of(plan.timelines, &LoadPlan::Timeline::isCapture))
        return;
    for (const fs::path& directory : found.folders)
        if (msprof::captureOf(directory, found.folders) == directory)
            audit.checkCapture(directory, Tr::translate("the capture has no timeline, database or table of tasks"));
}

void reportLostTimeline(const std::string& name, const Error& error, Diagnostics& diagnostics) {
    diagnostics.add({Severity::Warning, Tr::translate("{} is missing from all results: {}", name, error.message), 1,
                     error.file, error.position, Impact::DataLoss});
}

std::vector<std::int64_t> reportMissingRanks(const LoadPlan& plan, Diagnostics& diagnostics) {
    std::set<std::int64_t> knownRanks = plan.unreadableRanks;
    std::set<std::int64_t> readRanks;
    std::set<std::int64_t> worldSizes;
    bool isJobDirectory = false;
    for (const LoadPlan::Timeline& timeline : plan.timelines) {
        if (!timeline.part.rank)
            continue;
        readRanks.insert(*timeline.part.rank);
        isJobDirectory |= !timeline.isOpenedDirectly;
        if (timeline.worldSize)
            worldSizes.insert(*timeline.worldSize);
    }
    knownRanks.insert_range(readRanks);
    if (knownRanks.empty())
        return {};

    // Ranks count from 0, so a gap shows a missing rank even where no world size is stated.
    const std::int64_t worldSize = std::max(*knownRanks.rbegin() + 1, worldSizes.empty() ? 0 : *worldSizes.rbegin());
    const bool isLoss =
        isJobDirectory && 2 * std::ssize(knownRanks) >= worldSize && (!worldSizes.empty() || knownRanks.size() > 1);
    std::vector<std::int64_t> missingRanks;
    std::vector<std::int64_t> absentRanks;
    for (std::int64_t rank = 0; rank < worldSize; ++rank) {
        const bool isAbsent = !knownRanks.contains(rank) && (!worldSizes.empty() || knownRanks.size() > 1);
        if (isAbsent)
            absentRanks.push_back(rank);
        if (isAbsent || (knownRanks.contains(rank) && !readRanks.contains(rank)))
            missingRanks.push_back(rank);
    }
    if (absentRanks.empty())
        return missingRanks;
    const std::string ranges = formatRankRanges(absentRanks);
    const bool isSingle = absentRanks.size() == 1;
    if (isLoss)
        diagnostics.reportDataLoss(isSingle ? Tr::translate("the capture lacks rank {} of the job", ranges)
                                            : Tr::translate("the capture lacks ranks {} of the job", ranges));
    else if (worldSizes.empty())
        diagnostics.reportAssumption(Tr::translate("the input lacks some of the job's ranks: {}", ranges));
    else
        diagnostics.reportAssumption(
            isSingle ? Tr::translate("the results cover {} of the job's {} ranks; rank {} is missing from the input",
                                     readRanks.size(), worldSize, ranges)
                     : Tr::translate("the results cover {} of the job's {} ranks; ranks {} are missing from the input",
                                     readRanks.size(), worldSize, ranges));
    return missingRanks;
}

} // namespace npuscope
