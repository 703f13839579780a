#pragma once

#include <span>
#include <string>
#include <vector>

namespace npuscope {

/// What a curve's x counts.
enum class CurveAxis { Bytes, Repeats, Macs, Elements };

std::string_view nameOf(CurveAxis axis);

struct CurvePoint {
    double x;
    double rate;
    bool operator==(const CurvePoint&) const = default;
};

/// Throughput against size: bytes per cycle, or for MMAD operations per cycle.
struct Curve {
    std::string instruction;
    /// Memories for a move, dtypes otherwise.
    std::string from;
    std::string to;
    bool transposed = false;
    CurveAxis axis = CurveAxis::Elements;
    /// Sorted by x, and never empty.
    std::vector<CurvePoint> knots;
    /// The best rate measured, which the knots may have passed over.
    double peak = 0;
    /// What a user should know about its prices.
    std::string note;
    /// The chip that it was measured on, where the model borrows it from another.
    std::string lender;

    /// Linear between knots, and level beyond them.
    double rateAt(double x) const;
    /// The same, except that from the last knot on it gives the peak.
    double rateOrPeakAt(double x) const { return x >= knots.back().x ? peak : rateAt(x); }
    /// The smallest size at which the rate reaches this share of the peak.
    double sizeReaching(double share) const;
    /// "MOV GM→L1, transposed", "VADD FP16"
    std::string title() const;
};

/// The fewest of `points`, the two ends among them, whose interpolation stays within `tolerance` of every rate.
std::vector<CurvePoint> fewestKnots(std::span<const CurvePoint> points, double tolerance);

} // namespace npuscope
