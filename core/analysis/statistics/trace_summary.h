#pragma once

#include "core/model/document.h"
#include "core/model/time_format.h"

namespace npuscope {

/// Counts and totals over the tasks that count.
struct WorkSummary {
    /// Those with a task.
    std::uint64_t lanes = 0;
    std::uint64_t tasks = 0;
    Ticks span = 0;
    Ticks total = 0;
};

struct TraceSummary {
    WorkSummary all;
    /// Cube and vector cores alone.
    WorkSummary cores;
    std::uint64_t instants = 0;
    std::uint64_t counterSamples = 0;
    /// Edges that the file draws as flow events.
    std::uint64_t flows = 0;
    std::uint64_t inferredEdges = 0;
};

TraceSummary summarise(const Trace& trace);
/// Over the lanes of the wanted kinds, or over all. It does not look at edges, and so is instant.
WorkSummary summariseWork(const Trace& trace, bool (*isWanted)(LaneKind) = nullptr);

/// Busy time over lanes times span; empty for no span.
std::optional<double> coreUtilisation(const WorkSummary& cores);

/// The share of the run in which the lane is busy; empty for a run of no length.
std::optional<double> utilisationOf(const Trace& trace, LaneId lane);

/// Whether some of the work has no price or never ran, so that totals read "at least".
bool isLowerBound(const Document& document);

TimeFormat timeFormatOf(const Document& document, TimeUnit unit);

/// "measured, 50 MHz (assumed)"
std::string describeClock(const Clock& clock);

} // namespace npuscope
