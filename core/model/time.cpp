#include "core/model/time.h"

#include "core/base/translation.h"

#include <format>
#include <limits>
#include <utility>

namespace npuscope {
namespace {

__extension__ using Wide = __int128;

std::int64_t saturated(Wide value) {
    using Limits = std::numeric_limits<std::int64_t>;
    return static_cast<std::int64_t>(std::clamp<Wide>(value, Limits::min(), Limits::max()));
}

} // namespace

std::string_view nameOf(TimeKind kind) {
    switch (kind) {
    case TimeKind::Measured: return Tr::markForTranslation("measured");
    case TimeKind::Simulated: return Tr::markForTranslation("simulated");
    case TimeKind::Modelled: return Tr::markForTranslation("modelled");
    case TimeKind::Order: return Tr::markForTranslation("order");
    }
    std::unreachable();
}

std::int64_t Clock::toNanoseconds(Ticks ticks) const {
    return scaleRounded(ticks, nanosecondsPerSecond, hertz);
}

Ticks Clock::fromNanoseconds(std::int64_t nanoseconds) const {
    return scaleRounded(nanoseconds, hertz, nanosecondsPerSecond);
}

std::int64_t scaleRounded(std::int64_t value, std::int64_t multiplier, std::int64_t divisor) {
    if (multiplier == divisor)
        return value;
    const Wide product = Wide{value} * multiplier;
    return saturated((product + (product < 0 ? -divisor : divisor) / 2) / divisor);
}

std::string formatFrequency(std::int64_t hertz) {
    const auto rate = static_cast<double>(hertz);
    return hertz >= nanosecondsPerSecond ? std::format("{} GHz", rate / 1e9) : std::format("{} MHz", rate / 1e6);
}

} // namespace npuscope
