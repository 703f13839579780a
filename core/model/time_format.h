#pragma once

#include "core/base/result.h"
#include "core/model/time.h"

#include <string>

namespace npuscope {

enum class TimeUnit {
    /// Nanoseconds to seconds, whichever reads best.
    Time,
    /// Core cycles at the chip's clock.
    Cycles,
    /// The source's own count.
    Ticks,
};

/// Turns ticks into text and back. Every pane and picture goes through one of these, so they cannot disagree.
class TimeFormat {
public:
    TimeFormat() = default;
    TimeFormat(Clock clock, Ticks origin, std::int64_t coreHertz, TimeUnit unit);

    TimeUnit unit() const { return m_unit; }
    const Clock& clock() const { return m_clock; }
    Ticks origin() const { return m_origin; }
    std::int64_t coreHertz() const { return m_coreHertz; }

    /// A length in the unit's smallest step: nanoseconds, cycles or ticks.
    std::int64_t toSteps(Ticks length) const { return scaleRounded(length, m_stepsPerSecond, m_clock.hertz); }
    Ticks fromSteps(std::int64_t steps) const { return scaleRounded(steps, m_clock.hertz, m_stepsPerSecond); }
    double stepsPerTick() const { return static_cast<double>(m_stepsPerSecond) / static_cast<double>(m_clock.hertz); }
    /// Core cycles, whatever the unit.
    double toCycles(double ticks) const {
        return ticks * static_cast<double>(m_coreHertz) / static_cast<double>(m_clock.hertz);
    }

    /// With every digit: "2,386.5 µs", "129 cycles".
    std::string exact(Ticks length) const { return exactSteps(toSteps(length)); }
    /// To four digits: "2.387 ms".
    std::string brief(Ticks length) const;
    /// Exact, and counted from the origin.
    std::string timeAt(Ticks time) const { return exact(time - m_origin); }
    std::string exactSteps(std::int64_t steps) const;
    /// A mark of a ruler, in the largest unit that suits `reach`.
    std::string rulerLabel(std::int64_t steps, std::int64_t reach) const;

    /// Reads "1.5 ms", "300 cycles" or "2,386.5" as a length. A bare number is microseconds, or cycles or ticks where
    /// that is the unit.
    Result<Ticks> parse(std::string_view text) const;

private:
    std::string countOfSteps(std::int64_t steps) const;

    Clock m_clock;
    Ticks m_origin = 0;
    std::int64_t m_coreHertz = nanosecondsPerSecond;
    TimeUnit m_unit = TimeUnit::Time;
    std::int64_t m_stepsPerSecond = nanosecondsPerSecond;
};

/// `value` / 10^`digits`, with thousands separated and no trailing zeros.
std::string formatFixedPoint(std::int64_t value, int digits);

/// Reads "50 MHz", "1.8GHz" or a bare number of megahertz.
Result<std::int64_t> parseFrequency(std::string_view text);

} // namespace npuscope
