#include "core/analysis/critical_path/launch_latency.h"

#include <ranges>

namespace npuscope::analysis {
namespace {

constexpr std::int64_t intervalNs = 250'000'000;
/// Clocks drift by at most one tick in this many: 20 ppm.
constexpr Ticks minTicksPerDriftTick = 50'000;

} // namespace

LaunchLatency::LaunchLatency(const Clock& clock)
    : m_maxSkew(clock.fromNanoseconds(maxClockSkewNs)),
      m_intervalDuration(std::max<Ticks>(1, clock.fromNanoseconds(intervalNs))) {}

void LaunchLatency::addSample(Ticks time, Ticks latency) {
    if (std::abs(latency) > m_maxSkew)
        return;
    Ticks& minimum = m_minima.try_emplace(m_minima.end(), time - time % m_intervalDuration, latency)->second;
    minimum = std::min(minimum, latency);
}

/// Where a stream never runs empty, all its latencies include queueing, and the neighbouring intervals tell more.
void LaunchLatency::finish() {
    const auto limitDrift = [](auto intervals) {
        for (auto [previous, current] : intervals | std::views::pairwise)
            current.second = std::min(current.second, previous.second + std::abs(current.first - previous.first) /
                                                                            minTicksPerDriftTick);
    };
    limitDrift(std::views::all(m_minima));
    limitDrift(std::views::reverse(m_minima));
}

Ticks LaunchLatency::minAt(Ticks time) const {
    if (m_minima.empty())
        return 0;
    const auto after = m_minima.upper_bound(time);
    return (after == m_minima.begin() ? after : std::prev(after))->second;
}

} // namespace npuscope::analysis
