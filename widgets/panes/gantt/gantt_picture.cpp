#include "core/base/translation.h"
#include "widgets/panes/gantt/gantt_painter.h"
#include "widgets/panes/gantt/legend.h"
#include "widgets/render/picture_footer.h"

namespace npuscope {
namespace {

constexpr int defaultWidth = 1600;

int countLegendLines(const View& view, QSize size, const Theme& theme) {
    return std::min(Legend::linesNeeded(view, size.width(), theme), std::max(1, size.height() / 100));
}

GanttGeometry computeGeometry(const View& view, QSize size, const Theme& theme) {
    return {view, size, theme, countLegendLines(view, size, theme)};
}

/// Collapses groups until the rows fit in `size`, so that every rank is shown: first those without device lanes, then
/// all within a rank, then the ranks. A view that the user has scrolled stays as it is.
View collapseToFit(View view, QSize size, const Theme& theme) {
    if (view.document->parts.size() < 2 || view.scroll > 0)
        return view;
    const Trace& trace = view.trace();
    std::array<std::set<GroupId>, 3> levels;
    for (const Lane& lane : trace.lanes())
        if (trace.group(lane.group).parent)
            levels[1].insert(lane.group);
    levels[0] = levels[1];
    for (const Lane& lane : trace.lanes())
        if (isOnDevice(lane.kind) && holdsOwnWork(lane.kind))
            levels[0].erase(lane.group);
    for (const Part& part : view.document->parts)
        if (part.group)
            levels[2].insert(*part.group);
    for (const std::set<GroupId>& groups : levels) {
        if (computeGeometry(view, size, theme).largestScroll() <= 0)
            break;
        view.lanes.collapsed.insert_range(groups);
        view.layout = std::make_shared<LaneLayout>(trace, view.lanes);
    }
    return view;
}

std::string describeVisibleRows(const View& view, const GanttGeometry& geometry) {
    const Trace& trace = view.trace();
    const auto getPathAt = [&](qreal y) {
        const auto hit = geometry.hitAt(y, true);
        if (!hit)
            return std::string();
        return hit->strip->lane ? trace.pathOf(*hit->strip->lane) : trace.pathOf(hit->strip->group);
    };
    const auto hiddenCount = static_cast<std::int64_t>(std::ceil(geometry.largestScroll()));
    return Tr::translate("The picture stops at {}; {} of {} rows are not shown.",
                         getPathAt(geometry.bars.bottom() - geometry.rowHeight), hiddenCount, view.layout->rowCount());
}

} // namespace

Picture ganttPicture(const View& view, int maxNaturalHeight) {
    View source = view;
    source.hover.reset();
    return {[source, maxNaturalHeight](const Theme& theme, std::optional<int> requestedWidth) {
                const int width = requestedWidth.value_or(defaultWidth);
                const View shown = collapseToFit(source, {width, maxNaturalHeight}, theme);
                const qreal height =
                    GanttGeometry::heightForAllRows(shown, theme, Legend::linesNeeded(shown, width, theme));
                return QSize(width, static_cast<int>(std::min<qreal>(height, maxNaturalHeight)));
            },
            [source](Canvas& canvas, QSize size) {
                const Theme& theme = canvas.theme();
                const View shown = collapseToFit(source, size, theme);
                if (const GanttGeometry geometry = computeGeometry(shown, size, theme); geometry.largestScroll() <= 0)
                    return paintGantt({canvas, shown, geometry});
                const GanttGeometry geometry =
                    computeGeometry(shown, size - QSize(0, qCeil(getFooterLineHeight(theme))), theme);
                paintGantt({canvas, shown, geometry});
                paintFooter(canvas, size, std::array{describeVisibleRows(shown, geometry)});
            }};
}

} // namespace npuscope
