#pragma once

#include "core/importers/common/rank_info.h"

#include <set>

/// What the names of the profiler's folders and files tell. Formats are told by content; names only group and rank.
namespace npuscope::msprof {

/// The capture whose raw data `folder` is or lies in; empty for any other folder.
std::optional<std::filesystem::path> rawCaptureOf(const std::filesystem::path& folder);

/// The folder that holds one rank's or device's whole capture, for a file in `folder`. Empty if the file is in no
/// layout of the profiler's. `known` are the folders that have been listed.
std::optional<std::filesystem::path> captureOf(const std::filesystem::path& folder,
                                               const std::set<std::filesystem::path>& known);

/// From torch_npu's sidecar files in `capture`, which is the directory of `file` or one above it.
RankInfo readCaptureRankInfo(const InputFile& file, const std::filesystem::path& capture);

/// Whether a profiler gives this name to a timeline, a database or a table of tasks.
bool hasTimelineName(const std::string& name);
/// The same for these and for a profiler's other tables and sidecar files.
bool hasProfilerFileName(const std::string& name);
/// The last number of 2023's "msprof_3_1_10.json".
std::optional<std::int64_t> parseIteration(const std::string& name);

/// From "rank3", "rank-3" or "ascend_pytorch_profiler_3.db".
std::optional<std::int64_t> rankInName(const std::string& name);
/// From "device_3", or from 2023's "msprof_3_1_1.json".
std::optional<std::int64_t> deviceInName(const std::string& name);
/// The 14 digits that date an export, or the timestamp in the name of a Kineto trace; 0 for none.
std::int64_t exportTimeInName(const std::string& name);
/// The number of one piece of a split export.
std::optional<std::int64_t> sliceInName(const std::string& name);

/// What to do about a capture that has only raw data.
std::string exportAdvice(const std::filesystem::path& capture, bool isInArchive);

} // namespace npuscope::msprof
