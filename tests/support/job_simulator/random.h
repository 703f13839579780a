#pragma once

#include <cstdint>
#include <initializer_list>

namespace npuscope::simulator {

/// SplitMix64. Unlike the standard distributions, it gives the same values with every standard library.
class Random {
public:
    /// Different `keys` give independent sequences.
    Random(std::initializer_list<std::uint64_t> keys) {
        for (const std::uint64_t key : keys)
            m_state = drawBits() ^ key;
    }

    /// In [min, max].
    std::int64_t drawInteger(std::int64_t min, std::int64_t max) {
        return min + static_cast<std::int64_t>(drawBits() % static_cast<std::uint64_t>(max - min + 1));
    }
    /// In [min, max).
    double drawReal(double min, double max) {
        return min + (max - min) * static_cast<double>(drawBits() >> 11U) * 0x1p-53;
    }
    bool drawBoolean(double probability = 0.5) { return drawReal(0, 1) < probability; }
    auto drawElement(const auto& range) { return range[drawBits() % range.size()]; }

private:
    std::uint64_t drawBits() {
        std::uint64_t bits = m_state += 0x9e3779b97f4a7c15;
        bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111eb;
        return bits ^ (bits >> 31U);
    }

    std::uint64_t m_state = 0;
};

} // namespace npuscope::simulator
