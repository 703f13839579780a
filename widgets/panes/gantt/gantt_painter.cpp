#include "widgets/panes/gantt/gantt_painter.h"

#include "widgets/panes/gantt/legend.h"
#include "widgets/panes/gantt/overlay_painter.h"
#include "widgets/panes/gantt/pipe_inset.h"
#include "widgets/panes/gantt/ruler.h"

namespace npuscope {

void paintGantt(const GanttFrame& frame) {
    const Ruler ruler(frame.view, frame.geometry, frame.canvas.theme());
    paintBars(frame, ruler.positions());
    paintAnalysisOverlay(frame);
    // SVG is not clipped, so the margins come after the arrows, and cover their loose ends.
    paintArrows(frame);
    paintLaneHeaders(frame);
    ruler.paint(frame);
    paintOverlayKey(frame);
    paintAnnotations(frame);
    paintPipeInset(frame);
    Legend(frame.view, frame.geometry.legend, frame.canvas.theme()).paint(frame.canvas);
}

} // namespace npuscope
