#include "core/layout/layered_layout.h"

#include "core/base/buckets.h"

namespace npuscope {
namespace {

/// In rows.
constexpr float wireHeight = 0.2F;
/// Past this many, long arrows go straight.
constexpr std::size_t mostWirePoints = 150'000;

struct Pull {
    std::uint32_t from;
    std::uint32_t to;
};

/// Sugiyama's method. Items are the nodes, and then the points of wires: all the long arrows from one node share one.
class LayeredLayout {
public:
    explicit LayeredLayout(LaneGraph& graph)
        : m_graph(graph), m_columns(graph.nodes.size()), m_firstWirePoints(graph.nodes.size()) {}

    void run() {
        constexpr int sweeps = 8;
        assignColumns();
        addWires();
        m_byColumn = groupIntoBuckets(numbersBelow(m_columns.size()), std::ranges::max(m_columns) + 1,
                                      [&](std::uint32_t item) { return m_columns[item]; });
        m_rows.resize(m_columns.size());
        for (int sweep = 0; sweep <= sweeps; ++sweep)
            for (const std::uint32_t step : numbersBelow(m_byColumn.size()))
                sweep % 2 == 0 ? place(m_byColumn[m_byColumn.size() - 1 - step], Towards::Targets)
                               : place(m_byColumn[step], Towards::Sources);
        for (int sweep = 0; sweep < sweeps / 2; ++sweep)
            for (const std::uint32_t column : numbersBelow(m_byColumn.size()))
                place(m_byColumn[column], Towards::Both);
        publish();
    }

private:
    enum class Towards { Sources, Targets, Both };

    void index(const std::vector<Pull>& pulls) {
        m_outgoing = groupIntoBuckets(pulls, m_columns.size(), [](Pull pull) { return pull.from; });
        m_incoming = groupIntoBuckets(pulls, m_columns.size(), [](Pull pull) { return pull.to; });
    }

    /// Where a cycle leaves no node ready, the first that is left goes next.
    std::vector<std::uint32_t> sortTopologically() const {
        std::vector<std::uint32_t> order;
        std::vector<std::int64_t> unmet(m_columns.size());
        for (const std::uint32_t node : numbersBelow(m_columns.size()))
            if (unmet[node] = std::ssize(m_incoming[node]); unmet[node] == 0)
                order.push_back(node);
        for (std::uint32_t done = 0, firstLeft = 0; done < m_columns.size(); ++done) {
            for (; done == order.size(); ++firstLeft)
                if (std::exchange(unmet[firstLeft], 0) > 0)
                    order.push_back(firstLeft);
            for (const Pull pull : m_outgoing[order[done]])
                if (--unmet[pull.to] == 0)
                    order.push_back(pull.to);
        }
        return order;
    }

    /// As early as can be; then weights and their like move up to their first reader.
    void assignColumns() {
        index({std::from_range, m_graph.arrows | std::views::transform([](const LaneGraph::Arrow& arrow) {
                                    return Pull{arrow.from, arrow.to};
                                })});
        const std::vector order = sortTopologically();
        std::vector<bool> isDone(order.size());
        for (const std::uint32_t node : order) {
            isDone[node] = true;
            for (const Pull pull : m_outgoing[node])
                if (!isDone[pull.to])
                    m_columns[pull.to] = std::max(m_columns[pull.to], m_columns[node] + 1);
        }
        for (const std::uint32_t node : order | std::views::reverse) {
            if (m_incoming[node].size() > m_outgoing[node].size() || m_outgoing[node].empty())
                continue;
            const int nearest = std::ranges::min(m_outgoing[node] |
                                                 std::views::transform([&](Pull pull) { return m_columns[pull.to]; }));
            m_columns[node] = std::max(m_columns[node], nearest - 1);
        }
    }

    void addWires() {
        std::vector<Pull> pulls;
        std::size_t budget = mostWirePoints;
        for (const std::uint32_t node : numbersBelow(m_graph.nodes.size())) {
            const int column = m_columns[node];
            const auto gapOf = [&](Pull pull) { return std::max(0, m_columns[pull.to] - column - 1); };
            const auto gaps = m_outgoing[node] | std::views::transform(gapOf);
            if (const std::size_t cost = std::ranges::fold_left(gaps, std::size_t{0}, std::plus{});
                cost > 0 && cost <= budget) {
                budget -= cost;
                m_firstWirePoints[node] = m_columns.size();
                for (const std::uint32_t point : numbersBelow(std::ranges::max(gaps))) {
                    const auto item = static_cast<std::uint32_t>(m_columns.size());
                    pulls.push_back({point == 0 ? node : item - 1, item});
                    m_columns.push_back(column + 1 + static_cast<int>(point));
                }
            }
            for (const Pull pull : m_outgoing[node])
                if (m_columns[pull.to] > column)
                    pulls.push_back({gapOf(pull) > 0 && m_firstWirePoints[node] != 0
                                         ? m_firstWirePoints[node] + gapOf(pull) - 1
                                         : node,
                                     pull.to});
        }
        index(pulls);
    }

    bool isNode(std::uint32_t item) const { return item < m_graph.nodes.size(); }

    /// A constant hardly pulls, so that the main path stays straight and constants give way.
    float weightOf(std::uint32_t item) const { return m_incoming[item].empty() && m_columns[item] > 0 ? 0.05F : 1; }

    float wantedRowOf(std::uint32_t item, Towards towards) const {
        constexpr float inertia = 0.001F;
        float weight = inertia;
        float sum = inertia * m_rows[item];
        const auto add = [&](std::uint32_t other) {
            weight += weightOf(other);
            sum += weightOf(other) * m_rows[other];
        };
        if (towards != Towards::Targets)
            std::ranges::for_each(m_incoming[item], add, &Pull::from);
        if (towards != Towards::Sources)
            std::ranges::for_each(m_outgoing[item], add, &Pull::to);
        return sum / weight;
    }

    /// The rows nearest to the wanted ones that leave room for all: neighbours that collide move as one block.
    void place(std::span<std::uint32_t> items, Towards towards) {
        struct Block {
            std::size_t first;
            float weight;
            float weightedTop;
            float top() const { return weightedTop / weight; }
        };
        for (const std::uint32_t item : items)
            m_rows[item] = wantedRowOf(item, towards);
        if (towards != Towards::Both)
            std::ranges::sort(items, {}, [&](std::uint32_t item) { return std::pair(m_rows[item], item); });
        std::vector<Block> blocks;
        std::vector<float> offsets;
        float bottom = 0;
        for (const std::uint32_t item : items) {
            const float height = isNode(item) ? 1 : wireHeight;
            Block block{offsets.size(), weightOf(item), weightOf(item) * (m_rows[item] - bottom - height / 2)};
            offsets.push_back(bottom + height / 2);
            bottom += height;
            for (; !blocks.empty() && blocks.back().top() > block.top(); blocks.pop_back())
                block = {blocks.back().first, block.weight + blocks.back().weight,
                         block.weightedTop + blocks.back().weightedTop};
            blocks.push_back(block);
        }
        for (std::size_t end = items.size(); const Block& block : blocks | std::views::reverse)
            for (; end > block.first; --end)
                m_rows[items[end - 1]] = block.top() + offsets[end - 1];
    }

    void publish() {
        const float top = std::ranges::min(m_rows);
        for (float& row : m_rows)
            row -= top;
        for (auto&& [node, column, row] : std::views::zip(m_graph.nodes, m_columns, m_rows)) {
            node.column = column;
            node.row = row;
        }
        for (LaneGraph::Arrow& arrow : m_graph.arrows)
            if (const int gap = m_columns[arrow.to] - m_columns[arrow.from] - 1;
                gap > 0 && m_firstWirePoints[arrow.from] != 0)
                arrow.bends.assign_range(std::span(m_rows).subspan(m_firstWirePoints[arrow.from], gap));
    }

    LaneGraph& m_graph;
    /// By item.
    std::vector<int> m_columns;
    std::vector<float> m_rows;
    /// By node; zero for one that has no wire.
    std::vector<std::uint32_t> m_firstWirePoints;
    Buckets<Pull> m_outgoing;
    Buckets<Pull> m_incoming;
    Buckets<std::uint32_t> m_byColumn;
};

} // namespace

void layOutInLayers(LaneGraph& graph) {
    if (!graph.nodes.empty())
        LayeredLayout(graph).run();
}

} // namespace npuscope
