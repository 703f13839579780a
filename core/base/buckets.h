#pragma once

#include "core/base/pod_vector.h"

#include <cstdint>
#include <numeric>
#include <ranges>
#include <vector>

namespace npuscope {

inline auto numbersBelow(std::size_t count) {
    return std::views::iota(0U, static_cast<std::uint32_t>(count));
}

/// Items grouped by a small integer, each bucket in its original order.
template <class T>
struct Buckets {
    PodVector<T> items;
    std::vector<std::uint32_t> offsets;

    std::size_t size() const { return offsets.size() - 1; }
    auto operator[](this auto& self, std::size_t bucket) {
        return std::span(self.items).subspan(self.offsets[bucket], self.offsets[bucket + 1] - self.offsets[bucket]);
    }
};

/// A counting sort. `bucketOf` is called twice for each item, and must stay below `bucketCount`.
template <std::ranges::forward_range Items>
auto groupIntoBuckets(Items&& items, std::size_t bucketCount, auto bucketOf) {
    Buckets<std::ranges::range_value_t<Items>> buckets;
    buckets.offsets.assign(bucketCount + 2, 0);
    for (const auto& item : items)
        ++buckets.offsets[bucketOf(item) + 2];
    std::partial_sum(buckets.offsets.begin(), buckets.offsets.end(), buckets.offsets.begin());
    buckets.items.resize(buckets.offsets.back());
    for (const auto& item : items)
        buckets.items[buckets.offsets[bucketOf(item) + 1]++] = item;
    buckets.offsets.pop_back();
    return buckets;
}

/// A stable sort in linear time by a 32-bit key.
template <class T>
void radixSort(PodVector<T>& items, auto keyOf) {
    constexpr unsigned digitBits = 11;
    constexpr std::uint32_t digitMask = (1U << digitBits) - 1;
    std::uint64_t usedBits = 0;
    for (const T& item : items)
        usedBits |= keyOf(item);
    for (unsigned shift = 0; usedBits >> shift != 0; shift += digitBits) {
        const auto digitOf = [&](const T& item) { return (keyOf(item) >> shift) & digitMask; };
        items = groupIntoBuckets(items, digitMask + 1, digitOf).items;
    }
}

} // namespace npuscope
