#include "core/base/text.h"
#include "core/base/translation.h"
#include "core/layout/graph_builders.h"

#include <numeric>
#include <set>

namespace npuscope {
namespace {

using Node = LaneGraph::Node;

/// A lane with no more tasks in view than this shows them all.
constexpr std::size_t fewTasks = 8;
constexpr std::size_t longestUnfoldedRun = 2;
/// With more lanes than this, those that no arrow touches are left out.
constexpr std::size_t mostQuietLanes = 24;

/// A lane's tasks near a range, in start order over all its rows, without listing them.
class LaneOrder {
public:
    using Key = std::pair<Ticks, const Task*>;

    LaneOrder(const LaneContent& content, TimeRange range) {
        for (std::size_t row = 0; row < content.rowCount(); ++row)
            if (const auto near = tasksNear(content.row(row), range); !near.empty())
                m_rows.push_back(near);
    }

    static Key keyOf(const Task& task) { return {task.start, &task}; }

    /// The parts of the rows that lie strictly between two keys.
    std::vector<std::span<const Task>> between(Key after, Key before) const {
        std::vector<std::span<const Task>> parts;
        for (const auto row : m_rows) {
            const auto first = std::ranges::upper_bound(row, after, {}, keyOf);
            if (const auto last = std::ranges::lower_bound(first, row.end(), before, {}, keyOf); first != last)
                parts.emplace_back(first, last);
        }
        return parts;
    }

private:
    std::vector<std::span<const Task>> m_rows;
};

constexpr LaneOrder::Key lowestKey{INT64_MIN, nullptr};
constexpr LaneOrder::Key highestKey{INT64_MAX, nullptr};

std::size_t countOf(std::span<const std::span<const Task>> parts) {
    return std::ranges::fold_left(parts | std::views::transform(std::ranges::size), std::size_t{0}, std::plus{});
}

class TaskGraphBuilder {
public:
    TaskGraphBuilder(const Trace& trace, const TimeSelection& area, bool showsQuietTasks)
        : m_trace(trace), m_area(area), m_showsQuietTasks(showsQuietTasks) {}

    LaneGraph build(std::span<const Edge* const> edges, std::optional<TaskId> selection) && {
        for (const Edge* edge : edges)
            for (const TaskId end : {edge->from, edge->to})
                m_keyTasks[m_trace.laneOf(end)].insert(end);
        if (selection)
            m_keyTasks[m_trace.laneOf(*selection)].insert(*selection);
        addLanes();
        if (const auto untimed = m_keyTasks.find(std::nullopt); untimed != m_keyTasks.end()) {
            addBand(Tr::translate("Not timed"));
            for (const TaskId task : untimed->second)
                addTask(task);
        }
        for (const Edge* edge : edges)
            m_graph.arrows.push_back({m_nodes.at(edge->from), m_nodes.at(edge->to),
                                      std::string(edge->label == StringId{} ? "" : m_trace.text(edge->label)), 1,
                                      edge->kind, edge->certainty, blockedTimeOf(m_trace, *edge)});
        assignColumns(m_graph, timeOrder(), true);
        return std::move(m_graph);
    }

private:
    void addLanes() {
        std::vector<LaneId> lanes = m_area.lanes;
        const std::set<LaneId> inArea(std::from_range, lanes);
        for (const auto lane : m_keyTasks | std::views::keys)
            if (lane && !inArea.contains(*lane))
                lanes.push_back(*lane);
        std::erase_if(lanes, [&](LaneId lane) {
            return !m_keyTasks.contains(lane) &&
                   (!m_showsQuietTasks || !holdsOwnWork(m_trace.lane(lane).kind) ||
                    LaneOrder(m_trace.content(lane), m_area.range).between(lowestKey, highestKey).empty());
        });
        const bool hasRoom = lanes.size() <= mostQuietLanes || m_keyTasks.size() <= 1;
        std::size_t quietLanes = 0;
        std::size_t leftOut = 0;
        for (const LaneId lane : lanes) {
            if (m_keyTasks.contains(lane) || (hasRoom && ++quietLanes <= 4 * mostQuietLanes))
                addLane(lane);
            else
                ++leftOut;
        }
        if (leftOut > 0)
            m_graph.caption = Tr::translate(" Left out: {} with no arrow.", Tr::translatePlural("{} lane", leftOut));
    }

    void addLane(LaneId lane) {
        const bool needsGroup = !isCore(m_trace.lane(lane).kind) && m_trace.lane(lane).kind != LaneKind::Pipe;
        addBand(needsGroup || m_trace.group(m_trace.lane(lane).group).parent ? m_trace.pathOf(lane)
                                                                             : m_trace.lane(lane).name);
        const LaneOrder order(m_trace.content(lane), m_area.range);
        const std::size_t longestShown =
            countOf(order.between(lowestKey, highestKey)) <= fewTasks ? fewTasks : longestUnfoldedRun;
        std::vector<LaneOrder::Key> keys;
        if (const auto own = m_keyTasks.find(lane); own != m_keyTasks.end())
            for (const TaskId task : own->second)
                keys.push_back(LaneOrder::keyOf(m_trace.task(task)));
        std::ranges::sort(keys);
        keys.push_back(highestKey);
        LaneOrder::Key previous = lowestKey;
        for (const LaneOrder::Key& key : keys) {
            if (m_showsQuietTasks)
                addQuietRun(lane, order.between(std::exchange(previous, key), key), longestShown);
            if (key.second)
                addTask(m_trace.idOf(lane, *key.second));
        }
    }

    void addQuietRun(LaneId lane, const std::vector<std::span<const Task>>& parts, std::size_t longestShown) {
        const std::size_t count = countOf(parts);
        if (count <= longestShown) {
            std::vector keys(std::from_range, parts | std::views::join | std::views::transform(LaneOrder::keyOf));
            std::ranges::sort(keys);
            for (const LaneOrder::Key& key : keys)
                addTask(m_trace.idOf(lane, *key.second));
            return;
        }
        const Task& first =
            std::ranges::min(parts, {}, [](auto part) { return LaneOrder::keyOf(part.front()); }).front();
        const Ticks end = std::ranges::max(parts | std::views::transform([](auto part) { return part.back().end; }));
        m_graph.nodes.push_back({Node::Kind::CollapsedTasks,
                                 Tr::translatePlural("{} task", count),
                                 latestRow(),
                                 0,
                                 m_trace.idOf(lane, first),
                                 count,
                                 {first.start, end}});
    }

    void addTask(TaskId task) {
        m_nodes[task] = static_cast<std::uint32_t>(m_graph.nodes.size());
        m_graph.nodes.push_back(
            {Node::Kind::Task, std::string(m_trace.nameOf(task)), latestRow(), 0, task, 1, m_trace.task(task).range()});
    }

    float latestRow() const { return static_cast<float>(m_graph.bands.back().firstRow); }

    void addBand(std::string title) {
        m_graph.bands.push_back({std::move(title), static_cast<int>(m_graph.bands.size())});
    }

    /// An untimed node goes after its timed predecessors, or with none before everything.
    /// A wait goes after its signal, although it starts before.
    std::vector<std::uint32_t> timeOrder() const {
        std::vector times(std::from_range, m_graph.nodes | std::views::transform([&](const Node& node) {
                                               return m_trace.laneOf(node.task) ? node.range.start : INT64_MIN;
                                           }));
        for (const LaneGraph::Arrow& arrow : m_graph.arrows)
            if (m_trace.laneOf(m_graph.nodes[arrow.from].task) &&
                (arrow.kind == EdgeKind::Sync || !m_trace.laneOf(m_graph.nodes[arrow.to].task)))
                times[arrow.to] = std::max(times[arrow.to], m_graph.nodes[arrow.from].range.start + 1);
        for (std::size_t index = 1; index < times.size(); ++index)
            if (m_graph.nodes[index].row == m_graph.nodes[index - 1].row && m_trace.laneOf(m_graph.nodes[index].task))
                times[index] = std::max(times[index], times[index - 1]);
        std::vector<std::uint32_t> order(times.size());
        std::ranges::iota(order, 0U);
        std::ranges::stable_sort(order, {}, [&](std::uint32_t index) { return times[index]; });
        return order;
    }

    const Trace& m_trace;
    const TimeSelection& m_area;
    bool m_showsQuietTasks;
    /// The tasks that must be shown, by lane.
    std::map<std::optional<LaneId>, std::set<TaskId>> m_keyTasks;
    std::map<TaskId, std::uint32_t> m_nodes;
    LaneGraph m_graph;
};

} // namespace

LaneGraph buildTaskGraph(const Trace& trace, std::span<const Edge* const> edges, std::optional<TaskId> selection,
                         const TimeSelection& area, bool showsQuietTasks) {
    return TaskGraphBuilder(trace, area, showsQuietTasks).build(edges, selection);
}

} // namespace npuscope
