#pragma once

#include "widgets/panes/gantt/gantt_painter.h"

namespace npuscope {

/// Round times across the view. Far from the origin and close up, their shared digits are said once, in the corner.
class Ruler {
public:
    Ruler(const View& view, const GanttGeometry& geometry, const Theme& theme);

    std::span<const qreal> positions() const { return m_positions; }
    std::span<const std::string> labels() const { return m_labels; }
    /// What the labels are to be added to; empty if that is zero.
    const std::string& base() const { return m_base; }

    void paint(const GanttFrame& frame) const;

private:
    std::vector<qreal> m_positions;
    std::vector<std::string> m_labels;
    std::string m_base;
};

} // namespace npuscope
