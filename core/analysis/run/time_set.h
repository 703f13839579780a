#pragma once

#include "core/model/time.h"

#include <span>
#include <vector>

namespace npuscope::analysis {

/// Stretches of time, sorted and merged.
class TimeSet {
public:
    TimeSet() = default;
    /// In any order.
    static TimeSet of(std::vector<TimeRange> ranges);
    static TimeSet unionOf(std::vector<TimeSet> sets);

    /// It must not start before the last one added.
    void add(TimeRange range) {
        if (range.length() <= 0)
            return;
        if (!m_ranges.empty() && range.start <= m_ranges.back().end) {
            m_ranges.back().end = std::max(m_ranges.back().end, range.end);
            return;
        }
        m_ranges.push_back(range);
    }

    TimeSet united(const TimeSet& other) const;
    TimeSet intersected(const TimeSet& other) const;
    TimeSet without(const TimeSet& other) const;
    TimeSet gapsIn(TimeRange window) const;

    std::span<const TimeRange> ranges() const { return m_ranges; }
    bool empty() const { return m_ranges.empty(); }
    Ticks length() const;
    Ticks lengthWithin(TimeRange window) const;

private:
    std::vector<TimeRange> m_ranges;
};

} // namespace npuscope::analysis
