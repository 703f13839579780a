#include "core/analysis/overlap/collective_parts.h"

#include "core/model/trace_metadata.h"

namespace npuscope::analysis {
namespace {

/// A collective's bar is derived from its first and last parts, and rounded separately.
constexpr std::int64_t roundingNs = 10;
/// How far a task that wraps the parts may reach past them.
constexpr std::int64_t maxWrapperOverhangNs = 20'000;
/// A call with more launches is the capture of a graph that was replayed many times.
constexpr std::size_t maxLaunchesOfCall = 16'384;

bool canBePart(const Task& task) {
    using enum TaskCategory;
    return task.counts() &&
           std::ranges::contains(std::array{Copy, Wait, Signal, Control, Unknown}, TaskCategory{task.category});
}

class PartFinder {
public:
    PartFinder(const Scope& scope, const DeviceLanes& device)
        : m_scope(scope),
          m_trace(scope.trace()),
          m_device(device),
          m_rounding(m_trace.clock().fromNanoseconds(roundingNs)),
          m_overhang(m_trace.clock().fromNanoseconds(maxWrapperOverhangNs)) {}

    std::span<const TaskId> findParts(TaskId collective, TimeRange range) {
        m_parts.clear();
        addLaunchedParts(collective, range);
        // A task that merely coincides with the collective is no part where the launch has named them.
        const bool wasLaunched = !m_parts.empty();
        for (const LaneId lane : m_device.streams)
            if (sharesBoundary(lane, range, wasLaunched))
                addPartsOnStream(lane, range);
        return m_parts;
    }

private:
    void add(TaskId id, const Task& task) {
        if (m_scope.range().touches(task.range()) && m_assigned.insert(id).second)
            m_parts.push_back(id);
    }

    void addLaunchedParts(TaskId collective, TimeRange range) {
        for (const Edge& launch : m_trace.edges().to(collective)) {
            const Task& call = m_trace.task(launch.from);
            const auto launches = m_trace.edges().from(launch.from);
            if (launch.kind != EdgeKind::Launch || call.category != TaskCategory::Api ||
                m_trace.metadata().findCallRole(call.name) || launches.size() > maxLaunchesOfCall)
                continue;
            for (const Edge& edge : launches) {
                const Task& task = m_trace.task(edge.to);
                if (edge.kind == EdgeKind::Launch && canBePart(task) && task.start <= range.end + m_overhang &&
                    task.end >= range.start - m_overhang &&
                    std::ranges::binary_search(m_device.streams, m_trace.laneOf(edge.to)))
                    add(edge.to, task);
            }
        }
    }

    bool fits(const Task& task, TimeRange range) const {
        const bool mayWrap = task.category == TaskCategory::Control || task.category == TaskCategory::Unknown;
        const Ticks margin = mayWrap ? m_overhang : m_rounding;
        return canBePart(task) && task.start >= range.start - margin && task.end <= range.end + margin &&
               task.start < range.end + (task.duration() == 0 ? 1 : 0) && task.end > range.start;
    }

    bool sharesBoundary(LaneId lane, TimeRange range, bool mustBeAssigned) const {
        bool shares = false;
        for (const Ticks time : {range.start, range.end})
            forEachTaskIn(m_trace, lane, {time - m_rounding, time + m_rounding + 1}, [&](TaskId id, const Task& task) {
                const Ticks distance = std::min(std::abs(task.start - range.start), std::abs(task.end - range.end));
                shares |= distance <= m_rounding && fits(task, range) && m_assigned.contains(id) == mustBeAssigned;
            });
        return shares;
    }

    void addPartsOnStream(LaneId lane, TimeRange range) {
        forEachTaskIn(m_trace, lane, range, [&](TaskId id, const Task& task) {
            if (fits(task, range))
                add(id, task);
        });
    }

    const Scope& m_scope;
    const Trace& m_trace;
    const DeviceLanes& m_device;
    Ticks m_rounding;
    Ticks m_overhang;
    tsl::robin_set<TaskId> m_assigned;
    std::vector<TaskId> m_parts;
};

} // namespace

void forEachCollectiveWithParts(const Scope& scope, const DeviceLanes& device,
                                const std::function<void(TaskId, std::span<const TaskId>)>& visit) {
    PartFinder finder(scope, device);
    for (const LaneId lane : device.collectives)
        scope.forEachTask(
            lane, [&](TaskId id, const Task& task, TimeRange) { visit(id, finder.findParts(id, task.range())); });
}

} // namespace npuscope::analysis
