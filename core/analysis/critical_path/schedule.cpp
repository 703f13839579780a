#include "core/analysis/critical_path/schedule.h"

#include "core/analysis/critical_path/input_margins.h"
#include "core/analysis/critical_path/schedule_builder.h"
#include "core/analysis/critical_path/split_tasks.h"
#include "core/base/parallel.h"
#include "core/base/prefault.h"

namespace npuscope::analysis {
namespace {

/// The search moves along all lanes at once, which is more streams than a processor follows by itself.
template <class T>
void prefetchAhead(const PodVector<T>& column, std::size_t index) {
    constexpr std::size_t bytesAhead = 256;
    __builtin_prefetch(&column[std::min(index + bytesAhead / sizeof(T), column.size() - 1)]);
}

/// Places each node after its inputs, depth first, so that segments near in time also lie near in memory.
class Sorter {
public:
    Sorter(const ScheduleGraph& graph, Ticks maxClockSkew, Schedule& schedule)
        : m_maxClockSkew(maxClockSkew),
          m_nodes(graph.nodes),
          m_firstArcs(graph.firstArcs),
          m_arcs(graph.arcs),
          m_places(m_nodes.size(), unvisited),
          m_schedule(schedule) {
        schedule.offsets.push_back(0);
    }

    void placeAll(const JobContext& job) {
        for (std::uint32_t node = 0; node < m_nodes.size() && !job.isCancelled(); ++node)
            if (m_places[node] == unvisited && m_nodes[node].segment.kind < SegmentKind::Joint)
                placeWithInputs(node, job);
    }

    std::uint32_t placeOf(TaskId task) const { return m_places[indexOf(task)]; }

private:
    static constexpr std::uint32_t unvisited = UINT32_MAX;
    /// Also stands for a node that is being visited, so that an arc which closes a cycle is left out.
    static constexpr std::uint32_t unplaced = UINT32_MAX - 1;

    bool holds(std::uint32_t source, const Segment& target) const {
        const Segment& segment = m_nodes[source].segment;
        if (segment.kind == SegmentKind::Absent)
            return false;
        if (segment.start <= target.start || segment.kind == SegmentKind::Joint || target.kind == SegmentKind::Joint)
            return true;
        const bool crossesClocks =
            (segment.isOnHost() && target.isOnDevice()) || (segment.isOnDevice() && target.isOnHost());
        return crossesClocks && segment.start - target.start <= m_maxClockSkew;
    }

    void placeWithInputs(std::uint32_t root, const JobContext& job) {
        const auto enter = [this](std::uint32_t node) {
            m_places[node] = unplaced;
            m_stack.push_back({node, m_firstArcs[node]});
            prefetchAhead(m_nodes, node);
            prefetchAhead(m_firstArcs, node);
            prefetchAhead(m_places, node);
        };
        for (enter(root); !m_stack.empty() && !job.isCancelled();) {
            auto& [node, arc] = m_stack.back();
            std::uint32_t next = m_nodes[node].previous;
            if (next != noNode && m_places[next] != unvisited)
                next = noNode;
            for (; next == noNode && arc != noNode; arc = m_arcs[arc].next) {
                prefetchAhead(m_arcs, arc);
                if (const std::uint32_t source = m_arcs[arc].input.segment;
                    m_places[source] == unvisited && holds(source, m_nodes[node].segment))
                    next = source;
            }
            if (next != noNode) {
                enter(next);
                continue;
            }
            place(node);
            m_stack.pop_back();
        }
    }

    void place(std::uint32_t node) {
        Segment segment = m_nodes[node].segment;
        auto& inputs = m_schedule.inputs;
        const auto add = [&](Input input) {
            inputs.push_back(input);
            m_schedule.reach = std::max(m_schedule.reach, m_schedule.segments.size() - input.segment);
        };
        if (const std::uint32_t previous = m_nodes[node].previous; previous != noNode && m_places[previous] < unplaced)
            add(Input{m_places[previous], Reason::Lane, false});
        for (std::uint32_t arc = m_firstArcs[node]; arc != noNode; arc = m_arcs[arc].next)
            if (const Input input = m_arcs[arc].input;
                m_places[input.segment] < unplaced && holds(input.segment, segment))
                add(Input{m_places[input.segment], input.reason, input.isInferred});
        if (segment.kind == SegmentKind::Joint) {
            if (inputs.size() == m_schedule.offsets.back())
                return;
            segment.end = INT64_MIN;
            for (const Input input : std::span(inputs).subspan(m_schedule.offsets.back()))
                segment.start = segment.end = std::max(segment.end, m_schedule.segments[input.segment].end);
        }
        if (segment.isForeground())
            m_schedule.foregroundEnd = std::max(m_schedule.foregroundEnd, segment.end);
        m_places[node] = static_cast<std::uint32_t>(m_schedule.segments.size());
        m_schedule.segments.push_back(segment);
        m_schedule.offsets.push_back(static_cast<std::uint32_t>(inputs.size()));
    }

    struct Visit {
        std::uint32_t node;
        std::uint32_t nextArc;
    };

    Ticks m_maxClockSkew;
    const PodVector<ScheduleGraph::Node>& m_nodes;
    const PodVector<std::uint32_t>& m_firstArcs;
    const PodVector<ScheduleGraph::Arc>& m_arcs;
    PodVector<std::uint32_t> m_places;
    std::vector<Visit> m_stack;
    Schedule& m_schedule;
};

} // namespace

Schedule buildSchedule(const Scope& scope, const JobContext& job, const std::function<void()>& meanwhile) {
    std::optional<ScheduleGraph> graph;
    std::optional<ScheduleBuilder> builder;
    std::vector<std::vector<TaskId>> splits;
    parallelFor(2, [&](std::size_t half) {
        if (half == 0)
            builder.emplace(scope, graph.emplace(scope.trace().taskCount())).addSegments();
        else
            splits = findSplitTasks(scope);
    });
    if (job.isCancelled())
        return {};
    builder->addSplitTasks(splits);

    constexpr std::size_t room = 1 << 16;
    const std::size_t nodes = graph->nodes.size() + room;
    const std::size_t arcs = graph->arcs.size() + scope.trace().edges().all().size() + room;
    std::vector<std::span<const std::byte>> fresh;
    const auto reserve = [&](auto& column, std::size_t size) {
        column.reserve(size);
        fresh.push_back(std::as_bytes(std::span(column.data(), size)));
    };

    Schedule schedule{scope.span(), scope.span().start};
    schedule.launchLatencies.assign_range(builder->streamIndex().launchLatencies());
    reserve(graph->arcs, arcs);
    reserve(schedule.segments, nodes);
    reserve(schedule.inputs, nodes + arcs);
    reserve(schedule.offsets, nodes);
    std::optional<Sorter> sorter;
    parallelFor(2, [&](std::size_t half) {
        if (half == 0) {
            builder->addLinks();
            const Ticks maxClockSkew =
                scope.devices().empty() || !scope.isTimed() ? 0 : scope.trace().clock().fromNanoseconds(maxClockSkewNs);
            sorter.emplace(*graph, maxClockSkew, schedule).placeAll(job);
            if (!job.isCancelled())
                schedule.margins = estimateInputMargins(scope, schedule);
            return;
        }
        for (const auto block : fresh)
            prefault(block.data(), block.size());
        if (meanwhile)
            meanwhile();
    });
    if (job.isCancelled())
        return {};
    for (const std::vector<TaskId>& bars : splits) {
        Schedule::SplitTask whole{scope.trace().task(bars.front()).range(), sorter->placeOf(bars.front())};
        for (const TaskId bar : bars)
            whole.range = whole.range.unitedWith(scope.trace().task(bar).range()).clippedTo(scope.range());
        for (const TaskId bar : bars)
            schedule.splitTasks[bar] = whole;
    }
    schedule.anchoredTasks = std::move(graph->anchoredTasks);
    return schedule;
}

} // namespace npuscope::analysis
