#include "core/layout/counter_pyramid.h"

namespace npuscope {
namespace {

constexpr std::size_t branching = 16;

} // namespace

CounterPyramid::CounterPyramid(std::span<const CounterSample> samples) : m_samples(samples) {
    const auto unite = [](auto run) { return *std::ranges::fold_left_first(run, &ValueRange::unitedWith); };
    const auto summarise = [&](auto&& ranges) {
        m_levels.push_back(ranges | std::views::chunk(branching) | std::views::transform(unite) |
                           std::ranges::to<std::vector>());
    };
    if (samples.size() > branching)
        summarise(samples |
                  std::views::transform([](CounterSample sample) { return ValueRange{sample.value, sample.value}; }));
    while (!m_levels.empty() && m_levels.back().size() > branching)
        summarise(std::span(m_levels.back()));
}

std::optional<ValueRange> CounterPyramid::over(TimeRange range) const {
    const auto countUpTo = [this](Ticks time) {
        return static_cast<std::size_t>(std::ranges::upper_bound(m_samples, time, {}, &CounterSample::time) -
                                        m_samples.begin());
    };
    std::size_t last = countUpTo(range.end);
    if (last == 0)
        return std::nullopt;
    std::size_t first = std::max<std::size_t>(countUpTo(range.start), 1) - 1;
    ValueRange found{m_samples[first].value, m_samples[first].value};
    for (std::size_t level = 0; first < last; ++level) {
        const auto take = [&](std::size_t index) {
            found = found.unitedWith(level == 0 ? ValueRange{m_samples[index].value, m_samples[index].value}
                                                : m_levels[level - 1][index]);
        };
        while (first < last && (first % branching != 0 || level == m_levels.size()))
            take(first++);
        while (first < last && last % branching != 0)
            take(--last);
        first /= branching;
        last /= branching;
    }
    return found;
}

} // namespace npuscope
