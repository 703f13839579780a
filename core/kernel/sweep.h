#pragma once

#include "core/kernel/kernel.h"
#include "core/model/table.h"

namespace npuscope {

struct SweepAxis {
    std::string parameter;
    std::vector<double> values;
};

/// Reads "1024, 4096", "1..4", "256..2048+256" or "1024..16384*2", and lists of these.
Result<std::vector<double>> parseSweepValues(std::string_view text);

struct Sweep {
    struct Point {
        /// One for each axis.
        std::vector<double> values;
        /// Empty where the kernel does not run to its end.
        std::optional<Ticks> cycles;
        /// Why it cannot be the best; empty for a sound kernel.
        std::string fault;
    };

    std::vector<SweepAxis> axes;
    /// The first axis changes fastest.
    std::vector<Point> points;
    /// The fastest of the sound points; among equals, the first.
    std::optional<std::size_t> best;
    Clock clock;
    /// Whether the same rows lack a price at every point, so that each time is a lower bound.
    bool isAtLeast = false;

    ParameterValues valuesAt(std::size_t point) const;
    /// "Best: tile = 4096, buffers = 2, at 9,100 cycles."
    std::string verdict() const;
};

/// Schedules and checks the kernel for each combination of one or two of its parameters. The rest are as in `base`.
Result<Sweep> sweepKernel(const KernelEstimate& base, double l2HitRatio, std::vector<SweepAxis> axes,
                          const JobContext& job = {});

Table sweepTable(const std::shared_ptr<const Sweep>& sweep);

} // namespace npuscope
