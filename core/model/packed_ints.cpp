#include "core/model/packed_ints.h"

#include <algorithm>
#include <bit>

namespace npuscope {

static_assert(std::endian::native == std::endian::little, "elements are read and written as overlapping words");

PackedInts::PackedInts(std::span<const std::int64_t> values) {
    if (values.empty())
        return;
    std::int64_t smallest = values.front();
    std::int64_t largest = smallest;
    for (const std::int64_t value : values) {
        smallest = std::min(smallest, value);
        largest = std::max(largest, value);
    }
    const auto distanceOf = [smallest](std::int64_t value) {
        return static_cast<std::uint64_t>(value) - static_cast<std::uint64_t>(smallest);
    };
    const unsigned width = (std::bit_width(distanceOf(largest)) + 7) / 8;
    m_smallest = smallest;
    m_largest = largest;
    m_width = width;
    if (width == 0)
        return;
    m_mask = ~std::uint64_t{0} >> (64 - 8 * width);
    // NOLINTNEXTLINE(modernize-avoid-c-arrays)
    m_bytes = std::make_unique_for_overwrite<std::byte[]>(values.size() * width + sizeof(std::uint64_t));
    std::byte* out = m_bytes.get();
    for (const std::int64_t value : values) {
        const std::uint64_t distance = distanceOf(value);
        std::memcpy(out, &distance, sizeof distance);
        out += width;
    }
}

} // namespace npuscope
