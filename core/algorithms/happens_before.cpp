#include "core/algorithms/happens_before.h"

#include "core/base/buckets.h"
#include "core/base/parallel.h"

#include <array>

namespace npuscope {
namespace {

using Link = HappensBefore::Link;

constexpr std::uint32_t none = UINT32_MAX;
/// One cache line of clock entries.
constexpr std::uint32_t blockWidth = 16;

/// Breadth first, so that steps that are near in time are near in rank, and sweeps stay short.
std::vector<std::uint32_t> sortTopologically(std::span<const std::uint32_t> laneOfStep, std::size_t laneCount,
                                             const Buckets<Link>& outgoing) {
    std::vector<std::uint32_t> next(laneOfStep.size(), none);
    std::vector<std::uint32_t> unmet(laneOfStep.size());
    std::vector<std::uint32_t> last(laneCount, none);
    for (const std::uint32_t step : numbersBelow(laneOfStep.size())) {
        if (const std::uint32_t before = std::exchange(last[laneOfStep[step]], step); before != none) {
            next[before] = step;
            ++unmet[step];
        }
    }
    for (const Link link : outgoing.items)
        ++unmet[link.to];
    std::vector order(std::from_range, numbersBelow(laneOfStep.size()) |
                                           std::views::filter([&](std::uint32_t step) { return unmet[step] == 0; }));
    const auto meet = [&](std::uint32_t step) {
        if (step != none && --unmet[step] == 0)
            order.push_back(step);
    };
    for (std::size_t done = 0; done < order.size(); ++done) { // NOLINT(modernize-loop-convert): it grows.
        const std::uint32_t step = order[done];
        meet(next[step]);
        for (const Link link : outgoing[step])
            meet(link.to);
    }
    return order;
}

} // namespace

/// For each lane of a block, a clock holds the latest step known to come before: 2 * rank + 1 while only a direct link
/// tells of it, and one more once a longer path does.
class HappensBefore::Sweep {
public:
    Sweep(const HappensBefore& order, std::span<const std::uint32_t> columnOfLane)
        : m_order(order), m_columnOfLane(columnOfLane), m_lanes(order.m_laneCount), m_slots(order.m_slotCount) {}

    /// The questions must be asked in order of their later steps' ranks.
    void start(std::uint32_t block, std::uint32_t firstRank) {
        m_block = block;
        m_firstRank = firstRank;
        m_next = std::ranges::lower_bound(m_order.m_events, firstRank, {}, &Event::rank);
        std::ranges::fill(m_lanes, Clock{});
    }

    bool answer(Link question, Paths paths) {
        const std::uint32_t rank = m_order.rankOf(question.to);
        for (; m_next != m_order.m_events.end() && m_next->rank <= rank; ++m_next)
            apply(*m_next);
        const Clock& clock = m_lanes[m_order.laneOf(question.to)];
        return clock[m_columnOfLane[m_order.laneOf(question.from)] % blockWidth] >=
               directEntryOf(m_order.rankOf(question.from)) + (paths == Paths::Indirect ? 1 : 0);
    }

private:
    /// Signed, since SSE2 compares only those.
    using Clock = std::array<std::int32_t, blockWidth>;

    static std::int32_t directEntryOf(std::uint32_t rank) { return static_cast<std::int32_t>(2 * rank + 1); }

    static Clock passedOn(Clock clock) {
        for (std::int32_t& entry : clock)
            entry = (entry + 1) & ~1;
        return clock;
    }

    void apply(const Event& event) {
        Clock& own = m_lanes[event.lane];
        if (event.kind == Event::Kind::Save) {
            m_slots[event.slot] = passedOn(own);
            if (const std::uint32_t column = m_columnOfLane[event.lane]; column / blockWidth == m_block)
                m_slots[event.slot][column % blockWidth] = directEntryOf(event.rank);
            return;
        }
        Clock merged = event.kind == Event::Kind::FirstMerge ? passedOn(own) : own;
        if (event.sourceRank >= m_firstRank) {
            const Clock source = m_slots[event.slot];
            for (std::uint32_t column = 0; column < blockWidth; ++column)
                merged[column] = std::max(merged[column], source[column]);
        }
        own = merged;
    }

    const HappensBefore& m_order;
    std::span<const std::uint32_t> m_columnOfLane;
    std::vector<Clock> m_lanes;
    PodVector<Clock> m_slots;
    std::uint32_t m_block = 0;
    std::uint32_t m_firstRank = 0;
    std::vector<Event>::const_iterator m_next;
};

HappensBefore::HappensBefore(std::vector<std::uint32_t> laneOfStep, std::vector<Link> links)
    : m_laneOfStep(std::move(laneOfStep)),
      m_links(std::move(links)),
      m_laneCount(m_laneOfStep.empty() ? 0 : std::ranges::max(m_laneOfStep) + 1),
      m_ranks(m_laneOfStep.size()) {
    const auto outgoing = groupIntoBuckets(m_links, m_ranks.size(), [](Link link) { return link.from; });
    const auto incoming = groupIntoBuckets(m_links, m_ranks.size(), [](Link link) { return link.to; });
    m_order = sortTopologically(m_laneOfStep, m_laneCount, outgoing);
    std::vector<std::uint32_t> slots(m_ranks.size());
    for (const std::uint32_t rank : numbersBelow(m_order.size())) {
        const std::uint32_t step = m_order[rank];
        m_ranks[step] = rank;
        auto kind = Event::Kind::FirstMerge;
        for (const Link link : incoming[step])
            m_events.push_back(
                {std::exchange(kind, Event::Kind::Merge), rank, laneOf(step), slots[link.from], rankOf(link.from)});
        if (outgoing[step].empty())
            continue;
        slots[step] = m_slotCount++;
        m_events.push_back({Event::Kind::Save, rank, laneOf(step), slots[step], rank});
    }
}

HappensBefore::HappensBefore(const LaneProgram& program, const Execution& execution)
    : HappensBefore({std::from_range, program.steps() | std::views::transform(&LaneProgram::Step::lane)},
                    {std::from_range, execution.pairs | std::views::transform([](const Execution::Pair& pair) {
                                          return Link{pair.signalStep, pair.waitStep};
                                      })}) {}

std::vector<std::uint8_t> HappensBefore::answer(std::span<const Link> questions, const JobContext& job) const {
    return answer(questions, Paths::Any, job);
}

std::vector<std::uint8_t> HappensBefore::answer(std::span<const Link> questions, Paths paths,
                                                const JobContext& job) const {
    std::vector<std::uint8_t> answers(questions.size());
    std::vector<std::uint32_t> columnOfLane(m_laneCount, none);
    std::uint32_t columns = 0;
    PodVector<std::uint32_t> open;
    for (const std::uint32_t index : numbersBelow(questions.size())) {
        const auto [from, to] = questions[index];
        answers[index] = rankOf(from) < rankOf(to) ? 1 : 0;
        if (answers[index] == 0 || laneOf(from) == laneOf(to))
            continue;
        open.push_back(index);
        if (columnOfLane[laneOf(from)] == none)
            columnOfLane[laneOf(from)] = columns++;
    }
    radixSort(open, [&](std::uint32_t index) { return rankOf(questions[index].to); });
    const auto blocks = groupIntoBuckets(open, (columns + blockWidth - 1) / blockWidth, [&](std::uint32_t index) {
        return columnOfLane[laneOf(questions[index].from)] / blockWidth;
    });
    const std::size_t workers = std::min<std::size_t>(coreCount(), blocks.size());
    parallelFor(workers, [&](std::size_t worker) {
        Sweep sweep(*this, columnOfLane);
        for (std::size_t block = worker; block < blocks.size() && !job.isCancelled(); block += workers) {
            const auto sourceRank = [&](std::uint32_t index) { return rankOf(questions[index].from); };
            sweep.start(block, std::ranges::min(blocks[block] | std::views::transform(sourceRank)));
            for (const std::uint32_t index : blocks[block])
                answers[index] = sweep.answer(questions[index], paths) ? 1 : 0;
        }
    });
    return answers;
}

std::vector<std::uint32_t> HappensBefore::redundantLinks(const JobContext& job) const {
    std::vector isRedundant = answer(m_links, Paths::Indirect, job);
    std::vector sorted(std::from_range, numbersBelow(m_links.size()));
    std::ranges::stable_sort(sorted, {}, [&](std::uint32_t index) { return m_links[index]; });
    for (const auto [earlier, later] : sorted | std::views::pairwise)
        isRedundant[later] |= m_links[earlier] == m_links[later] ? 1 : 0;
    return {std::from_range,
            numbersBelow(m_links.size()) | std::views::filter([&](std::uint32_t index) { return isRedundant[index]; })};
}

} // namespace npuscope
