#pragma once

#include "core/importers/candidate.h"

#include <set>

namespace npuscope {

/// Which of the files that the user pointed at are read, and as what.
struct LoadPlan {
    struct Timeline {
        /// With its name, file, reason and alternatives.
        Part part;
        Candidate chosen;
        /// Tables that may describe its kernels, likeliest first.
        std::vector<Candidate> tables;
        /// Where the run's files are; absolute.
        std::filesystem::path directory;
        /// Whether `directory` has one of the profiler's layouts.
        bool isCapture = false;
        /// Whether the user named this file or capture, and not a directory or archive that contains it.
        bool isOpenedDirectly = false;
        bool isChosenByUser = false;
        std::optional<std::int64_t> worldSize;
    };

    /// In display order. Empty only if there are graphs or reports.
    std::vector<Timeline> timelines;
    /// Named by the user, and only describing a timeline's tasks.
    std::vector<InputFile> companions;
    /// Named by the user, to be joined to whichever timeline they fit.
    std::vector<Candidate> namedTables;
    std::vector<Candidate> graphs;
    std::vector<Candidate> reports;
    /// Ranks whose files are there, and cannot be read.
    std::set<std::int64_t> unreadableRanks;
    Diagnostics diagnostics;
};

/// Groups files into runs, one for each rank or unrelated timeline, and chooses one file to read for each.
Result<LoadPlan> planLoad(std::span<const std::filesystem::path> paths, const Settings& settings,
                          const JobContext& job);

} // namespace npuscope
