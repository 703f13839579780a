#pragma once

#include "core/base/parallel.h"

#include <algorithm>

namespace npuscope {

/// Calls `work(first, last)` side by side, for stretches that together cover the indices below `count`.
inline void parallelForRanges(std::size_t count, const std::function<void(std::size_t, std::size_t)>& work) {
    // Starting a thread costs as much as some thousand cheap steps.
    constexpr std::size_t stretch = 1 << 16;
    parallelFor((count + stretch - 1) / stretch,
                [&](std::size_t index) { work(index * stretch, std::min(count, (index + 1) * stretch)); });
}

} // namespace npuscope
