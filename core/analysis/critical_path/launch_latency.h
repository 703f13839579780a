#pragma once

#include "core/model/time.h"

#include <map>

namespace npuscope::analysis {

/// Host and device clocks, and the aligned clocks of ranks, are taken to differ by at most this.
constexpr std::int64_t maxClockSkewNs = 1'000'000;

/// The least time from the start of a host call to the start of the task that it launches, for one device.
///
/// That is a few microseconds, plus the offset of the device's clock, which may be negative and which drifts: by 150 us
/// in 48 s in one capture. So the value follows the lower envelope of the observed latencies.
class LaunchLatency {
public:
    explicit LaunchLatency(const Clock& clock);

    void addSample(Ticks time, Ticks latency);
    /// Call it after the last sample.
    void finish();

    /// Zero if there was no sample.
    Ticks minAt(Ticks time) const;

private:
    Ticks m_maxSkew;
    Ticks m_intervalDuration;
    /// By the start of each interval that has samples.
    std::map<Ticks, Ticks> m_minima;
};

} // namespace npuscope::analysis
