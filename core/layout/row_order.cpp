#include "core/layout/row_order.h"

#include "core/base/buckets.h"

#include <algorithm>

namespace npuscope {
namespace {

using Order = std::vector<std::uint32_t>;

class RowOrderer {
public:
    RowOrderer(std::span<const std::uint32_t> groups, std::span<const RowLink> links) : m_places(groups.size()) {
        std::vector<RowLink> both;
        for (const RowLink link : links)
            if (link.from != link.to)
                both.append_range(std::array{link, RowLink{link.to, link.from}});
        m_links = groupIntoBuckets(both, groups.size(), [](RowLink link) { return link.from; });
        for (std::size_t row = 0; row < groups.size(); ++row)
            m_runs.push_back(row > 0 && groups[row] == groups[row - 1] ? m_runs.back() : row);
    }

    /// A walk along the links finds chains; moving rows to their neighbours' middle, and then swapping, finds the rest.
    Order run() {
        constexpr int rounds = 12;
        Order order(std::from_range, std::views::iota(0U, static_cast<std::uint32_t>(m_runs.size())));
        Order best = order;
        std::int64_t shortest = measure(order);
        const auto keepIfShorter = [&] {
            if (const std::int64_t length = measure(order); length < shortest) {
                shortest = length;
                best = order;
            }
        };
        order = walk();
        keepIfShorter();
        for (int round = 0; round < rounds; ++round) {
            centre(order);
            keepIfShorter();
        }
        measure(best);
        for (int round = 0; round < rounds && swapNeighbours(best); ++round) {
        }
        return best;
    }

private:
    /// Also makes this the order that `m_places` describes.
    std::int64_t measure(const Order& order) {
        for (const auto [place, row] : std::views::enumerate(order))
            m_places[row] = place;
        std::int64_t length = 0;
        for (const RowLink link : m_links.items)
            length += std::abs(m_places[link.from] - m_places[link.to]);
        return length;
    }

    /// Breadth first, from the rows with fewest links, which are the ends of chains.
    Order walk() const {
        Order starts(std::from_range, std::views::iota(0U, static_cast<std::uint32_t>(m_runs.size())));
        std::ranges::stable_sort(starts, {}, [&](std::uint32_t row) { return m_links[row].size() - 1; });
        Order order;
        std::vector<bool> isSeen(m_runs.size());
        const auto reach = [&](std::uint32_t row) {
            if (!isSeen[row])
                order.push_back(row);
            isSeen[row] = true;
        };
        for (const std::uint32_t start : starts) {
            std::size_t next = order.size();
            for (reach(start); next < order.size(); ++next)
                for (const RowLink link : m_links[order[next]])
                    reach(link.to);
        }
        std::ranges::stable_sort(order, {}, [&](std::uint32_t row) { return m_runs[row]; });
        return order;
    }

    void centre(Order& order) const {
        std::vector<double> middles(order.size());
        for (const std::uint32_t row : order) {
            std::int64_t sum = m_places[row];
            for (const RowLink link : m_links[row])
                sum += m_places[link.to];
            middles[row] = static_cast<double>(sum) / static_cast<double>(m_links[row].size() + 1);
        }
        std::ranges::stable_sort(order, {}, [&](std::uint32_t row) { return std::pair(m_runs[row], middles[row]); });
    }

    bool swapNeighbours(Order& order) {
        // How many more of a row's links lead down than up, those to `other` aside.
        const auto pullOn = [&](std::uint32_t row, std::uint32_t other) {
            std::int64_t pull = 0;
            for (const RowLink link : m_links[row])
                if (link.to != other)
                    pull += m_places[link.to] > m_places[row] ? 1 : -1;
            return pull;
        };
        bool hasSwapped = false;
        for (auto&& [upper, lower] : order | std::views::pairwise) {
            if (m_runs[upper] != m_runs[lower] || pullOn(upper, lower) <= pullOn(lower, upper))
                continue;
            std::swap(m_places[upper], m_places[lower]);
            std::swap(upper, lower);
            hasSwapped = true;
        }
        return hasSwapped;
    }

    Buckets<RowLink> m_links;
    /// For each row, the first row of its group's run.
    std::vector<std::size_t> m_runs;
    std::vector<std::int64_t> m_places;
};

} // namespace

std::vector<std::uint32_t> orderRows(std::span<const std::uint32_t> groups, std::span<const RowLink> links) {
    return RowOrderer(groups, links).run();
}

} // namespace npuscope
