#pragma once

#include <algorithm>
#include <span>
#include <vector>

namespace npuscope {

/// A stable sort for values that are already a few sorted runs, as the concatenated rows of lanes are.
template <class T>
void mergeSortedRuns(std::span<T> values, auto isLess) {
    std::vector<std::size_t> runs{0};
    for (std::size_t index = 1; index < values.size(); ++index)
        if (isLess(values[index], values[index - 1]))
            runs.push_back(index);
    const auto runAt = [&](std::size_t run) { return run < runs.size() ? values.begin() + runs[run] : values.end(); };
    for (std::size_t step = 1; step < runs.size(); step *= 2)
        for (std::size_t run = 0; run + step < runs.size(); run += 2 * step)
            std::inplace_merge(runAt(run), runAt(run + step), runAt(run + 2 * step), isLess);
}

} // namespace npuscope
