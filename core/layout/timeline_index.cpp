#include "core/layout/timeline_index.h"

#include "core/base/parallel.h"

namespace npuscope {
namespace {

std::vector<std::uint32_t> outerRowsOf(const LaneContent& content) {
    std::vector<std::uint32_t> rows;
    for (std::uint32_t row = 0; row < content.rowCount(); ++row)
        if (row == 0 ||
            std::ranges::contains(std::span(content.parents).subspan(content.rowOffsets[row], content.row(row).size()),
                                  LaneContent::noParent))
            rows.push_back(row);
    return rows;
}

/// Sums densities over stretches of columns, each in constant time, as steps that a final sweep adds up.
class ColumnSums {
public:
    explicit ColumnSums(int columns) : m_steps(columns + 2), m_touches(columns + 2) {}

    void add(double from, double to, double density) {
        const double width = static_cast<double>(m_steps.size()) - 2;
        if (to < 0 || from >= width)
            return;
        from = std::max(from, 0.0);
        to = std::min(to, width);
        step(from, density);
        step(to, -density);
        const auto first = static_cast<std::size_t>(from);
        ++m_touches[first];
        --m_touches[std::max(first + 1, static_cast<std::size_t>(std::ceil(to)))];
    }

    std::vector<float> finish(double divisor) const {
        constexpr double faintest = 1e-6;
        std::vector<float> sums(m_steps.size() - 2);
        double sum = 0;
        std::int64_t touches = 0;
        for (std::size_t column = 0; column < sums.size(); ++column) {
            sum += m_steps[column];
            touches += m_touches[column];
            sums[column] = touches > 0 ? static_cast<float>(std::clamp(sum / divisor, faintest, 1.0)) : 0;
        }
        return sums;
    }

private:
    void step(double at, double height) {
        const auto column = static_cast<std::size_t>(at);
        const double before = at - static_cast<double>(column);
        m_steps[column] += height * (1 - before);
        m_steps[column + 1] += height * before;
    }

    std::vector<double> m_steps;
    std::vector<std::int64_t> m_touches;
};

} // namespace

TimelineIndex::TimelineIndex(std::shared_ptr<const Trace> trace)
    : m_trace(std::move(trace)), m_lanes(m_trace->lanes().size()) {
    parallelFor(m_lanes.size(), [this](std::size_t index) {
        const LaneContent& content = m_trace->content(idAt<LaneId>(index));
        LaneIndex& lane = m_lanes[index];
        for (std::size_t row = 0; row < content.rowCount(); ++row)
            lane.rows.emplace_back(content.row(row));
        lane.counter = CounterPyramid(content.samples);
        lane.outerRows = outerRowsOf(content);
    });

    constexpr int overviewColumns = 2048;
    constexpr double overviewPieces = 2e6;
    std::vector<LaneId> lanes;
    for (const bool deviceOnly : {true, false})
        if (lanes.empty())
            std::ranges::copy_if(m_trace->laneIds(), std::back_inserter(lanes), [&](LaneId lane) {
                const LaneKind kind = m_trace->lane(lane).kind;
                return m_trace->content(lane).totals.tasks > 0 && holdsOwnWork(kind) &&
                       (isOnDevice(kind) || !deviceOnly);
            });
    m_overview = profile(lanes, Viewport::around(m_trace->focus()), overviewColumns, overviewPieces);
}

std::vector<float> TimelineIndex::busyProfile(std::span<const LaneId> lanes, const Viewport& viewport,
                                              int columns) const {
    constexpr double piecesPerFrame = 50'000;
    return profile(lanes, viewport, columns, piecesPerFrame);
}

std::vector<float> TimelineIndex::profile(std::span<const LaneId> lanes, const Viewport& viewport, int columns,
                                          double mostPieces) const {
    const double piecesPerLane =
        std::clamp(mostPieces / static_cast<double>(lanes.size() + 1), 2.0, std::max(2.0, 1.0 * columns));
    const auto resolution = static_cast<Ticks>(viewport.length() / piecesPerLane);
    ColumnSums sums(columns);
    double laneCount = 0;
    for (const LaneId id : lanes) {
        const LaneIndex& lane = m_lanes[indexOf(id)];
        laneCount += lane.rows.empty() ? 0 : 1;
        for (const std::uint32_t row : lane.outerRows)
            lane.rows[row].forEachPiece(viewport.range(), resolution, [&](const Piece& piece, auto, auto) {
                const double density =
                    static_cast<double>(piece.busy) / static_cast<double>(std::max<Ticks>(1, piece.end - piece.start));
                sums.add(viewport.shareOf(piece.start) * columns, viewport.shareOf(piece.end) * columns, density);
            });
    }
    return sums.finish(std::max(laneCount, 1.0));
}

} // namespace npuscope
