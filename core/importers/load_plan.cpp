#include "core/importers/load_plan.h"

#include "core/base/text.h"
#include "core/base/translation.h"
#include "core/importers/common/own_output.h"
#include "core/importers/common/rank_coverage.h"
#include "core/importers/discovery.h"
#include "core/importers/msprof/capture_layout.h"

#include <format>

namespace npuscope {
namespace {

namespace fs = std::filesystem;

/// The files that show one and the same run.
struct Run {
    fs::path folder;
    /// Whether `folder` has one of the profiler's layouts.
    bool isCapture = false;
    std::vector<Candidate> files;
    std::optional<std::int64_t> rank;
    std::optional<std::int64_t> device;
    /// Whether `folder` holds other ranks too, so that its name and sidecar files do not tell this one's.
    bool sharesFolder = false;
    std::optional<std::int64_t> worldSize;
    std::string hostName;
};

bool isFromProfiler(const Candidate& file) {
    return file.priority > SourcePriority::RawRecords && file.priority < SourcePriority::Standalone &&
           file.priority != SourcePriority::OtherTrace;
}

/// Files that the user names stay apart, unless they are plainly other forms or pieces of one run.
bool isAnotherFormOf(const Candidate& file, const Candidate& other) {
    if (file.slice && other.slice)
        return true;
    const auto isMergedFrom = [](const Candidate& merged, const Candidate& raw) {
        return raw.priority == SourcePriority::RawRecords && merged.file.fileName().starts_with("merged_swimlane");
    };
    const bool isOtherKind = file.importer != other.importer || (file.priority == SourcePriority::SideTimeline) !=
                                                                    (other.priority == SourcePriority::SideTimeline);
    return (isFromProfiler(file) && isFromProfiler(other) && isOtherKind) || isMergedFrom(file, other) ||
           isMergedFrom(other, file);
}

/// What lies below a folder of raw records belongs to their run, as a merged trace or a simulation does.
fs::path homeOf(const Candidate& file, const std::set<fs::path>& rawFolders) {
    fs::path home = file.folder;
    if (file.priority == SourcePriority::RawRecords || file.priority == SourcePriority::OtherTrace)
        for (fs::path folder = file.folder; folder.has_filename(); folder = folder.parent_path())
            if (rawFolders.contains(folder))
                home = folder;
    return home;
}

std::vector<Run> groupByFolder(const Discovery& found) {
    std::set<fs::path> rawFolders;
    for (const Candidate& file : found.candidates)
        if (file.priority == SourcePriority::RawRecords)
            rawFolders.insert(file.folder);
    std::vector<Run> runs;
    std::multimap<fs::path, std::size_t> runsIn;
    for (const Candidate& file : found.candidates) {
        const auto capture = msprof::captureOf(file.folder, found.folders);
        const fs::path folder = capture.value_or(homeOf(file, rawFolders));
        const auto [first, last] = runsIn.equal_range(folder);
        auto entry = std::find_if(first, last, [&](const auto& other) {
            const auto& files = runs[other.second].files;
            if (!file.isNamedByUser && !files.front().isNamedByUser)
                return true;
            return std::ranges::all_of(files, [&](const Candidate& known) { return isAnotherFormOf(file, known); });
        });
        if (entry == last) {
            entry = runsIn.emplace(folder, runs.size());
            runs.push_back({folder, capture.has_value()});
        }
        runs[entry->second].files.push_back(file);
    }
    return runs;
}

/// A folder may hold the files of several ranks or devices side by side. In a capture, only stated ranks tell them
/// apart.
std::vector<Run> splitByNumber(const Run& run) {
    using Numbers = std::pair<std::optional<std::int64_t>, std::optional<std::int64_t>>;
    std::map<Numbers, std::vector<Candidate>> byNumber;
    for (const Candidate& file : run.files)
        byNumber[{file.rank, file.rank ? std::nullopt : msprof::deviceInName(file.file.fileName())}].push_back(file);
    const auto unnumbered = byNumber.extract(Numbers());
    std::set<std::int64_t> statedRanks;
    for (const Candidate& file : run.files)
        if (file.stated.rank)
            statedRanks.insert(*file.stated.rank);
    if (byNumber.size() < 2 || (run.isCapture && statedRanks.size() < 2)) {
        Run whole = run;
        if (!byNumber.empty())
            std::tie(whole.rank, whole.device) = byNumber.rbegin()->first;
        return {whole};
    }
    std::vector<Run> runs;
    runs.reserve(byNumber.size() + 1);
    for (auto& [numbers, files] : byNumber)
        runs.push_back({run.folder, false, std::move(files), numbers.first, numbers.second, true});
    if (unnumbered)
        runs.push_back({.folder = run.folder, .files = unnumbered.mapped(), .sharesFolder = true});
    return runs;
}

/// These cannot share a timeline, so those that merely lie in a folder give way to timelines, and to each other.
void settleStandalones(std::vector<Run>& runs, Diagnostics& diagnostics) {
    const auto kernels = std::ranges::stable_partition(runs, [](const Run& run) {
        return std::ranges::any_of(run.files, [](const Candidate& file) {
            return file.priority != SourcePriority::Standalone || file.isNamedByUser;
        });
    });
    if (kernels.empty())
        return;
    Run all{kernels.front().folder};
    for (const Run& run : kernels)
        all.files.append_range(run.files);
    runs.erase(kernels.begin(), kernels.end());
    if (runs.empty())
        runs.push_back(std::move(all));
    else
        diagnostics.notice(
            Tr::translate("a file of a kernel, an operator profile or a checker listing among the timelines "
                          "was left out; open it alone"),
            {}, all.files.size());
}

/// A table that is named beside a timeline describes that timeline, unless each lies in a capture of its own.
std::vector<Candidate> takeNamedTables(std::vector<Run>& runs) {
    const auto isTable = [](const Candidate& file) { return file.priority == SourcePriority::Table; };
    const auto takesTables = [](const Run& run) {
        return std::ranges::any_of(run.files, [](const Candidate& file) {
            return file.priority > SourcePriority::RawRecords && file.priority < SourcePriority::Table;
        });
    };
    const bool hasTimeline = std::ranges::any_of(runs, takesTables);
    const bool hasLooseTimeline =
        std::ranges::any_of(runs, [&](const Run& run) { return takesTables(run) && !run.isCapture; });
    std::set<fs::path> timelineFolders(std::from_range,
                                       runs | std::views::filter(takesTables) | std::views::transform(&Run::folder));
    std::vector<Candidate> tables;
    std::erase_if(runs, [&](const Run& run) {
        const bool describes = std::ranges::all_of(run.files, isTable) && run.files.front().isNamedByUser &&
                               hasTimeline &&
                               (!run.isCapture || hasLooseTimeline || timelineFolders.contains(run.folder));
        if (describes)
            tables.append_range(run.files);
        return describes;
    });
    return tables;
}

void findNumbers(Run& run) {
    const Candidate& best = run.files.front();
    RankInfo stated;
    for (const Candidate& file : run.files)
        stated.fillFrom(file.stated);
    // Kineto and simulators write no sidecar files, and listing their directory for each rank would be quadratic.
    if (!run.sharesFolder && (run.isCapture || isFromProfiler(best))) {
        RankInfo sidecar = msprof::readCaptureRankInfo(best.file, run.folder);
        if (run.isCapture)
            std::swap(stated, sidecar);
        stated.fillFrom(sidecar);
    }
    run.rank = stated.rank ? stated.rank : run.rank;
    run.worldSize = stated.worldSize;
    run.hostName = stated.hostName;
    if (!run.rank && (run.isCapture || !best.isNamedByUser))
        run.rank = msprof::rankInName(run.folder.filename());
    if (!run.rank && run.isCapture && !best.isNamedByUser && best.name.contains(run.folder.filename().string()))
        run.rank = msprof::rankInName(best.name);
    if (!run.device)
        run.device = msprof::deviceInName(run.folder.filename());
}

/// From the shortest name to the surest to be unique.
std::array<std::string, 3> namesOf(const Run& run, bool isAlone) {
    const Candidate& best = run.files.front();
    const std::string folder = run.folder.filename();
    if (run.rank || run.device) {
        const std::string name = run.rank ? std::format("Rank {}", *run.rank) : std::format("Device {}", *run.device);
        return {name, std::format("{} ({})", name, folder), std::format("{} ({})", name, best.name)};
    }
    const std::string file = best.file.fileName();
    const bool isKnownByFile = isAlone || best.isNamedByUser || !best.name.contains('/');
    return {isKnownByFile ? file : folder, best.isNamedByUser ? std::format("{}/{}", folder, file) : best.name,
            best.name};
}

std::vector<std::string> uniqueNames(std::span<const Run> runs) {
    std::vector<std::string> names(runs.size());
    std::map<std::string, int> uses;
    for (std::size_t level = 0; level < 3; ++level) {
        for (auto [name, run] : std::views::zip(names, runs))
            if (level == 0 || uses[name] > 1)
                name = namesOf(run, runs.size() == 1)[level];
        uses.clear();
        for (const std::string& name : names)
            ++uses[name];
    }
    std::map<std::string, int> seen;
    for (std::string& name : names)
        if (uses[name] > 1)
            name = std::format("{} #{}", name, ++seen[name]);
    return names;
}

/// The run's own tables, or for a file that was named, those that lie where the profiler puts them.
std::vector<Candidate> tablesFor(const Run& run, const Candidate& chosen) {
    constexpr std::size_t mostTried = 16;
    if (chosen.describesKernels() || chosen.priority == SourcePriority::RawRecords ||
        chosen.priority >= SourcePriority::SideTimeline)
        return {};
    std::vector<Candidate> tables = run.files;
    if (chosen.isNamedByUser)
        for (const char* folder :
             {"", chosen.folder.filename() == "timeline" ? "../summary" : "mindstudio_profiler_output"})
            for (const InputFile& file : chosen.file.neighboursIn(folder))
                if (const Importer* importer =
                        upperCased(file.fileName()).contains(".CSV") ? detectFormat(file) : nullptr)
                    if (auto table = Candidate::of(file, importer, file.fileName()))
                        tables.push_back(std::move(*table));
    std::erase_if(tables, [](const Candidate& file) { return !file.describesKernels(); });
    std::ranges::stable_sort(tables, {}, [&](const Candidate& table) {
        return std::tuple(!table.isNamedByUser, table.rank != chosen.rank, table.folder != chosen.folder,
                          table.iteration != chosen.iteration, table.importer,
                          std::abs(table.exportTime - chosen.exportTime));
    });
    tables.erase(tables.begin() + static_cast<std::ptrdiff_t>(std::min(tables.size(), mostTried)), tables.end());
    return tables;
}

/// A choice with no part's name holds for each part that has such a file. A file's own name is enough where it is
/// clear.
Result<const Candidate*> userChoiceFor(const Run& run, const std::string& partName, const Settings& settings) {
    const auto own = settings.chosenFiles.find(partName);
    const auto choice = own != settings.chosenFiles.end() ? own : settings.chosenFiles.find("");
    if (choice == settings.chosenFiles.end())
        return nullptr;
    auto found = std::ranges::find(run.files, choice->second, &Candidate::name);
    if (found == run.files.end())
        found = std::ranges::find_if(
            run.files, [&](const Candidate& file) { return file.file.fileName().starts_with(choice->second); });
    if (found != run.files.end())
        return &*found;
    const auto names =
        run.files | std::views::transform(&Candidate::name) | std::views::join_with(std::string_view(", "));
    return fail(Tr::translate("{} has no file \"{}\", so the usual one was read; it has: {}", partName, choice->second,
                              std::string(std::from_range, names)));
}

/// The run's best kind of file for this iteration, or null.
const Candidate* findIteration(const Run& run, std::optional<std::int64_t> iteration) {
    const auto found = std::ranges::find_if(run.files, [&](const Candidate& file) {
        return iteration && file.iteration == iteration && file.priority == run.files.front().priority;
    });
    return found == run.files.end() ? nullptr : &*found;
}

/// Where devices have a file for each iteration: the one that the user chose for any, else the latest that all have.
std::optional<std::int64_t> chooseIteration(std::span<const Run> runs, std::span<const std::string> names,
                                            const Settings& settings, Diagnostics& diagnostics) {
    std::map<std::int64_t, std::set<const Run*>> runsByIteration;
    std::size_t runCount = 0;
    for (const auto& [run, name] : std::views::zip(runs, names)) {
        if (const Candidate* choice = userChoiceFor(run, name, settings).value_or(nullptr); choice && choice->iteration)
            return choice->iteration;
        runCount += run.files.front().iteration ? 1 : 0;
        for (const Candidate& file : run.files)
            if (file.iteration && file.priority == run.files.front().priority)
                runsByIteration[*file.iteration].insert(&run);
    }
    if (runCount < 2)
        return std::nullopt;
    for (const auto& [iteration, holders] : runsByIteration | std::views::reverse)
        if (holders.size() >= runCount)
            return iteration;
    diagnostics.reportAssumption(
        Tr::translate("the devices have no iteration in common, so different ones are shown together"));
    return std::nullopt;
}

bool isOpenedDirectly(const Run& run, const std::set<fs::path>& openedPaths, bool isOnlyRun) {
    const Candidate& best = run.files.front();
    if (best.isNamedByUser)
        return true;
    if (run.isCapture) {
        // An archive of one capture has that capture as its top directory.
        std::error_code error;
        const fs::path parent = run.folder.parent_path();
        return openedPaths.contains(run.folder) || openedPaths.contains(best.folder) ||
               ((isOnlyRun || openedPaths.size() > 1) && openedPaths.contains(parent) &&
                !fs::is_directory(parent, error));
    }
    // "rank3" is that rank's own directory, while "traces" may be the job's.
    return openedPaths.contains(run.folder) && !run.sharesFolder &&
           (openedPaths.size() > 1 || msprof::rankInName(run.folder.filename()));
}

/// Without a time in their names, nothing tells which traces of different ranks are of one capture.
void reportAmbiguousRanks(std::span<const Run> runs, LoadPlan& plan) {
    for (const auto& [run, timeline] : std::views::zip(runs, plan.timelines)) {
        const std::vector<Candidate>& files = run.files;
        if (run.sharesFolder && run.rank && !timeline.isChosenByUser && files.size() > 1 &&
            files[1].priority == SourcePriority::OtherTrace && files[0].priority == SourcePriority::OtherTrace &&
            files[0].exportTime == files[1].exportTime)
            return plan.diagnostics.reportAssumption(
                Tr::translate("{} has several traces, so the ranks' files may be of different captures; open the "
                              "files of one capture by name",
                              timeline.part.name));
    }
}

LoadPlan::Timeline timelineOf(const Run& run, const std::string& name, std::optional<std::int64_t> iteration,
                              const Settings& settings, Diagnostics& diagnostics) {
    const auto choice = userChoiceFor(run, name, settings);
    if (!choice)
        diagnostics.warn(choice.error().message);
    const Candidate* const userChoice = choice.value_or(nullptr);
    const Candidate* chosen = &run.files.front();
    Part part{.name = name, .reason = reasonForFirst(run.files), .rank = run.rank, .hostName = run.hostName};
    if (userChoice) {
        chosen = userChoice;
        part.reason = Tr::translate("it was chosen by the user");
    } else if (const Candidate* sameIteration = findIteration(run, iteration)) {
        chosen = sameIteration;
        part.reason = Tr::translate("iteration {} is read for every device", *iteration);
    }
    part.chosenFile = chosen->name;
    for (const Candidate& file : run.files)
        if (&file != chosen)
            part.alternatives.push_back(file.name);
    if (chosen->file.head(256).value_or("").contains(incompleteTraceEvent))
        diagnostics.add({.severity = Severity::Warning,
                         .message = Tr::translate("the trace was exported from an incomplete capture"),
                         .file = chosen->file.displayName(),
                         .impact = Impact::DataLoss});
    if (chosen->lacksSlices)
        diagnostics.add({.severity = Severity::Warning,
                         .message = Tr::translate(
                             "it is a piece of a split export, and not all pieces are open; open their folder"),
                         .file = chosen->file.displayName(),
                         .impact = Impact::DataLoss});
    return {.part = std::move(part),
            .chosen = *chosen,
            .tables = tablesFor(run, *chosen),
            .directory = run.folder,
            .isCapture = run.isCapture,
            .isChosenByUser = userChoice != nullptr,
            .worldSize = run.worldSize};
}

std::vector<Candidate> takeAll(std::vector<Candidate>& candidates, SourcePriority priority) {
    const auto rest =
        std::ranges::stable_partition(candidates, [=](const Candidate& file) { return file.priority != priority; });
    std::vector<Candidate> taken(std::from_range, rest | std::views::as_rvalue);
    candidates.erase(rest.begin(), rest.end());
    return taken;
}

/// A profiler's file that was named brings the measured communication that lies beside it.
void addReportsBeside(std::vector<Candidate>& candidates) {
    std::set<fs::path> known;
    for (const Candidate& file : candidates)
        known.insert(absoluteOf(file.file.location()));
    std::set<fs::path> searched;
    std::vector<Candidate> reports;
    for (const Candidate& named : candidates) {
        if (!named.isNamedByUser || (!isFromProfiler(named) && !named.importer->format.starts_with("communication")) ||
            !searched.insert(named.folder).second)
            continue;
        for (const InputFile& file : named.file.siblings())
            if (file.fileName().starts_with("communication") && known.insert(absoluteOf(file.location())).second)
                if (const Importer* importer = detectFormat(file);
                    importer && importer->priority == SourcePriority::Report)
                    reports.push_back(*Candidate::of(file, importer, file.fileName()));
    }
    candidates.append_range(reports);
}

} // namespace

Result<LoadPlan> planLoad(std::span<const fs::path> paths, const Settings& settings, const JobContext& job) {
    auto found = discover(paths, settings.encoding, job);
    RETURN_IF_FAILED(found);
    LoadPlan plan{.diagnostics = std::move(found->diagnostics)};
    addReportsBeside(found->candidates);
    plan.graphs = takeAll(found->candidates, SourcePriority::Graph);
    plan.reports = takeAll(found->candidates, SourcePriority::Report);
    std::vector<Run> runs;
    if (found->candidates.empty() && !found->companions.empty())
        runs.push_back({found->companions.front().folder, false, found->companions});
    for (const Candidate& companion : found->companions)
        if (companion.isNamedByUser || !found->candidates.empty())
            plan.companions.push_back(companion.file);
    for (const Run& run : groupByFolder(*found))
        runs.append_range(splitByNumber(run));
    settleStandalones(runs, plan.diagnostics);
    plan.namedTables = takeNamedTables(runs);
    for (Run& run : runs) {
        rankCandidates(run.files);
        findNumbers(run);
    }
    constexpr std::int64_t last = std::numeric_limits<std::int64_t>::max();
    std::ranges::stable_sort(
        runs, {}, [=](const Run& run) { return std::pair(run.rank.value_or(last), run.device.value_or(last)); });

    const std::vector<std::string> names = uniqueNames(runs);
    const auto iteration = chooseIteration(runs, names, settings, plan.diagnostics);
    const std::set<fs::path> openedPaths(std::from_range, paths | std::views::transform(absoluteOf));
    for (const auto& [run, name] : std::views::zip(runs, names)) {
        LoadPlan::Timeline& timeline =
            plan.timelines.emplace_back(timelineOf(run, name, iteration, settings, plan.diagnostics));
        timeline.isOpenedDirectly = isOpenedDirectly(run, openedPaths, runs.size() == 1);
    }
    reportAmbiguousRanks(runs, plan);
    reportUnreadableTimelines(*found, plan);
    for (const std::string& name : settings.chosenFiles | std::views::keys)
        if (!name.empty() && !std::ranges::contains(names, name))
            plan.diagnostics.warn(
                Tr::translate("no part is named \"{}\", so the file chosen for it is not used", name));
    return plan;
}

} // namespace npuscope
