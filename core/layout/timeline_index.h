#pragma once

#include "core/layout/counter_pyramid.h"
#include "core/layout/row_pyramid.h"
#include "core/layout/viewport.h"
#include "core/model/trace.h"

namespace npuscope {

/// The pyramids of a whole trace: all that painting needs beside the trace itself.
class TimelineIndex {
public:
    explicit TimelineIndex(std::shared_ptr<const Trace> trace);

    std::span<const RowPyramid> rowsOf(LaneId lane) const { return m_lanes[indexOf(lane)].rows; }
    const CounterPyramid& counterOf(LaneId lane) const { return m_lanes[indexOf(lane)].counter; }

    /// For each of `columns` equal parts of the viewport, the share of the lanes that is busy: above 0 wherever there
    /// is a task. Over many lanes, short tasks are spread over a few columns, which bounds the cost.
    std::vector<float> busyProfile(std::span<const LaneId> lanes, const Viewport& viewport, int columns) const;
    /// The profile of the trace's focus, over the device's lanes or else over all.
    std::span<const float> overview() const { return m_overview; }

private:
    struct LaneIndex {
        std::vector<RowPyramid> rows;
        CounterPyramid counter{{}};
        /// The rows that hold a task with no parent; the others add no busy time.
        std::vector<std::uint32_t> outerRows;
    };

    std::vector<float> profile(std::span<const LaneId> lanes, const Viewport& viewport, int columns,
                               double mostPieces) const;

    std::shared_ptr<const Trace> m_trace;
    std::vector<LaneIndex> m_lanes;
    std::vector<float> m_overview;
};

} // namespace npuscope
