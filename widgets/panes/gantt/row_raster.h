#pragma once

#include "widgets/state/view.h"

namespace npuscope {

/// Turns a row of tasks into one colour for each column of pixels, at a cost that follows the columns.
///
/// A task of a few columns is a solid bar. Shorter ones are dust: a column takes the colour of its longest, and is the
/// stronger the busier it is, but never so faint that a task vanishes.
class RowRaster {
public:
    /// A bar with room for a label, or a task of no length.
    struct Feature {
        int left;
        int right;
        TaskId task;
        QRgb colour;
    };

    struct Row {
        std::vector<QRgb> colours;
        std::vector<Feature> bars;
        /// Thinned so that they do not touch.
        std::vector<Feature> points;
    };

    /// Bars of at least `labelColumns` are listed.
    RowRaster(const View& view, int columns, int labelColumns, QRgb background);

    /// `ground` has a colour for each column, to go behind the tasks.
    Row draw(LaneId lane, std::size_t row, std::vector<QRgb> ground);

private:
    struct Dust {
        float busy = 0;
        /// Below zero where there is no dust.
        float weight = -1;
        QRgb colour = 0;
    };

    void addBar(double from, double to, TaskId task, QRgb colour);
    void addDust(double from, double to, float busy, float weight, QRgb colour);
    void settleDust();

    const View& m_view;
    int m_labelColumns;
    QRgb m_background;
    Row m_row;
    std::vector<Dust> m_dust;
    /// The columns that have dust lie in this range.
    int m_dustBegin = 0;
    int m_dustEnd = 0;
};

} // namespace npuscope
