#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

namespace npuscope {

/// Time in the unit of its source: nanoseconds, counter ticks, cycles or steps.
using Ticks = std::int64_t;

constexpr std::int64_t nanosecondsPerSecond = 1'000'000'000;

/// Runs over [start, end).
struct TimeRange {
    Ticks start = 0;
    Ticks end = 0;

    Ticks length() const { return end - start; }
    /// Unlike a strict overlap, this also holds for a zero-length `other` inside the range.
    bool touches(TimeRange other) const {
        return other.start == other.end ? start <= other.start && other.start <= end
                                        : other.start < end && start < other.end;
    }
    TimeRange clippedTo(TimeRange bounds) const {
        return {std::clamp(start, bounds.start, bounds.end), std::clamp(end, bounds.start, bounds.end)};
    }
    TimeRange unitedWith(TimeRange other) const { return {std::min(start, other.start), std::max(end, other.end)}; }
    bool operator==(const TimeRange&) const = default;
};

enum class TimeKind { Measured, Simulated, Modelled, Order };

std::string_view nameOf(TimeKind kind);

/// Where a clock's rate came from.
enum class RateSource {
    Stated, ///< The format or the file fixes it.
    Assumed,
    User,
};

/// What one tick is.
struct Clock {
    TimeKind kind = TimeKind::Measured;
    std::int64_t hertz = nanosecondsPerSecond;
    RateSource source = RateSource::Stated;

    /// Simulators and the model count core cycles; devices count a slower system counter.
    bool countsCoreCycles() const { return kind == TimeKind::Simulated || kind == TimeKind::Modelled; }
    /// Rounds half away from zero, and saturates.
    std::int64_t toNanoseconds(Ticks ticks) const;
    Ticks fromNanoseconds(std::int64_t nanoseconds) const;
    bool operator==(const Clock&) const = default;
};

/// `value * multiplier / divisor` without overflow on the way; rounds half away from zero, and saturates.
std::int64_t scaleRounded(std::int64_t value, std::int64_t multiplier, std::int64_t divisor);

/// Adds lengths that a damaged file may have made absurd.
inline Ticks addSaturated(Ticks left, Ticks right) {
    Ticks sum = 0;
    return __builtin_add_overflow(left, right, &sum) ? INT64_MAX : sum;
}

/// "50 MHz", "1.85 GHz"
std::string formatFrequency(std::int64_t hertz);

} // namespace npuscope
