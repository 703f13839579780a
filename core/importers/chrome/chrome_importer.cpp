#include "core/importers/chrome/chrome_importer.h"

#include "core/base/translation.h"
#include "core/importers/chrome/connection_links.h"
#include "core/importers/chrome/event_parser.h"
#include "core/importers/chrome/flows.h"
#include "core/importers/chrome/own_metadata.h"
#include "core/importers/chrome/pairs.h"

namespace npuscope {
namespace {

using namespace chrome;

class ChromeWindowParser final : public WindowParser {
public:
    ChromeWindowParser(Tracks& tracks, Clock clock) : m_tracks(tracks), m_clock(clock) {}

    void parse(JsonWindow& window) override {
        parseEvents(window, m_clock, m_batch);
        m_batch.records.seal();
    }
    Result<> commit() override { return m_tracks.add(m_batch); }

private:
    Tracks& m_tracks;
    Clock m_clock;
    EventBatch m_batch;
};

bool recognises(const FileHead& head) {
    return head.json.has("[{", "ph") || head.json.has("{", "traceEvents");
}

std::vector<LaneId> findLanes(Tracks& tracks, std::initializer_list<LaneKind> kinds, const TraceBuilder& builder) {
    std::vector<LaneId> lanes;
    for (const Track& track : tracks.all())
        if (track.lane && std::ranges::contains(kinds, builder.lane(*track.lane).kind))
            lanes.push_back(*track.lane);
    return lanes;
}

/// MindSpore's timeline has no metadata. Its device operators are the slices with a "fullname" argument.
void observeMindSporeStreams(Tracks& tracks, TraceBuilder& builder) {
    if (!builder.strings().find("fullname"))
        return;
    for (Track& track : tracks.all()) {
        if (!track.lane || track.observedKind || track.role != TrackRole::Thread)
            continue;
        const auto& tasks = builder.tasks(*track.lane);
        if (!tasks.empty() && builder.valueOf(tasks[0].record, "fullname") && builder.valueOf(tasks[0].record, "type"))
            track.observedKind = LaneKind::Stream;
    }
}

/// Ranks on different hosts have different base times. Some writers state one and still count from the epoch.
void addBaseTime(std::int64_t baseTimeNs, const BuilderMark& mark, TraceBuilder& builder) {
    const std::vector<LaneId> lanes = builder.lanesSince(mark);
    const auto isRelative = [&](Ticks time) { return std::abs(time) < baseTimeNs / 2; };
    const auto hasRelativeTimes = [&](LaneId lane) {
        return std::ranges::all_of(builder.tasks(lane), isRelative, &Task::start) &&
               std::ranges::all_of(builder.tasks(lane), isRelative, &Task::end) &&
               std::ranges::all_of(builder.samples(lane), isRelative, &CounterSample::time);
    };
    if (builder.clock != Clock{} || baseTimeNs > largestScaledDecimal / 2 ||
        !std::ranges::all_of(lanes, hasRelativeTimes))
        return;
    for (const LaneId lane : lanes)
        mapTimes(builder.tasks(lane), builder.samples(lane), [baseTimeNs](Ticks time) { return time + baseTimeNs; });
}

Result<> readEvents(const InputFile& file, Tracks& tracks, const JobContext& job, ImportContext& import,
                    Diagnostics& diagnostics) {
    const auto head = FileHead::of(file);
    RETURN_IF_FAILED(head);
    const JsonShape shape =
        head->json.root() == '[' ? JsonShape{"[", {}, {"ph"}, true} : JsonShape{"{[", {"traceEvents"}, {"ph"}, true};
    import.builder.clock = own::clockOf(head->bytes);
    const auto makeParser = [&] { return std::make_unique<ChromeWindowParser>(tracks, import.builder.clock); };
    return readJsonWindows(file, shape, makeParser, diagnostics, job, import.jsonOptions);
}

/// The pieces of a split export share their tracks, so that pairs and flows reach from one into another.
Result<> readPieces(const InputFile& first, Tracks& tracks, ImportContext& import, Diagnostics& diagnostics) {
    const auto jobOf = [&](std::size_t piece) { return stepOf(import.job, piece, import.continuations.size() + 1); };
    RETURN_IF_FAILED(readEvents(first, tracks, jobOf(0), import, diagnostics));
    for (const auto& [index, piece] : std::views::enumerate(import.continuations))
        RETURN_IF_FAILED(import.readSource(piece, chromeFormat, [&](Diagnostics& own) {
            return readEvents(piece, tracks, jobOf(index + 1), import, own);
        }));
    return {};
}

Result<> read(const InputFile& file, ImportContext& import, Diagnostics& diagnostics) {
    TraceBuilder& builder = import.builder;
    const BuilderMark mark = builder.mark();
    Tracks tracks(builder, import.parentGroup);
    RETURN_IF_FAILED(readPieces(file, tracks, import, diagnostics));

    closePairs(tracks, builder, diagnostics);
    if (std::ranges::none_of(tracks.all(), [](const Track& track) { return track.lane.has_value(); }))
        return nothingToShow(Tr::translate("it holds no slice, instant or counter"), diagnostics);
    observeMindSporeStreams(tracks, builder);
    tracks.applyMetadata();
    joinFlows(tracks, builder, diagnostics);
    linkByConnectionId(findLanes(tracks, {LaneKind::Host}, builder),
                       findLanes(tracks, {LaneKind::Stream, LaneKind::Collective}, builder), mark, builder,
                       diagnostics);
    if (const auto baseTimeNs = tracks.baseTimeNs())
        addBaseTime(*baseTimeNs, mark, builder);
    return {};
}

} // namespace

Importer chromeImporter() {
    return {chromeFormat, Tr::markForTranslation("Chrome trace JSON (msprof, torch_npu, Kineto)"), recognises, read};
}

} // namespace npuscope
