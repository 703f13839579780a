#pragma once

#include "core/model/time.h"

namespace npuscope {

/// The stretch of time on screen. Its start is an integer plus a fraction, so that single nanoseconds stay apart at any
/// distance from zero, and panning stays smooth when one tick is many pixels wide.
class Viewport {
public:
    Viewport() = default;
    Viewport(Ticks anchor, double offset, double length);
    /// Shows `range` with `margin` of its length free on each side.
    static Viewport around(TimeRange range, double margin = 0);

    Ticks anchor() const { return m_anchor; }
    double offset() const { return m_offset; }
    double length() const { return m_length; }
    /// The whole ticks that cover it.
    TimeRange range() const;

    /// Where a time lies: 0 at the left edge, 1 at the right.
    double shareOf(Ticks time) const { return (static_cast<double>(time - m_anchor) - m_offset) / m_length; }
    /// The nearest tick.
    Ticks timeAt(double share) const;

    /// `factor` times as long, with the time at `share` kept in place.
    Viewport zoomed(double factor, double share) const;
    Viewport panned(double share) const { return {m_anchor, m_offset + share * m_length, m_length}; }
    Viewport centredOn(Ticks time) const { return {time, -m_length / 2, m_length}; }
    /// Kept near `bounds`, and no longer than them and a margin.
    Viewport keptWithin(TimeRange bounds) const;

    bool operator==(const Viewport&) const = default;

private:
    Ticks m_anchor = 0;
    /// From 0 to 1.
    double m_offset = 0;
    double m_length = 1;
};

} // namespace npuscope
