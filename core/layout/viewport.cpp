#include "core/layout/viewport.h"

#include <cmath>

namespace npuscope {
namespace {

constexpr double shortestLength = 8;
// Times reach 4 * 10^18 either way, and their distance from the anchor must fit in 64 bits.
constexpr Ticks farthestAnchor = 4'500'000'000'000'000'000;
constexpr double longestLength = 9e18;

Ticks moved(Ticks time, double distance) {
    const auto far = static_cast<double>(farthestAnchor);
    if (const double result = static_cast<double>(time) + distance; std::abs(result) >= far)
        return result < 0 ? -farthestAnchor : farthestAnchor;
    return time + static_cast<Ticks>(distance);
}

} // namespace

Viewport::Viewport(Ticks anchor, double offset, double length)
    : m_anchor(moved(anchor, std::floor(offset))),
      m_offset(offset - std::floor(offset)),
      m_length(std::clamp(length, shortestLength, longestLength)) {}

Viewport Viewport::around(TimeRange range, double margin) {
    const auto length = static_cast<double>(range.length());
    const double shown = std::max(length * (1 + 2 * margin), shortestLength);
    return {range.start, (length - shown) / 2, shown};
}

TimeRange Viewport::range() const {
    return {m_anchor, moved(m_anchor, std::ceil(m_offset + m_length))};
}

Ticks Viewport::timeAt(double share) const {
    return moved(m_anchor, std::round(m_offset + share * m_length));
}

Viewport Viewport::zoomed(double factor, double share) const {
    const double length = std::clamp(m_length * factor, shortestLength, longestLength);
    return {m_anchor, m_offset + share * (m_length - length), length};
}

Viewport Viewport::keptWithin(TimeRange bounds) const {
    constexpr double margin = 0.03;
    if (const Viewport whole = around(bounds, margin); m_length >= whole.m_length)
        return whole;
    // Close up, either end of the run may come to the middle. From afar there is less and less room to spare.
    const double slack =
        std::min(m_length / 2, std::max(margin * static_cast<double>(bounds.length()), shortestLength / 2));
    if (shareOf(bounds.start) * m_length > slack)
        return {bounds.start, -slack, m_length};
    if ((1 - shareOf(bounds.end)) * m_length > slack)
        return {bounds.end, slack - m_length, m_length};
    return *this;
}

} // namespace npuscope
