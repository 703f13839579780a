#include "core/importers/chrome/flows.h"

#include "core/base/buckets.h"
#include "core/base/parallel.h"
#include "core/base/translation.h"
#include "core/importers/chrome/swimlane_flows.h"
#include "core/importers/chrome/swimlane_views.h"

namespace npuscope::chrome {
namespace {

/// Finds the slices at times that come in order, in one sweep over a lane.
class SliceSweep {
public:
    explicit SliceSweep(std::span<const Task> tasks) : m_tasks(tasks) {}

    /// The shortest slice that starts at `time`, else the deepest around it, else one that ends there.
    RecordId enclosing(Ticks time) {
        for (; m_entered < m_tasks.size() && m_tasks[m_entered].start <= time; ++m_entered) {
            const Task& task = m_tasks[m_entered];
            if (task.kind == TaskKind::Instant)
                continue;
            leaveEnded(task.start);
            m_open.push_back(&task);
        }
        if (m_open.empty() || m_open.back()->start != time)
            leaveEnded(time);
        if (!m_open.empty())
            return m_open.back()->record;
        return m_lastEnded && m_lastEnded->end == time ? m_lastEnded->record : noId<RecordId>;
    }

    RecordId firstFrom(Ticks time) {
        while (m_next < m_tasks.size() && (m_tasks[m_next].start < time || m_tasks[m_next].kind == TaskKind::Instant))
            ++m_next;
        return m_next < m_tasks.size() ? m_tasks[m_next].record : noId<RecordId>;
    }

private:
    void leaveEnded(Ticks time) {
        for (; !m_open.empty() && m_open.back()->end <= time; m_open.pop_back())
            if (!m_lastEnded || m_open.back()->end > m_lastEnded->end)
                m_lastEnded = m_open.back();
    }

    std::span<const Task> m_tasks;
    std::size_t m_entered = 0;
    std::size_t m_next = 0;
    std::vector<const Task*> m_open;
    const Task* m_lastEnded = nullptr;
};

void bindToSlices(std::span<FlowPoint> points, std::span<const Task> tasks) {
    if (!std::ranges::is_sorted(points, {}, &FlowPoint::time))
        std::ranges::stable_sort(points, {}, &FlowPoint::time);
    SliceSweep sweep(tasks);
    for (FlowPoint& point : points)
        if (point.record == noId<RecordId>)
            point.record =
                point.phase == FlowPhase::EndAtNextSlice ? sweep.firstFrom(point.time) : sweep.enclosing(point.time);
}

struct Joined {
    PodVector<RecordEdge> edges;
    std::uint64_t endsWithoutStart = 0;
    std::uint64_t startsWithoutEnd = 0;
    std::uint64_t offAnySlice = 0;
};

/// Joins each step or end to the latest start or step before it. Clocks differ, so an end may also precede its start.
void joinChain(std::span<const FlowPoint> chain, Joined& joined) {
    const auto isStart = [](const FlowPoint& point) { return point.phase == FlowPhase::Start; };
    const auto firstStart = std::ranges::find_if(chain, isStart);
    if (firstStart == chain.end()) {
        joined.endsWithoutStart += chain.size();
        return;
    }
    if (std::ranges::all_of(chain, isStart))
        joined.startsWithoutEnd += chain.size();
    RecordId source = firstStart->record;
    for (const FlowPoint& point : chain) {
        if (isStart(point)) {
            source = point.record;
            continue;
        }
        if (source == noId<RecordId> || point.record == noId<RecordId>)
            ++joined.offAnySlice;
        else
            joined.edges.push_back({source, point.record, point.label, point.kind, Certainty::Stated, true});
        if (point.phase == FlowPhase::Step && point.record != noId<RecordId>)
            source = point.record;
    }
}

void joinBucket(std::span<FlowPoint> points, Joined& joined) {
    // Identities are hashes, so their next bits spread a bucket evenly, and leave little to sort.
    const std::size_t mask = std::bit_ceil(points.size()) - 1;
    auto fine = groupIntoBuckets(points, mask + 1, [mask](const FlowPoint& point) { return point.identity & mask; });
    for (std::size_t index = 0; index < fine.size(); ++index)
        if (fine[index].size() > 1)
            std::ranges::sort(fine[index], {}, [](const FlowPoint& point) {
                return std::tuple(point.identity, point.time, FlowPhase{point.phase}, point.record);
            });
    const auto sameIdentity = [](const FlowPoint& left, const FlowPoint& right) {
        return left.identity == right.identity;
    };
    for (const auto chain : std::span(fine.items) | std::views::chunk_by(sameIdentity))
        joinChain(chain, joined);
}

} // namespace

void joinFlows(Tracks& tracks, TraceBuilder& builder, Diagnostics& diagnostics) {
    const std::size_t firstEdge = builder.edges().size();
    bindSwimlaneDependencies(tracks.all(), builder);
    std::vector<Track*> withFlows;
    for (Track& track : tracks.all())
        if (!track.flowPoints.empty())
            withFlows.push_back(&track);
    parallelFor(withFlows.size(), [&](std::size_t index) {
        if (Track& track = *withFlows[index]; track.lane)
            bindToSlices(track.flowPoints, sortedTasksOf(track, builder));
    });

    constexpr unsigned bucketBits = 8;
    const auto pointsOf = [](const Track* track) -> const PodVector<FlowPoint>& { return track->flowPoints; };
    auto buckets = groupIntoBuckets(withFlows | std::views::transform(pointsOf) | std::views::join, 1U << bucketBits,
                                    [](const FlowPoint& point) { return point.identity >> (64 - bucketBits); });
    for (Track* track : withFlows)
        track->flowPoints = {};
    std::vector<Joined> results(buckets.size());
    parallelFor(buckets.size(), [&](std::size_t index) { joinBucket(buckets[index], results[index]); });
    buckets = {};

    for (const Joined& joined : results) {
        builder.edges().append(joined.edges);
        diagnostics.notice(Tr::translate("a flow end with no start gives no arrow of its own"), {},
                           joined.endsWithoutStart);
        diagnostics.notice(Tr::translate("a flow start with no end gives no arrow"), {}, joined.startsWithoutEnd);
        diagnostics.notice(Tr::translate("a flow with an end on no slice gives no arrow"), {}, joined.offAnySlice);
    }
    finishSwimlanes(tracks.all(), firstEdge, builder, diagnostics);
}

} // namespace npuscope::chrome
