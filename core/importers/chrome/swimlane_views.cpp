#include "core/importers/chrome/swimlane_views.h"

#include "core/base/text.h"
#include "core/base/translation.h"
#include "core/importers/pypto/core_lanes.h"
#include "core/importers/pypto/graph_files.h"
#include "core/importers/pypto/sync_events.h"
#include "core/importers/pypto/task_index.h"

#include <format>

namespace npuscope::chrome {
namespace {

constexpr std::string_view taskKey = "task";
constexpr std::string_view leafKey = "psgId";
constexpr std::array<std::string_view, 2> launchKeys{"run_epoch", "epoch"};

/// The number in "AIV_31" or "AIV0 (core24)".
std::optional<std::int64_t> lastNumberIn(std::string_view name) {
    if (name.ends_with(')'))
        name.remove_suffix(1);
    return parseNumber<std::int64_t>(name.substr(name.find_last_not_of("0123456789") + 1));
}

struct BarName {
    std::string name;
    /// The same on all bars of one task. Empty if the name has none.
    std::string task;
    std::optional<std::int64_t> leaf;
};

/// "seqNo-funcIndex-opIndex-rootIndex-psgId(label)", where a part may be -1.
BarName parseCompilerName(std::string_view text) {
    const std::size_t open = std::min(text.find('('), text.size());
    std::vector<std::int64_t> parts;
    for (std::string_view rest = text.substr(0, open); !rest.empty();) {
        const std::size_t dash = std::min(rest.find('-', 1), rest.size());
        const auto part = parseNumber<std::int64_t>(rest.substr(0, dash));
        if (!part)
            return {std::string(text)};
        parts.push_back(*part);
        rest.remove_prefix(std::min(dash + 1, rest.size()));
    }
    if (parts.size() < 3)
        return {std::string(text)};
    BarName bar{"task", std::format("{}-{}-{}", parts[0], parts[1], parts[2])};
    if (parts.size() > 3 && parts.back() >= 0)
        bar.leaf = parts.back();
    if (text.ends_with(')') && text.size() > open + 2)
        bar.name = text.substr(open + 1, text.size() - open - 2);
    else if (bar.leaf)
        bar.name = std::format("leaf {}", *bar.leaf);
    return bar;
}

/// "softmax(r1t7)"
BarName parseRuntimeName(std::string_view text) {
    const std::size_t open = text.rfind('(');
    if (open == std::string_view::npos || open == 0 || !text.ends_with(')'))
        return {std::string(text)};
    return {std::string(text.substr(0, open)), std::string(text.substr(open + 1, text.size() - open - 2))};
}

/// A task may be drawn many times: on each core that ran a part of it, and in each view.
class DrawnTasks {
public:
    DrawnTasks(std::span<const LaneId> lanes, TraceBuilder& builder)
        : m_index(lanes, builder), m_runs(m_index.size(), 0), m_taskOfBar(m_index.size(), none) {
        for (const std::string_view key : launchKeys)
            m_index.forEachValue(
                key, [&](std::size_t place, const Value& run) { m_runs[place] = toInteger(run).value_or(0); });
    }

    /// A bar that has no `id` is a task of its own.
    void add(const Task& bar, std::string_view id, bool isRepeat) {
        const std::size_t place = *m_index.placeOf(bar.record);
        const std::string key = id.empty() ? std::format("#{}", place) : std::format("{} {}", m_runs[place], id);
        const std::uint32_t task = m_taskOfBar[place] = indexOf(m_keys.intern(key)) - 1;
        if (task == m_tasks.size())
            m_tasks.push_back({{}, isRepeat});
        Drawn& drawn = m_tasks[task];
        if (drawn.isRepeat && !isRepeat)
            drawn = {};
        if (drawn.isRepeat == isRepeat)
            drawn.ends.add(bar);
    }

    void reduceArrows(PodVector<RecordEdge>& edges, std::size_t firstEdge, Diagnostics& diagnostics) const {
        tsl::robin_set<std::uint64_t, PairHash> pairs;
        std::size_t kept = firstEdge;
        for (RecordEdge edge : std::span(edges).subspan(firstEdge)) {
            const std::uint32_t from = taskOf(edge.from);
            const std::uint32_t to = taskOf(edge.to);
            if (edge.kind == EdgeKind::Dependency && from != none && to != none) {
                if (!pairs.insert(std::uint64_t{from} << 32 | to).second)
                    continue;
                edge.from = m_tasks[from].ends.departure;
                edge.to = m_tasks[to].ends.arrival;
            }
            edges[kept++] = edge;
        }
        diagnostics.notice(
            Tr::translate("an arrow that repeats a dependency, for another core or view, is counted once"), {},
            edges.size() - kept);
        edges.resize(kept);
    }

private:
    static constexpr std::uint32_t none = UINT32_MAX;

    struct Drawn {
        pypto::TaskEnds ends;
        /// So far it was seen only in a view that repeats another.
        bool isRepeat = false;
    };
    struct PairHash {
        std::size_t operator()(std::uint64_t pair) const { return hashText({}, pair); }
    };

    std::uint32_t taskOf(RecordId record) const {
        const auto place = m_index.placeOf(record);
        return place ? m_taskOfBar[*place] : none;
    }

    pypto::TaskIndex m_index;
    PodVector<std::int64_t> m_runs;
    PodVector<std::uint32_t> m_taskOfBar;
    StringPool m_keys;
    std::vector<Drawn> m_tasks;
};

/// Returns how many bars it found to be no work of their own.
std::uint64_t renameBars(const Track& track, DrawnTasks& tasks, TraceBuilder& builder) {
    const bool isDerived = !holdsOwnWork(builder.lane(*track.lane).kind);
    std::uint64_t invented = 0;
    RecordBatch ids;
    for (Task& bar : builder.tasks(*track.lane)) {
        if (bar.kind == TaskKind::Instant)
            continue;
        const std::string_view text = builder.strings()[bar.name];
        const bool isSetup = track.layer == Layer::WorkerView && isSetupBar(text);
        const BarName parsed = track.layer == Layer::MachineView ? parseCompilerName(text) : parseRuntimeName(text);
        bar.name = builder.intern(parsed.name);
        if (isDerived || isSetup) {
            bar.kind = TaskKind::Invented;
            ++invented;
        }
        if (track.layer == Layer::AiCpuPhases)
            bar.category = TaskCategory::Control;
        if (track.layer == Layer::AiCpuPhases || isSetup)
            continue;
        tasks.add(bar, parsed.task, track.layer == Layer::SchedulerView);
        if (parsed.task.empty())
            continue;
        ids.setText(taskKey, parsed.task);
        if (parsed.leaf)
            ids.setInteger(leafKey, *parsed.leaf);
        builder.attach(pypto::finishRecord(ids, builder), bar.record);
    }
    builder.addRecords(ids);
    return invented;
}

/// The simulator's script may leave cycles where microseconds belong. A device's times have fractions.
bool seemsToCountCycles(std::span<const LaneId> cores, TraceBuilder& builder) {
    const auto isWhole = [](const Task& bar) { return bar.start % 1000 == 0 && bar.end % 1000 == 0; };
    return !cores.empty() &&
           std::ranges::all_of(cores, [&](LaneId lane) { return std::ranges::all_of(builder.tasks(lane), isWhole); });
}

} // namespace

bool isSwimlane(const Track& track) {
    return track.lane && track.role == TrackRole::Thread && !track.statedKind && isSwimlaneView(track.layer);
}

bool isSetupBar(std::string_view name) {
    const std::string_view stem = name.substr(0, name.find('('));
    return stem == "setup" || stem == "local_setup";
}

void describeSwimlanes(std::span<Track> tracks, TraceBuilder& builder) {
    std::map<GroupId, pypto::CoreLanes> coresOfProcess;
    for (const Track& track : tracks) {
        if (!isSwimlane(track) || track.overflow || track.layer == Layer::AiCpuPhases)
            continue;
        Lane& lane = builder.lane(*track.lane);
        const LaneKind kind = pypto::laneKindOfCore(track.name);
        const auto number = lastNumberIn(track.name);
        if (number && kind != LaneKind::Other) {
            // The compiler's script counts cores from one, and keeps zero for the one that it makes up.
            const bool countsFromOne = track.layer == Layer::MachineView && kind != LaneKind::Derived;
            auto& cores = coresOfProcess.try_emplace(lane.group, builder, lane.group).first->second;
            lane = cores.describe(track.name, *number - (countsFromOne ? 1 : 0));
        }
        const bool holdsMarkers = track.layer == Layer::WorkerView && kind == LaneKind::AiCpu;
        if (holdsMarkers || track.layer == Layer::SchedulerView)
            lane.kind = LaneKind::Derived;
    }
    if (!coresOfProcess.empty())
        builder.conventions = {
            .taskIdKey = std::string(taskKey),
            .subgraphKey = std::string(leafKey),
            .batchKey = "seqNo",
            .edgeAdvice =
                Tr::translate("This merged trace has no dependency arrows. Open the run's raw records with their "
                              "dyn_topo.txt, topo.json or deps.json."),
            .priceAdvice =
                Tr::translate("A merged trace has no instructions. Open a kernel's instructions.csv to price it."),
            .launchKeys = {launchKeys.begin(), launchKeys.end()},
            .shapeKey = "args",
            .kernelHashKeys = pypto::getKernelHashKeys(),
        };
}

void finishSwimlanes(std::span<Track> tracks, std::size_t firstEdge, TraceBuilder& builder, Diagnostics& diagnostics) {
    std::vector<LaneId> lanes;
    for (const Track& track : tracks) {
        if (track.overflow)
            builder.tasks(*track.lane).append(*track.overflow);
        else if (isSwimlane(track))
            lanes.push_back(*track.lane);
    }
    if (lanes.empty())
        return;
    DrawnTasks tasks(lanes, builder);
    for (const Track& track : tracks)
        if (isSwimlane(track) && !track.overflow)
            diagnostics.notice(
                Tr::translate("a bar that the writer invented or repeated is left out of the statistics"), {},
                renameBars(track, tasks, builder));
    tasks.reduceArrows(builder.edges(), firstEdge, diagnostics);
    std::erase_if(lanes, [&](LaneId lane) { return !isCore(builder.lane(lane).kind); });
    if (std::ranges::contains(tracks, Layer::MachineView, &Track::layer) && seemsToCountCycles(lanes, builder))
        diagnostics.notice(Tr::translate(
            "all its times are whole numbers; they are read as microseconds, but may be the simulator's cycles"));
    pypto::addSyncEvents(lanes, true, builder, diagnostics);
}

} // namespace npuscope::chrome
