#pragma once

#include "core/base/job_context.h"
#include "core/io/input_file.h"
#include "core/model/diagnostics.h"

namespace npuscope {

/// The members of a zip or tar archive. A compressed tar can only be read from its start, so one pass copies them all
/// to a spool, where each can then be opened at no further cost.
struct Archive {
    struct Member {
        /// As `normalFolder` gives it.
        std::string folder;
        std::string name;
        std::uint64_t offset = 0;
        std::uint64_t size = 0;
    };

    /// As for the `InputFile` that it was read from.
    std::filesystem::path path;
    std::filesystem::path location;
    Spool spool;
    /// By folder, then name.
    std::vector<Member> members;
    /// Those that have an entry of their own.
    std::vector<std::string> folders;
};

/// What an archive and the archives inside it may still expand to.
struct ExpansionBudget {
    std::uint64_t bytes = 0;
    std::uint64_t entries = 0;

    static ExpansionBudget of(const InputFile& archive);
};

/// With no "." or slash at either end; empty for the top.
std::string normalFolder(const std::filesystem::path& folder);

bool isArchive(const InputFile& file);

/// Members whose folder `isWanted` refuses are left out, and only that folder is listed. A damaged or cut archive gives
/// what came before the damage, with a warning. Names that declare no encoding are in `nameEncoding`, or else UTF-8.
Result<std::shared_ptr<const Archive>> readArchive(const InputFile& file,
                                                   const std::function<bool(const std::filesystem::path&)>& isWanted,
                                                   const std::string& nameEncoding, ExpansionBudget& budget,
                                                   Diagnostics& diagnostics, const JobContext& job);

/// Whether a file with these first bytes is compressed with zstd, xz or bzip2.
bool isFiltered(std::string_view magic);
/// The plain bytes of such a file.
std::unique_ptr<ByteSource> unfiltering(std::unique_ptr<ByteSource> compressed);

/// `plain`, which fails once it has given more than a file of `storedBytes` may expand to.
std::unique_ptr<ByteSource> withinExpansionLimit(std::unique_ptr<ByteSource> plain, std::uint64_t storedBytes);

} // namespace npuscope
