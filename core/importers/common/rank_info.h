#pragma once

#include "core/io/input_file.h"

#include <optional>

namespace npuscope {

class Database;

/// What a capture states about its position in a distributed job.
struct RankInfo {
    /// Larger ranks and world sizes are treated as not stated.
    static constexpr std::int64_t maxWorldSize = 1 << 20;

    std::optional<std::int64_t> rank;
    /// The stated world size, or else one more than the highest member of any group.
    std::optional<std::int64_t> worldSize;
    std::string hostName;

    /// Takes from `other` the fields that are not set.
    void fillFrom(const RankInfo& other);
};

/// From the top-level keys before `traceEvents` in a Kineto trace.
RankInfo readLeadingRankInfo(const InputFile& trace);
/// From the keys after `traceEvents`, where tools that rewrite a trace put them. Decompresses the whole file.
RankInfo readTrailingRankInfo(const InputFile& trace);

/// From `META_DATA`, `RANK_DEVICE_MAP` and `HOST_INFO`.
RankInfo readDatabaseRankInfo(const Database& database);

/// From torch_npu's `profiler_info*.json` and `profiler_metadata.json` among `files`, which are one directory's. No
/// rank is given if they state several.
RankInfo readSidecarRankInfo(std::span<const InputFile> files);

} // namespace npuscope
