#pragma once

#include "core/importers/candidate.h"

#include <set>

namespace npuscope {

/// A file in an opened directory or archive that gives no candidate.
struct UnusedFile {
    InputFile file;
    /// Why it cannot be read; empty if its format is merely unknown.
    std::string error;
};

/// What the user's files, folders and archives hold, before any of it is grouped or chosen.
struct Discovery {
    std::vector<Candidate> candidates;
    /// Files that only describe a timeline: those that the user named, or all where there is no timeline.
    std::vector<Candidate> companions;
    std::vector<UnusedFile> unusedFiles;
    /// Captures that have only raw data, with the command that exports each.
    std::map<std::filesystem::path, std::string> unexportedCaptures;
    /// Every folder that was listed; absolute.
    std::set<std::filesystem::path> folders;
    Diagnostics diagnostics;
};

/// Fails for a path that gives nothing to open, saying why. `nameEncoding` is for the members of archives.
Result<Discovery> discover(std::span<const std::filesystem::path> paths, const std::string& nameEncoding,
                           const JobContext& job);

} // namespace npuscope
