#include "widgets/panes/gantt/row_raster.h"

#include "widgets/render/theme.h"

namespace npuscope {
namespace {

/// In columns: runs of tasks no longer than the first are not taken apart, and a task as long as the second is a bar.
constexpr double longestRun = 3;
constexpr double finestDetail = 2;
/// In 256ths of a colour's strength.
constexpr unsigned dimmedStrength = 44;
constexpr unsigned faintestDust = 110;
/// Above any length in columns, so that what stands out wins its column.
constexpr float emphasisWeight = 1e6F;

} // namespace

RowRaster::RowRaster(const View& view, int columns, int labelColumns, QRgb background)
    : m_view(view), m_labelColumns(labelColumns), m_background(background), m_dust(columns) {}

RowRaster::Row RowRaster::draw(LaneId lane, std::size_t row, std::vector<QRgb> ground) {
    m_row = {std::move(ground)};
    m_dustBegin = static_cast<int>(m_dust.size());
    m_dustEnd = 0;

    const RowPyramid& pyramid = m_view.index->rowsOf(lane)[row];
    const std::uint32_t firstId = indexOf(m_view.trace().idOf(lane, pyramid.tasks().front()));
    const Colouring& colouring = *m_view.colouring;
    const TaskSet* const emphasis = m_view.emphasis();
    const Ticks anchor = m_view.viewport.anchor();
    const auto width = static_cast<double>(m_row.colours.size());
    const double columnsPerTick = width / m_view.viewport.length();
    const double shift = m_view.viewport.offset() * columnsPerTick;

    pyramid.forEachPiece(m_view.viewport.range(), static_cast<Ticks>(longestRun / columnsPerTick),
                         [&](const Piece& piece, std::uint32_t first, std::uint32_t count) {
                             const double from = static_cast<double>(piece.start - anchor) * columnsPerTick - shift;
                             const double to = static_cast<double>(piece.end - anchor) * columnsPerTick - shift;
                             if (to < 0 || from > width)
                                 return;
                             const TaskId task{firstId + piece.longest};
                             QRgb colour = colouring.of(task, piece.name);
                             const bool standsOut = emphasis && emphasis->countBefore(TaskId{firstId + first + count}) >
                                                                    emphasis->countBefore(TaskId{firstId + first});
                             if (emphasis && !standsOut)
                                 colour = mixed(m_background, colour, dimmedStrength);

                             if (count == 1 && to - from >= finestDetail) {
                                 addBar(std::max(from, 0.0), std::min(to, width + 1), task, colour);
                                 return;
                             }
                             const auto busy = static_cast<float>(static_cast<double>(piece.busy) * columnsPerTick);
                             addDust(std::max(from, 0.0), std::min(to, width), standsOut ? finestDetail : busy,
                                     standsOut ? emphasisWeight : busy / static_cast<float>(count), colour);
                             if (const auto column = static_cast<int>(from);
                                 piece.busy == 0 && (m_row.points.empty() || column >= m_row.points.back().right))
                                 m_row.points.push_back({column, column + m_labelColumns / 3, task, colour});
                         });
    settleDust();
    return std::move(m_row);
}

void RowRaster::addBar(double from, double to, TaskId task, QRgb colour) {
    constexpr int narrowestWithSeam = 4;
    const auto columns = static_cast<int>(m_row.colours.size());
    const auto left = static_cast<int>(from + 0.5); // NOLINT(bugprone-incorrect-roundings): it is never negative.
    const auto end = static_cast<int>(to + 0.5);    // NOLINT(bugprone-incorrect-roundings)
    const int right = std::min(end, columns);
    std::fill(m_row.colours.begin() + left, m_row.colours.begin() + right, colour);
    // A seam tells two tasks of one colour apart.
    if (end <= columns && right - left >= narrowestWithSeam)
        m_row.colours[right - 1] = mixed(colour, m_background, 230);
    if (right - left >= m_labelColumns)
        m_row.bars.push_back({left, right, task, colour});
}

[[gnu::always_inline]] inline void RowRaster::addDust(double from, double to, float busy, float weight, QRgb colour) {
    const int lastColumn = static_cast<int>(m_dust.size()) - 1;
    const int first = std::min(static_cast<int>(from), lastColumn);
    const int last = std::min(static_cast<int>(to), lastColumn);
    const auto add = [&](Dust& dust, float share) {
        dust.busy += share;
        dust.colour = weight > dust.weight ? colour : dust.colour;
        dust.weight = std::max(dust.weight, weight);
    };
    if (first == last) {
        add(m_dust[first], busy);
    } else {
        const float density = busy / static_cast<float>(to - from);
        for (int column = first; column <= last && column < to; ++column)
            add(m_dust[column],
                density * static_cast<float>(std::min<double>(to, column + 1) - std::max<double>(from, column)));
    }
    m_dustBegin = std::min(m_dustBegin, first);
    m_dustEnd = last + 1;
}

void RowRaster::settleDust() {
    for (int column = m_dustBegin; column < m_dustEnd; ++column) {
        const Dust dust = std::exchange(m_dust[column], {});
        const auto strength = faintestDust + static_cast<unsigned>(std::min(dust.busy, 1.0F) * (256 - faintestDust));
        m_row.colours[column] = mixed(m_row.colours[column], dust.colour, dust.weight < 0 ? 0 : strength);
    }
}

} // namespace npuscope
