#include "core/base/text.h"
#include "core/base/translation.h"
#include "core/layout/graph_builders.h"

#include <tsl/robin_map.h>

#include <numeric>
#include <set>

namespace npuscope {
namespace {

using Arrow = LaneGraph::Arrow;
using Node = LaneGraph::Node;

constexpr std::size_t mostArrows = 300;

class GroupedGraphBuilder {
public:
    GroupedGraphBuilder(const Trace& trace, const TimeSelection& area, GraphGrouping grouping)
        : m_trace(trace), m_area(area), m_byName(grouping == GraphGrouping::Names) {
        m_graph.grouping = grouping;
    }

    LaneGraph build(const EdgeWalk& edges) && {
        addArrows(edges);
        countTasks();
        std::vector<std::uint32_t> order(m_graph.nodes.size());
        std::ranges::iota(order, 0U);
        std::ranges::stable_sort(order, {}, [this](std::uint32_t index) { return m_graph.nodes[index].range.start; });
        assignColumns(m_graph, order, false);
        assignRows(order);
        return std::move(m_graph);
    }

private:
    /// A name's id, or a lane's plus one with zero for the untimed.
    std::uint32_t keyOf(TaskId task) const {
        if (m_byName)
            return indexOf(m_trace.task(task).name);
        return m_trace.laneOf(task).transform([](LaneId lane) { return indexOf(lane) + 1; }).value_or(0);
    }

    void addArrows(const EdgeWalk& edges) {
        struct Bundle {
            Arrow arrow;
            const Edge* example;
        };
        std::vector<Bundle> bundles;
        tsl::robin_map<std::uint64_t, std::size_t, std::hash<std::uint64_t>, std::equal_to<>,
                       std::allocator<std::pair<std::uint64_t, std::size_t>>, false, tsl::rh::prime_growth_policy>
            places;
        edges([&](const Edge& edge) {
            const std::uint32_t from = keyOf(edge.from);
            const std::uint32_t to = keyOf(edge.to);
            if (from == to)
                return;
            const auto [place, isNew] = places.try_emplace(std::uint64_t{from} << 32 | to, bundles.size());
            if (isNew)
                bundles.push_back({{.count = 0, .kind = edge.kind}, &edge});
            Arrow& arrow = bundles[place->second].arrow;
            ++arrow.count;
            arrow.kind = std::min(arrow.kind, edge.kind);
            arrow.certainty = std::max(arrow.certainty, edge.certainty);
            arrow.blocked = addSaturated(arrow.blocked, blockedTimeOf(m_trace, edge));
        });
        if (bundles.size() > mostArrows) {
            m_graph.caption = Tr::translate(" The {} heaviest of {} are drawn.", mostArrows,
                                            Tr::translatePlural("{} arrow", bundles.size()));
            std::ranges::stable_sort(bundles, std::greater{}, [](const Bundle& bundle) {
                return std::pair(bundle.arrow.blocked, bundle.arrow.count);
            });
            bundles.resize(mostArrows);
        }
        for (auto& [arrow, example] : bundles) {
            arrow.from = nodeOf(example->from);
            arrow.to = nodeOf(example->to);
            arrow.label = withThousands(static_cast<std::int64_t>(arrow.count));
            m_graph.arrows.push_back(std::move(arrow));
        }
    }

    std::uint32_t nodeOf(TaskId task) {
        const auto [entry, isNew] = m_nodes.try_emplace(keyOf(task), static_cast<std::uint32_t>(m_graph.nodes.size()));
        if (isNew) {
            const auto lane = m_trace.laneOf(task);
            const std::string laneName = lane ? m_trace.lane(*lane).name : Tr::translate("Not timed");
            m_graph.nodes.push_back({.kind = m_byName ? Node::Kind::Name : Node::Kind::Lane,
                                     .label = m_byName ? std::string(m_trace.nameOf(task)) : laneName,
                                     .task = task,
                                     .count = 0});
        }
        return entry->second;
    }

    void countTasks() {
        const auto add = [this](Node& node, TaskId id, const Task& task) {
            if (node.count++ == 0 || task.start < node.range.start)
                node.task = id;
            node.range = node.count == 1 ? task.range() : node.range.unitedWith(task.range());
        };
        for (const LaneId lane : m_area.lanes) {
            if (!m_byName && !m_nodes.contains(indexOf(lane) + 1))
                continue;
            forEachTaskIn(m_trace, lane, m_area.range, [&](TaskId id, const Task& task) {
                if (const auto node = m_nodes.find(m_byName ? indexOf(task.name) : indexOf(lane) + 1);
                    node != m_nodes.end())
                    add(m_graph.nodes[node->second], id, task);
            });
        }
        // A node of untimed tasks alone goes after the first node that leads to it.
        for (Node& node : m_graph.nodes)
            if (node.count == 0)
                node.range = {m_area.range.start, m_area.range.start};
        for (const Arrow& arrow : m_graph.arrows)
            if (Node& head = m_graph.nodes[arrow.to]; head.count == 0)
                head.range.start = head.range.end =
                    std::max(head.range.start, m_graph.nodes[arrow.from].range.start + 1);
    }

    /// A band for each group of lanes. Within it a node takes the free row nearest to that of what leads to it.
    void assignRows(std::span<const std::uint32_t> order) {
        std::map<std::uint32_t, std::vector<std::uint32_t>> members;
        for (const std::uint32_t index : order)
            members[m_trace.laneOf(m_graph.nodes[index].task)
                        .transform([this](LaneId lane) { return indexOf(m_trace.lane(lane).group); })
                        .value_or(UINT32_MAX)]
                .push_back(index);
        int firstRow = 0;
        for (auto& [group, nodes] : members) {
            const int rows = m_byName ? packRows(nodes, firstRow) : stackRows(nodes, firstRow);
            m_graph.bands.push_back(
                {group == UINT32_MAX ? Tr::translate("Not timed") : m_trace.pathOf(GroupId{group}), firstRow, rows});
            firstRow += rows;
        }
    }

    int stackRows(std::vector<std::uint32_t>& nodes, int firstRow) {
        std::ranges::sort(nodes, {}, [this](std::uint32_t index) { return m_graph.nodes[index].task; });
        for (const auto [offset, index] : std::views::enumerate(nodes))
            m_graph.nodes[index].row = static_cast<float>(firstRow + offset);
        return static_cast<int>(nodes.size());
    }

    int packRows(std::span<const std::uint32_t> nodes, int firstRow) {
        std::map<int, int> heights;
        int rows = 0;
        for (const std::uint32_t index : nodes)
            rows = std::max(rows, ++heights[m_graph.nodes[index].column]);
        std::set<std::pair<int, int>> taken;
        std::set<std::uint32_t> placed;
        for (const std::uint32_t index : nodes) {
            Node& node = m_graph.nodes[index];
            int wanted = firstRow;
            for (const Arrow& arrow : m_graph.arrows)
                if (arrow.to == index && placed.contains(arrow.from))
                    wanted = static_cast<int>(m_graph.nodes[arrow.from].row);
            node.row = std::ranges::min(std::views::iota(firstRow, firstRow + rows), {}, [&](int row) {
                return std::pair(taken.contains({node.column, row}), std::abs(row - wanted));
            });
            taken.emplace(node.column, node.row);
            placed.insert(index);
        }
        return rows;
    }

    const Trace& m_trace;
    const TimeSelection& m_area;
    bool m_byName;
    tsl::robin_map<std::uint32_t, std::uint32_t> m_nodes;
    LaneGraph m_graph;
};

} // namespace

LaneGraph buildGroupedGraph(const Trace& trace, const EdgeWalk& edges, const TimeSelection& area,
                            GraphGrouping grouping) {
    return GroupedGraphBuilder(trace, area, grouping).build(edges);
}

} // namespace npuscope
