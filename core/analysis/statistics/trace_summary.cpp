#include "core/analysis/statistics/trace_summary.h"

#include "core/base/shown_name.h"
#include "core/base/translation.h"
#include "core/cost_model/device_chip.h"
#include "core/kernel/kernel.h"

#include <format>

namespace npuscope {

WorkSummary summariseWork(const Trace& trace, bool (*isWanted)(LaneKind)) {
    WorkSummary summary;
    std::optional<TimeRange> span;
    for (const LaneId lane : trace.laneIds()) {
        const LaneTotals& totals = trace.content(lane).totals;
        if (!totals.span || (isWanted && !isWanted(trace.lane(lane).kind)))
            continue;
        ++summary.lanes;
        summary.tasks += totals.tasks;
        summary.total = addSaturated(summary.total, totals.total);
        span = span.value_or(*totals.span).unitedWith(*totals.span);
    }
    summary.span = span.value_or(TimeRange{}).length();
    return summary;
}

std::optional<double> coreUtilisation(const WorkSummary& cores) {
    if (cores.span == 0)
        return std::nullopt;
    return static_cast<double>(cores.total) / static_cast<double>(cores.span) / static_cast<double>(cores.lanes);
}

TraceSummary summarise(const Trace& trace) {
    TraceSummary summary{summariseWork(trace), summariseWork(trace, isCore)};
    for (const LaneId lane : trace.laneIds()) {
        summary.instants += trace.content(lane).totals.instants;
        summary.counterSamples += trace.content(lane).samples.size();
    }
    for (const Edge& edge : trace.edges().all()) {
        summary.flows += edge.isFlowEvent ? 1 : 0;
        summary.inferredEdges += edge.certainty != Certainty::Stated ? 1 : 0;
    }
    return summary;
}

std::optional<double> utilisationOf(const Trace& trace, LaneId lane) {
    const Ticks length = trace.focus().length();
    if (length == 0)
        return std::nullopt;
    return std::min(1.0, static_cast<double>(trace.content(lane).totals.busy) / static_cast<double>(length));
}

bool isLowerBound(const Document& document) {
    return document.kernel &&
           (document.kernel->unpricedCount() > 0 || document.trace->timedTaskCount() < document.trace->taskCount());
}

TimeFormat timeFormatOf(const Document& document, TimeUnit unit) {
    return {document.trace->clock(), document.trace->origin(), resolveChip(document).coreHertz, unit};
}

std::string describeClock(const Clock& clock) {
    if (clock.kind == TimeKind::Order || (clock.source == RateSource::Stated && clock.hertz == nanosecondsPerSecond))
        return shownName(clock.kind);
    return std::format("{}, {}{}", shownName(clock.kind), formatFrequency(clock.hertz),
                       clock.source == RateSource::Assumed ? Tr::translate(" (assumed)") : "");
}

} // namespace npuscope
