#pragma once

#include "core/importers/importer.h"

/// Traces whose slices are instructions on a core's pipes.
namespace npuscope::instructions {

/// A cycle is shorter than a nanosecond.
constexpr std::int64_t picosecondsPerSecond = 1'000'000'000'000;

/// A Chrome trace as it is written, in picoseconds and without its flows, for an importer to make sense of.
Result<Trace> readSlices(const InputFile& file, const ImportContext& import, const JobContext& job,
                         Diagnostics& diagnostics);

std::string_view textOf(const Trace& slices, TaskId slice, std::string_view key);

/// Makes each core's group and each pipe's lane when it is first asked for.
class PipeLanes {
public:
    explicit PipeLanes(ImportContext& import) : m_import(import) {}

    /// `core` may be empty.
    LaneId of(const std::string& core, const std::string& pipe, const std::string& title);

private:
    ImportContext& m_import;
    std::map<std::string, GroupId> m_groups;
    std::map<std::pair<std::string, std::string>, LaneId> m_lanes;
};

/// Joins the nth set of each flag to its nth wait.
class FlagPairing {
public:
    /// `scope` keeps apart flags that have one label, such as those of two cores.
    void add(const std::string& scope, const std::string& label, bool waits, Ticks time, RecordId record);
    void link(TraceBuilder& builder, Diagnostics& diagnostics);

private:
    using Uses = std::vector<std::pair<Ticks, RecordId>>;

    /// Sets, then waits.
    std::map<std::pair<std::string, std::string>, std::array<Uses, 2>> m_flags;
};

} // namespace npuscope::instructions
