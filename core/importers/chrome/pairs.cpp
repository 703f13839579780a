#include "core/importers/chrome/pairs.h"

#include "core/base/parallel.h"
#include "core/base/translation.h"

namespace npuscope::chrome {
namespace {

constexpr const char* unmatchedEnd = Tr::markForTranslation("an end event with no begin was dropped");
constexpr const char* unmatchedBegin =
    Tr::markForTranslation("a slice that never ends is drawn to the end of the run, and left out of totals");

/// Pairs the marks of one thread or one async identity, given in time order.
class Pairing {
public:
    Diagnostics diagnostics;
    std::vector<Attachment> attachments;

    void begin(const PairMark& mark, PodVector<Task>& lane) {
        m_open.push_back({&lane, lane.size(), mark.offset});
        lane.push_back(Task{mark.time, mark.time, mark.name, TaskKind::OpenEnded, mark.record});
    }

    /// Async slices that share an id need not nest, so a named end looks for its name among the latest begins.
    /// Processes often reuse each other's ids, so a begin on `ownLane`, that of the end's process, comes first.
    void end(const PairMark& mark, bool byName, const PodVector<Task>* ownLane) {
        constexpr std::size_t deepestSearch = 256;
        const auto latest = m_open | std::views::reverse | std::views::take(deepestSearch);
        const auto hasName = [&](const Open& open) {
            return !byName || mark.name == StringId{} || open.task().name == mark.name;
        };
        auto found =
            std::ranges::find_if(latest, [&](const Open& open) { return open.lane == ownLane && hasName(open); });
        if (found == latest.end())
            found = std::ranges::find_if(latest, hasName);
        if (found == latest.end()) {
            diagnostics.warn(Tr::translate(unmatchedEnd), {mark.offset});
            return;
        }
        Task& task = found->task();
        task.end = mark.time;
        task.kind = TaskKind::Work;
        if (mark.record != noId<RecordId>)
            attachments.push_back({task.record, mark.record});
        m_open.erase(std::next(found).base());
    }

    void leaveRestOpen() {
        for (const Open& open : std::exchange(m_open, {}))
            diagnostics.warn(Tr::translate(unmatchedBegin), {open.offset});
    }

private:
    struct Open {
        PodVector<Task>* lane;
        std::size_t index;
        std::uint64_t offset;

        Task& task() const { return (*lane)[index]; }
    };

    std::vector<Open> m_open;
};

void pairThread(PodVector<PairMark> marks, PodVector<Task>& lane, Pairing& pairing) {
    if (!std::ranges::is_sorted(marks, {}, &PairMark::time))
        std::ranges::stable_sort(marks, {}, &PairMark::time);
    for (const PairMark& mark : marks)
        mark.begins ? pairing.begin(mark, lane) : pairing.end(mark, false, &lane);
    pairing.leaveRestOpen();
}

void pairAsync(PodVector<AsyncMark> marks, Tracks& tracks, TraceBuilder& builder, Pairing& pairing) {
    std::ranges::sort(marks, {}, [](const AsyncMark& async) {
        return std::tuple(async.identity, async.mark.time, std::uint64_t{async.mark.offset});
    });
    const auto sameIdentity = [](const AsyncMark& left, const AsyncMark& right) {
        return left.identity == right.identity;
    };
    for (const auto run : std::span(marks) | std::views::chunk_by(sameIdentity)) {
        for (const auto& [mark, identity, track] : run) {
            const std::optional<LaneId> lane = tracks.all()[track].lane;
            if (mark.begins)
                pairing.begin(mark, builder.tasks(*lane));
            else
                pairing.end(mark, true, lane ? &builder.tasks(*lane) : nullptr);
        }
        pairing.leaveRestOpen();
    }
}

void extendOpenSlices(Tracks& tracks, TraceBuilder& builder) {
    auto tasks = tracks.all() | std::views::filter([](const Track& track) { return track.lane.has_value(); }) |
                 std::views::transform([&](const Track& track) { return std::span(builder.tasks(*track.lane)); }) |
                 std::views::join;
    const Ticks last = std::ranges::max(tasks | std::views::transform(&Task::end));
    for (Task& task : tasks)
        if (task.kind == TaskKind::OpenEnded)
            task.end = last;
}

} // namespace

void closePairs(Tracks& tracks, TraceBuilder& builder, Diagnostics& diagnostics) {
    // Lanes are made first, since adding one moves the others.
    std::vector<Track*> threads;
    for (Track& track : tracks.all())
        if (!track.pairMarks.empty())
            tracks.laneOf(*threads.emplace_back(&track));
    for (const AsyncMark& async : tracks.asyncMarks())
        if (async.mark.begins)
            tracks.laneOf(tracks.all()[async.track]);

    std::vector<Pairing> pairings(threads.size() + 1);
    parallelFor(pairings.size(), [&](std::size_t index) {
        if (index < threads.size())
            pairThread(std::move(threads[index]->pairMarks), builder.tasks(*threads[index]->lane), pairings[index]);
        else
            pairAsync(std::move(tracks.asyncMarks()), tracks, builder, pairings[index]);
    });
    for (const Pairing& pairing : pairings) {
        diagnostics.merge(pairing.diagnostics);
        for (const Attachment& attachment : pairing.attachments)
            builder.attach(attachment.extra, attachment.owner);
    }
    if (std::ranges::contains(diagnostics.entries(), Tr::translate(unmatchedBegin), &Diagnostic::message))
        extendOpenSlices(tracks, builder);
}

} // namespace npuscope::chrome
