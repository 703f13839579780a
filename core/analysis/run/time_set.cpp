#include "core/analysis/run/time_set.h"

#include <utility>

namespace npuscope::analysis {

TimeSet TimeSet::of(std::vector<TimeRange> ranges) {
    if (!std::ranges::is_sorted(ranges, {}, &TimeRange::start))
        std::ranges::stable_sort(ranges, {}, &TimeRange::start);
    TimeSet set;
    for (const TimeRange range : ranges)
        set.add(range);
    return set;
}

TimeSet TimeSet::unionOf(std::vector<TimeSet> sets) {
    // In pairs, so that a stretch is copied once for each doubling and not once for each set.
    for (std::size_t step = 1; step < sets.size(); step *= 2)
        for (std::size_t index = 0; index + step < sets.size(); index += 2 * step)
            sets[index] = sets[index].united(std::exchange(sets[index + step], {}));
    return sets.empty() ? TimeSet() : std::move(sets.front());
}

TimeSet TimeSet::united(const TimeSet& other) const {
    TimeSet both;
    auto next = other.m_ranges.begin();
    for (const TimeRange range : m_ranges) {
        for (; next != other.m_ranges.end() && next->start < range.start; ++next)
            both.add(*next);
        both.add(range);
    }
    for (; next != other.m_ranges.end(); ++next)
        both.add(*next);
    return both;
}

TimeSet TimeSet::intersected(const TimeSet& other) const {
    TimeSet shared;
    auto left = m_ranges.begin();
    auto right = other.m_ranges.begin();
    while (left != m_ranges.end() && right != other.m_ranges.end()) {
        shared.add(left->clippedTo(*right));
        ++(left->end < right->end ? left : right);
    }
    return shared;
}

TimeSet TimeSet::without(const TimeSet& other) const {
    return empty() ? TimeSet() : intersected(other.gapsIn({m_ranges.front().start, m_ranges.back().end}));
}

TimeSet TimeSet::gapsIn(TimeRange window) const {
    TimeSet gaps;
    Ticks free = window.start;
    for (const TimeRange range : m_ranges)
        gaps.add(TimeRange{std::exchange(free, range.end), range.start}.clippedTo(window));
    gaps.add(TimeRange{free, window.end}.clippedTo(window));
    return gaps;
}

Ticks TimeSet::length() const {
    return empty() ? 0 : lengthWithin({m_ranges.front().start, m_ranges.back().end});
}

Ticks TimeSet::lengthWithin(TimeRange window) const {
    Ticks length = 0;
    for (auto range = std::ranges::upper_bound(m_ranges, window.start, {}, &TimeRange::end);
         range != m_ranges.end() && range->start < window.end; ++range)
        length += range->clippedTo(window).length();
    return length;
}

} // namespace npuscope::analysis
