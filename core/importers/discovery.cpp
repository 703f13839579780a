#include "core/importers/discovery.h"

#include "core/base/translation.h"
#include "core/importers/common/own_output.h"
#include "core/importers/file_tree.h"
#include "core/importers/msprof/capture_layout.h"
#include "core/io/database.h"
#include "core/io/lfs_pointer.h"
#include "core/model/limits.h"

#include <format>

namespace npuscope {
namespace {

namespace fs = std::filesystem;

/// Empty if the file's first bytes can be read and are its content.
std::string findReadError(const InputFile& file) {
    return file.head(64).and_then(refuseLfsPointer).error_or(Error()).message;
}

/// The search of one folder or archive.
class TreeSearch {
public:
    TreeSearch(fs::path top, std::string nameEncoding, Discovery& found, const JobContext& job)
        : m_top(std::move(top)), m_nameEncoding(std::move(nameEncoding)), m_found(found), m_job(job) {}

    Diagnostics& diagnostics() { return m_diagnostics; }

    /// `budget` is set for an archive.
    Result<> run(const FileTree& tree, std::optional<ExpansionBudget> budget) {
        RETURN_IF_FAILED(search(tree, budget ? &*budget : nullptr, budget ? 1 : 0));
        if (m_candidates.empty() && m_companions.empty())
            m_candidates.swap(m_exportedTraces);
        for (const Candidate& trace : m_exportedTraces)
            m_diagnostics.add({Severity::Notice,
                               Tr::translate("a trace that npuscope exported was left out; open it by name"), 1,
                               trace.file.displayName()});
        const auto unexported = unexportedCaptures();
        const auto adviceFor = [&](const fs::path& capture) {
            std::error_code error;
            return msprof::exportAdvice(capture, !fs::is_directory(capture, error));
        };
        if (m_candidates.empty() && m_companions.empty()) {
            if (!unexported.empty())
                return fail(adviceFor(unexported.size() == 1 ? *unexported.begin() : m_top), m_top.string());
            for (const auto& [file, error] : m_unusedFiles)
                if (!error.empty() && file.size() > 0)
                    return file.makeError({error});
            const auto& problems = m_diagnostics.entries();
            return fail(Tr::translate("it holds no timeline, graph or kernel{}. npuscope opens: {}",
                                      problems.empty() ? "" : std::format(" ({})", problems.front().text()),
                                      describeFormats()),
                        m_top.string());
        }
        for (const fs::path& capture : unexported)
            m_found.unexportedCaptures.emplace(capture, adviceFor(capture));
        m_found.unusedFiles.append_range(m_unusedFiles);
        m_found.diagnostics.merge(m_diagnostics);
        if (m_candidates.empty())
            m_found.companions.append_range(m_companions);
        m_found.candidates.append_range(m_candidates);
        m_found.folders.merge(m_folders);
        return {};
    }

private:
    /// Beside a timeline, an archive is mostly its copy, and is opened only if it may hold another rank.
    Result<> search(const FileTree& tree, ExpansionBudget* budget, std::size_t depth) {
        m_folders.insert_range(tree.folders | std::views::transform(absoluteOf));
        const std::size_t before = m_candidates.size();
        std::vector<InputFile> unknown;
        for (const InputFile& file : tree.files) {
            if (m_job.isCancelled())
                return cancelled();
            if (!add(file, detectFormat(file)))
                unknown.push_back(file);
        }
        const bool hasCandidates = m_candidates.size() > before;
        for (const InputFile& file : unknown) {
            if (m_job.isCancelled())
                return cancelled();
            if (hasCandidates && depth == 0 && mayHoldAnotherRank(file)) {
                RETURN_IF_FAILED(searchUnlessCopy(file));
            } else if (hasCandidates || !isArchive(file)) {
                // A rank's trace may have more metadata before its events than `detectFormat` reads.
                const bool readsFurther = !hasCandidates || msprof::hasTimelineName(file.fileName());
                if (!add(file, readsFurther ? importerFor(file).value_or(nullptr) : nullptr))
                    m_unusedFiles.emplace_back(file, findReadError(file));
            } else if (depth < limits::archiveDepth) {
                RETURN_IF_FAILED(searchArchive(file, budget, depth + 1));
            } else {
                m_diagnostics.reportDataLoss(
                    Tr::translate("an archive nested more than {} deep was not opened", limits::archiveDepth));
            }
        }
        return {};
    }

    bool mayHoldAnotherRank(const InputFile& file) const {
        const fs::path directory = absoluteOf(file.location()).parent_path();
        const std::string name = file.fileName();
        const auto isUnpackedCopy = [&](const fs::path& other) {
            const std::string stem = other.filename().string() + '.';
            return other.parent_path() == directory && name.starts_with(stem);
        };
        const auto isRank = [this](const Candidate& candidate) {
            return candidate.rank || msprof::captureOf(candidate.folder, m_folders);
        };
        return !msprof::captureOf(directory, m_folders) && isArchive(file) &&
               std::ranges::none_of(m_folders, isUnpackedCopy) && std::ranges::any_of(m_candidates, isRank);
    }

    Result<> searchUnlessCopy(const InputFile& archive) {
        TreeSearch inner(m_top, m_nameEncoding, m_found, m_job);
        if (const Result<> outcome = inner.searchArchive(archive, nullptr, 1); !outcome) {
            m_unusedFiles.emplace_back(archive, outcome.error().message);
            return outcome.error().cancelled ? outcome : Result<>();
        }
        // The ranks of a job have files of equal names, and at times of equal sizes.
        const auto getIdentity = [](const Candidate& candidate, const std::set<fs::path>& directories) {
            return std::tuple(candidate.file.fileName(), candidate.size,
                              msprof::captureOf(candidate.folder, directories).value_or(fs::path()).filename());
        };
        const auto isCopy = [&](const Candidate& packed) {
            return std::ranges::contains(m_candidates, getIdentity(packed, inner.m_folders),
                                         [&](const Candidate& each) { return getIdentity(each, m_folders); });
        };
        if (inner.m_candidates.empty() || std::ranges::any_of(inner.m_candidates, isCopy))
            return {};
        m_candidates.append_range(inner.m_candidates);
        m_unusedFiles.append_range(inner.m_unusedFiles);
        m_folders.merge(inner.m_folders);
        m_diagnostics.merge(inner.m_diagnostics);
        return {};
    }

    Result<> searchArchive(const InputFile& file, ExpansionBudget* outerBudget, std::size_t depth) {
        ExpansionBudget own = ExpansionBudget::of(file);
        ExpansionBudget& budget = outerBudget ? *outerBudget : own;
        const auto tree = listArchive(file, m_nameEncoding, budget, m_diagnostics, m_job);
        RETURN_IF_FAILED(tree);
        return search(*tree, &budget, depth);
    }

    /// False for a file of no known kind.
    bool add(const InputFile& file, const Importer* importer) {
        if (!importer)
            return false;
        if (auto candidate = Candidate::of(file, importer, file.location().lexically_relative(m_top))) {
            if (candidate->priority == SourcePriority::Companion)
                m_companions.push_back(std::move(*candidate));
            else
                (startsExportedTrace(file.head(128).value_or("")) ? m_exportedTraces : m_candidates)
                    .push_back(std::move(*candidate));
        } else if (const auto database = Database::open(file); !database) {
            m_unusedFiles.emplace_back(file, database.error().message);
        }
        return true;
    }

    std::set<fs::path> unexportedCaptures() const {
        const auto wholeOf = [this](const fs::path& folder) {
            return msprof::captureOf(folder, m_folders).value_or(folder);
        };
        std::set<fs::path> captures;
        for (const fs::path& folder : m_folders)
            if (const auto capture = msprof::rawCaptureOf(folder))
                captures.insert(wholeOf(*capture));
        for (const Candidate& candidate : m_candidates)
            for (fs::path folder = candidate.folder; folder.has_filename(); folder = folder.parent_path())
                captures.erase(folder);
        return captures;
    }

    fs::path m_top;
    std::string m_nameEncoding;
    Discovery& m_found;
    const JobContext& m_job;
    std::vector<Candidate> m_candidates;
    std::vector<Candidate> m_companions;
    std::set<fs::path> m_folders;
    std::vector<Candidate> m_exportedTraces;
    std::vector<UnusedFile> m_unusedFiles;
    Diagnostics m_diagnostics;
};

void addFusionResultBeside(const InputFile& graph, Discovery& found) {
    for (const InputFile& file : graph.siblings())
        if (const Importer* importer = file.fileName() == "fusion_result.json" ? detectFormat(file) : nullptr;
            importer && importer->priority == SourcePriority::Report)
            found.candidates.push_back(*Candidate::of(file, importer, file.fileName()));
}

Result<> addNamedFile(const InputFile& file, Discovery& found) {
    const auto importer = importerFor(file);
    RETURN_IF_FAILED(importer);
    // A database that is no candidate is still read, for its importer to say what is wrong with it.
    const Candidate unusable{file, *importer, file.fileName(), absoluteOf(file.location()).parent_path()};
    Candidate candidate = Candidate::of(file, *importer, file.fileName()).value_or(unusable);
    candidate.isNamedByUser = true;
    if (candidate.priority == SourcePriority::Graph)
        addFusionResultBeside(file, found);
    (candidate.priority == SourcePriority::Companion ? found.companions : found.candidates)
        .push_back(std::move(candidate));
    return {};
}

Result<> addPath(const fs::path& path, const std::string& nameEncoding, Discovery& found, const JobContext& job) {
    std::error_code error;
    const bool isFolder = fs::is_directory(path, error);
    const InputFile file(path);
    if (!isFolder && !isArchive(file))
        return addNamedFile(file, found);

    // The names of the folders above tell of a layout, so "." and a slash at the end must go.
    const fs::path normal = path.lexically_normal();
    fs::path top = normal.has_filename() ? normal : normal.parent_path();
    if (top.filename() == "." || !fs::equivalent(top, path, error))
        top = fs::weakly_canonical(fs::absolute(path, error), error);
    std::optional<ExpansionBudget> budget;
    if (!isFolder)
        budget = ExpansionBudget::of(file);
    TreeSearch search(isFolder ? top : path, nameEncoding, found, job);
    const auto tree = isFolder ? listFolder(top, search.diagnostics(), job)
                               : listArchive(file, nameEncoding, *budget, search.diagnostics(), job);
    RETURN_IF_FAILED(tree);
    return search.run(*tree, budget);
}

/// A file may have been reached twice, through a link or by name as well as in its folder. The folder's entry stays.
void dropRepeats(std::vector<Candidate>& candidates) {
    std::set<fs::path> seen;
    for (const bool isNamed : {false, true})
        std::erase_if(candidates, [&](const Candidate& candidate) {
            std::error_code error;
            const fs::path real = fs::canonical(candidate.file.location(), error);
            return candidate.isNamedByUser == isNamed &&
                   !seen.insert(error ? absoluteOf(candidate.file.location()) : real).second;
        });
}

/// The end of a packed file is reached only by decompressing it, which pays only where ranks must be told apart.
void addTrailingRankInfo(std::vector<Candidate>& candidates) {
    const auto lacksRank = [](const Candidate& file) {
        return file.priority == SourcePriority::OtherTrace && !file.stated.rank;
    };
    const bool hasSeveral = std::ranges::count(candidates, SourcePriority::OtherTrace, &Candidate::priority) > 1;
    for (Candidate& candidate : candidates)
        if (lacksRank(candidate) && (hasSeveral || candidate.file.isPlainOnDisk()))
            if (RankInfo info = readTrailingRankInfo(candidate.file); info.rank)
                candidate.setStatedInfo(std::move(info));
}

} // namespace

Result<Discovery> discover(std::span<const fs::path> paths, const std::string& nameEncoding, const JobContext& job) {
    if (paths.empty())
        return fail(Tr::translate("no file was given"));
    Discovery found;
    for (const auto& [index, path] : std::views::enumerate(paths))
        RETURN_IF_FAILED(addPath(path, nameEncoding, found, stepOf(job, index, paths.size())));
    dropRepeats(found.candidates);
    addTrailingRankInfo(found.candidates);
    return found;
}

} // namespace npuscope
