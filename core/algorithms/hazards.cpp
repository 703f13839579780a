#include "core/algorithms/hazards.h"

#include "core/base/buckets.h"

#include <map>

namespace npuscope {
namespace {

/// Who last used each byte of one buffer.
class BufferHistory {
public:
    BufferHistory(const HappensBefore& order, std::span<const MemoryAccess> accesses, std::vector<Hazard>& suspects)
        : m_order(order), m_accesses(accesses), m_suspects(suspects) {}

    void add(std::uint32_t index) {
        const MemoryAccess& access = m_accesses[index];
        const auto first = splitAt(access.begin);
        const auto last = splitAt(access.end);
        for (Users& users : std::ranges::subrange(first, last) | std::views::values) {
            if (users.writer)
                suspect(*users.writer, index);
            if (!access.writes) {
                // An earlier read of the same lane is done when this one is.
                if (!users.readers.empty() && laneOf(users.readers.back()) == laneOf(index))
                    users.readers.pop_back();
                users.readers.push_back(index);
                continue;
            }
            for (const std::uint32_t reader : users.readers)
                suspect(reader, index);
        }
        if (access.writes) {
            first->second = {index};
            m_ranges.erase(std::next(first), last);
        }
    }

private:
    struct Users {
        std::optional<std::uint32_t> writer;
        std::vector<std::uint32_t> readers;
    };
    /// Each range lasts until the next begins.
    using Ranges = std::map<std::uint64_t, Users>;

    Ranges::iterator splitAt(std::uint64_t offset) {
        const auto holder = std::prev(m_ranges.upper_bound(offset));
        return holder->first == offset ? holder : m_ranges.emplace_hint(std::next(holder), offset, holder->second);
    }

    std::uint32_t laneOf(std::uint32_t index) const { return m_order.laneOf(m_accesses[index].step); }

    void suspect(std::uint32_t earlier, std::uint32_t later) {
        if (laneOf(earlier) != laneOf(later))
            m_suspects.push_back({earlier, later});
    }

    const HappensBefore& m_order;
    std::span<const MemoryAccess> m_accesses;
    std::vector<Hazard>& m_suspects;
    Ranges m_ranges{{0, {}}};
};

} // namespace

std::vector<Hazard> findHazards(const HappensBefore& order, std::span<const MemoryAccess> accesses,
                                const JobContext& job) {
    PodVector<std::uint32_t> sorted;
    for (std::uint32_t index = 0; index < accesses.size(); ++index)
        if (accesses[index].begin < accesses[index].end)
            sorted.push_back(index);
    radixSort(sorted, [&](std::uint32_t index) { return order.rankOf(accesses[index].step); });
    radixSort(sorted, [&](std::uint32_t index) { return accesses[index].buffer; });

    std::vector<Hazard> suspects;
    const auto sharesBuffer = [&](std::uint32_t left, std::uint32_t right) {
        return accesses[left].buffer == accesses[right].buffer;
    };
    for (const auto buffer : sorted | std::views::chunk_by(sharesBuffer)) {
        if (job.isCancelled())
            return {};
        BufferHistory history(order, accesses, suspects);
        for (const std::uint32_t index : buffer)
            history.add(index);
    }

    const std::vector questions(std::from_range, suspects | std::views::transform([&](Hazard pair) {
                                                     return HappensBefore::Link{accesses[pair.first].step,
                                                                                accesses[pair.second].step};
                                                 }));
    std::vector<Hazard> hazards;
    for (const auto [pair, isOrdered] : std::views::zip(suspects, order.answer(questions, job)))
        if (!isOrdered)
            hazards.push_back(pair);
    std::ranges::sort(hazards);
    hazards.erase(std::ranges::unique(hazards).begin(), hazards.end());
    return hazards;
}

} // namespace npuscope
