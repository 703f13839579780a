#include "core/importers/chrome/swimlane_flows.h"

#include "core/importers/chrome/swimlane_views.h"

namespace npuscope::chrome {
namespace {

/// One side of a bar, and the record that an arrow there belongs to.
struct Side {
    Ticks time;
    RecordId record;
};

struct Sides {
    std::vector<Side> starts;
    std::vector<Side> ends;
};

Sides sidesOf(std::span<const Task> bars, const StringPool& strings) {
    Sides sides;
    // Backwards, since an arrow into a setup bar is meant for the task that follows it.
    RecordId task = noId<RecordId>;
    for (const Task& bar : bars | std::views::reverse) {
        if (bar.kind == TaskKind::Instant)
            continue;
        if (!isSetupBar(strings[bar.name])) {
            task = bar.record;
            sides.ends.push_back({bar.end, task});
        }
        sides.starts.push_back({bar.start, task});
    }
    std::ranges::reverse(sides.starts);
    std::ranges::reverse(sides.ends);
    std::ranges::stable_sort(sides.ends, {}, &Side::time);
    return sides;
}

Side nearest(std::span<const Side> sides, Ticks time) {
    if (sides.empty())
        return {time, noId<RecordId>};
    const auto after = std::ranges::lower_bound(sides, time, {}, &Side::time);
    if (after == sides.begin())
        return *after;
    const Side before = *std::prev(after);
    return after == sides.end() || time - before.time < after->time - time ? before : *after;
}

bool isDependency(const FlowPoint& point, const StringPool& strings) {
    const std::string_view label = strings[point.label];
    return label == "dependency" || label == "hb_violation" || label == "machine-view-last-dep";
}

} // namespace

void bindSwimlaneDependencies(std::span<Track> tracks, TraceBuilder& builder) {
    std::vector<std::pair<Track*, Sides>> threads;
    // Arrows leave a bar's start in newer runtime traces and its end in all others. The file does not say which.
    std::int64_t leadOfStarts = 0;
    for (Track& track : tracks) {
        if (!isSwimlane(track) || track.flowPoints.empty())
            continue;
        const Sides& sides =
            threads.emplace_back(&track, sidesOf(sortedTasksOf(track, builder), builder.strings())).second;
        for (FlowPoint& point : track.flowPoints) {
            if (!isDependency(point, builder.strings()))
                continue;
            point.kind = EdgeKind::Dependency;
            if (point.phase != FlowPhase::Start || track.layer == Layer::MachineView)
                continue;
            const Ticks toStart = std::abs(nearest(sides.starts, point.time).time - point.time);
            const Ticks toEnd = std::abs(nearest(sides.ends, point.time).time - point.time);
            leadOfStarts += (toStart < toEnd) - (toEnd < toStart);
        }
    }
    for (const auto& [track, sides] : threads) {
        for (FlowPoint& point : track->flowPoints) {
            const bool isAtEnd = point.phase == FlowPhase::Start && leadOfStarts <= 0;
            if (point.kind == EdgeKind::Dependency)
                point.record = nearest(isAtEnd ? sides.ends : sides.starts, point.time).record;
        }
    }
}

} // namespace npuscope::chrome
