#pragma once

#include "core/model/lane.h"

#include <algorithm>
#include <span>
#include <vector>

namespace npuscope {

struct ValueRange {
    double lowest;
    double highest;

    ValueRange unitedWith(ValueRange other) const {
        return {std::min(lowest, other.lowest), std::max(highest, other.highest)};
    }
};

/// A counter's extremes over any stretch of time, in logarithmic time.
class CounterPyramid {
public:
    /// The samples must outlive the pyramid.
    explicit CounterPyramid(std::span<const CounterSample> samples);

    /// Over the values in force at any time in [start, end]. Empty before the first sample.
    std::optional<ValueRange> over(TimeRange range) const;

private:
    std::span<const CounterSample> m_samples;
    /// Level n summarises runs of 16^(n+1) samples.
    std::vector<std::vector<ValueRange>> m_levels;
};

} // namespace npuscope
