#pragma once

#include "core/base/job_context.h"
#include "core/io/archive.h"

#include <set>

namespace npuscope {

/// What lies below a folder or in an archive, less hidden files and the profiler's raw data.
struct FileTree {
    std::vector<InputFile> files;
    /// Named as the files' locations are. Folders of raw data are listed too.
    std::set<std::filesystem::path> folders;
};

/// Follows links, and enters each folder once however many lead to it.
Result<FileTree> listFolder(const std::filesystem::path& folder, Diagnostics& diagnostics, const JobContext& job);

Result<FileTree> listArchive(const InputFile& file, const std::string& nameEncoding, ExpansionBudget& budget,
                             Diagnostics& diagnostics, const JobContext& job);

} // namespace npuscope
