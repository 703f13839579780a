#include "core/model/time_format.h"

#include "core/base/text.h"
#include "core/base/translation.h"

#include <array>
#include <cmath>
#include <format>
#include <ranges>

namespace npuscope {
namespace {

struct Scale {
    std::string_view suffix;
    int digits;
    std::int64_t nanoseconds;
};

constexpr std::array scales{Scale{"ns", 0, 1}, Scale{"µs", 3, 1'000}, Scale{"ms", 6, 1'000'000},
                            Scale{"s", 9, nanosecondsPerSecond}};
constexpr const Scale& microseconds = scales[1];

const Scale& scaleFor(std::int64_t nanoseconds) {
    const Scale* best = scales.data();
    for (const Scale& scale : scales)
        if (nanoseconds / scale.nanoseconds != 0)
            best = &scale;
    return *best;
}

std::string inScale(std::int64_t nanoseconds, const Scale& scale) {
    return std::format("{} {}", formatFixedPoint(nanoseconds, scale.digits), scale.suffix);
}

/// The number less its thousands separators, and the unit in upper case.
std::pair<std::string, std::string> splitNumberAndUnit(std::string_view text) {
    text = trimmed(text);
    const std::size_t end = text.find_last_of("0123456789.") + 1;
    std::string number(text.substr(0, end));
    const std::size_t wholeEnd = std::min(number.find('.'), number.size());
    if (const std::size_t comma = number.rfind(',');
        comma != std::string::npos && comma + 4 == wholeEnd && !number.starts_with("0,"))
        std::erase(number, ',');
    else
        std::ranges::replace(number, ',', '.');
    return {number, upperCased(trimmed(text.substr(end)))};
}

} // namespace

TimeFormat::TimeFormat(Clock clock, Ticks origin, std::int64_t coreHertz, TimeUnit unit)
    : m_clock(clock),
      m_origin(origin),
      m_coreHertz(clock.countsCoreCycles() && clock.hertz != nanosecondsPerSecond ? clock.hertz : coreHertz),
      m_unit(clock.kind == TimeKind::Order ? TimeUnit::Ticks : unit) {
    if (m_unit != TimeUnit::Time)
        m_stepsPerSecond = m_unit == TimeUnit::Cycles ? m_coreHertz : clock.hertz;
}

std::string TimeFormat::brief(Ticks length) const {
    const std::int64_t steps = toSteps(length);
    if (m_unit != TimeUnit::Time)
        return countOfSteps(steps);
    std::int64_t precision = 1;
    while (steps / precision / 10'000 != 0)
        precision *= 10;
    const std::int64_t rounded = std::min(scaleRounded(steps, 1, precision), INT64_MAX / precision) * precision;
    return inScale(rounded, scaleFor(rounded));
}

std::string TimeFormat::exactSteps(std::int64_t steps) const {
    if (m_unit != TimeUnit::Time)
        return countOfSteps(steps);
    return inScale(steps, steps / microseconds.nanoseconds == 0 ? scales.front() : microseconds);
}

std::string TimeFormat::rulerLabel(std::int64_t steps, std::int64_t reach) const {
    if (steps == 0)
        return "0";
    return m_unit == TimeUnit::Time ? inScale(steps, scaleFor(reach)) : withThousands(steps);
}

Result<Ticks> TimeFormat::parse(std::string_view text) const {
    const auto [number, unit] = splitNumberAndUnit(text);
    int digits = 0;
    std::int64_t hertz = nanosecondsPerSecond;
    if (unit.starts_with('C') || (unit.empty() && m_unit == TimeUnit::Cycles))
        hertz = m_coreHertz;
    else if (unit.starts_with('T') || unit.starts_with("STEP") || (unit.empty() && m_unit == TimeUnit::Ticks))
        hertz = m_clock.hertz;
    else if (unit.empty() || unit == "US" || unit == "µS" || unit == "μS")
        digits = microseconds.digits;
    else if (const auto* scale =
                 std::ranges::find(scales, unit, [](const Scale& known) { return upperCased(known.suffix); });
             scale != scales.end())
        digits = scale->digits;
    else
        hertz = 0;
    const auto steps = parseScaledDecimal(number, digits);
    if (!steps || hertz == 0)
        return fail(Tr::translate("\"{}\" is not a time; write it like 1.5ms, 250us or 300cycles", text));
    return std::clamp(scaleRounded(*steps, m_clock.hertz, hertz), -largestScaledDecimal, largestScaledDecimal);
}

std::string TimeFormat::countOfSteps(std::int64_t steps) const {
    const auto count = static_cast<std::uint64_t>(steps);
    if (m_unit == TimeUnit::Cycles || m_clock.countsCoreCycles())
        return Tr::translatePlural("{} cycle", count);
    return m_clock.kind == TimeKind::Order ? Tr::translatePlural("{} step", count)
                                           : Tr::translatePlural("{} tick", count);
}

std::string formatFixedPoint(std::int64_t value, int digits) {
    const auto divisor = static_cast<std::int64_t>(std::pow(10, digits));
    std::string text = (value < 0 && value / divisor == 0 ? "-" : "") + withThousands(value / divisor);
    if (const std::int64_t fraction = std::abs(value % divisor); fraction != 0) {
        text += std::format(".{:0{}}", fraction, digits);
        text.erase(text.find_last_not_of('0') + 1);
    }
    return text;
}

Result<std::int64_t> parseFrequency(std::string_view text) {
    constexpr std::array<std::pair<std::string_view, int>, 5> units{
        {{"", 6}, {"HZ", 0}, {"KHZ", 3}, {"MHZ", 6}, {"GHZ", 9}}};
    constexpr std::int64_t lowest = 1'000;
    constexpr std::int64_t highest = 1'000 * nanosecondsPerSecond;
    const auto [number, unit] = splitNumberAndUnit(text);
    for (const auto& [suffix, digits] : units)
        if (const auto hertz = parseScaledDecimal(number, digits);
            unit == suffix && hertz >= lowest && hertz <= highest)
            return *hertz;
    return fail(
        Tr::translate("\"{}\" is not a clock rate from 1 kHz to 1000 GHz; write it like 50MHz or 1.8GHz", text));
}

} // namespace npuscope
