#pragma once

#include "tests/support/job_simulator/trace_event_writer.h"

/// What both profilers take from PyTorch itself.
namespace npuscope::simulator {

/// The timestamp of true time 0, in nanoseconds since the Unix epoch.
inline constexpr Nanoseconds jobStartTime = 1'790'000'000'000'000'000;

/// The input of a writer.
struct RankCapture {
    const Job& job;
    std::size_t rank;
    const RankTimeline& timeline;
    const CaptureQuirks& quirks;
    ClockErrors clockErrors;

    const std::vector<Operation>& operations() const { return job.ranks[rank].operations; }
    std::int64_t pid() const { return 40'000 + 100 * static_cast<std::int64_t>(rank); }
    Track getTrack(HostThread thread) const { return {pid(), pid() + static_cast<std::int64_t>(thread)}; }
    Track getPollingTrack() const { return {pid(), pid() + 10}; }
};

/// "ProfilerStep#3"
std::string formatStepName(int step);

/// Writes operators, step markers of `markerCategory`, and Python frames.
void writeFrameworkEvents(const RankCapture& capture, std::string_view markerCategory, TraceEventWriter& writer);

} // namespace npuscope::simulator
