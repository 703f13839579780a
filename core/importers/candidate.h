#pragma once

#include "core/importers/common/rank_info.h"
#include "core/importers/importer.h"

namespace npuscope {

/// A file that could be read as a timeline.
struct Candidate {
    InputFile file;
    const Importer* importer;
    /// From the folder or archive that was opened; a file that was named has its own name.
    std::string name;
    /// Absolute.
    std::filesystem::path folder;
    bool isNamedByUser = false;
    SourcePriority priority = SourcePriority::OtherTrace;
    /// As the file itself or its name says.
    std::optional<std::int64_t> rank;
    /// What the file itself states.
    RankInfo stated;
    /// Set for one of the 2023 layout's files, which each hold one iteration.
    std::optional<std::int64_t> iteration;
    std::int64_t exportTime = 0;
    std::uint64_t size = 0;
    /// Its number as a piece of a split export, and the pieces that follow it.
    std::optional<std::int64_t> slice;
    std::vector<InputFile> continuations;
    bool lacksSlices = false;

    /// Empty for a database with no timeline.
    static std::optional<Candidate> of(const InputFile& file, const Importer* importer, std::string name);

    /// A stated rank replaces the one in the file's name.
    void setStatedInfo(RankInfo info);

    /// Whether it is a table of the shapes and pipe ratios that a timeline lacks.
    bool describesKernels() const;
};

/// Makes one candidate of the pieces of each split export, and puts the best candidate first.
void rankCandidates(std::vector<Candidate>& candidates);

/// Why the first of these ranked candidates is the best.
std::string reasonForFirst(std::span<const Candidate> candidates);

/// Absolute, with no "." or "..", and no slash at the end.
std::filesystem::path absoluteOf(const std::filesystem::path& path);

} // namespace npuscope
