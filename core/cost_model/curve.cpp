#include "core/cost_model/curve.h"

#include "core/base/translation.h"

#include <algorithm>
#include <cmath>
#include <format>
#include <limits>
#include <utility>

namespace npuscope {

std::string_view nameOf(CurveAxis axis) {
    switch (axis) {
    case CurveAxis::Bytes: return Tr::markForTranslation("bytes");
    case CurveAxis::Repeats: return Tr::markForTranslation("repeats");
    case CurveAxis::Macs: return "MACs";
    case CurveAxis::Elements: return Tr::markForTranslation("elements");
    }
    std::unreachable();
}

double Curve::rateAt(double x) const {
    const auto after = std::ranges::upper_bound(knots, x, {}, &CurvePoint::x);
    if (after == knots.begin())
        return knots.front().rate;
    if (after == knots.end())
        return knots.back().rate;
    const CurvePoint before = *std::prev(after);
    return ((x - before.x) * after->rate + (after->x - x) * before.rate) / (after->x - before.x);
}

double Curve::sizeReaching(double share) const {
    const double wanted = share * peak;
    const auto after = std::ranges::find_if(knots, [&](CurvePoint knot) { return knot.rate >= wanted; });
    if (after == knots.begin() || after == knots.end())
        return after == knots.end() ? knots.back().x : after->x;
    const CurvePoint before = *std::prev(after);
    return std::ceil(std::lerp(before.x, after->x, (wanted - before.rate) / (after->rate - before.rate)));
}

std::string Curve::title() const {
    const std::string operands = from == to && instruction != "MOV" ? from : std::format("{}→{}", from, to);
    return std::format("{} {}{}", instruction, operands, transposed ? ", transposed" : "");
}

// A shortest path over the points, where a segment is allowed if it passes all the points that it skips.
std::vector<CurvePoint> fewestKnots(std::span<const CurvePoint> points, double tolerance) {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    std::vector<std::size_t> segments(points.size(), points.size());
    std::vector<std::size_t> previous(points.size());
    segments[0] = 0;
    for (std::size_t from = 0; from < points.size(); ++from) {
        double lowestSlope = -infinity;
        double highestSlope = infinity;
        for (std::size_t to = from + 1; to < points.size() && lowestSlope <= highestSlope; ++to) {
            const auto slopeTo = [&](double rate) {
                return (rate - points[from].rate) / (points[to].x - points[from].x);
            };
            const double slope = slopeTo(points[to].rate);
            if (lowestSlope <= slope && slope <= highestSlope && segments[from] + 1 < segments[to]) {
                segments[to] = segments[from] + 1;
                previous[to] = from;
            }
            lowestSlope = std::max(lowestSlope, slopeTo(points[to].rate * (1 - tolerance)));
            highestSlope = std::min(highestSlope, slopeTo(points[to].rate * (1 + tolerance)));
        }
    }
    std::vector<CurvePoint> knots{points.back()};
    for (std::size_t index = points.size() - 1; index > 0; index = previous[index])
        knots.push_back(points[previous[index]]);
    std::ranges::reverse(knots);
    return knots;
}

} // namespace npuscope
