#include "widgets/render/edge_style.h"

namespace npuscope {

QPen penForEdge(EdgeKind kind, Certainty certainty, const Theme& theme, qreal width) {
    constexpr std::array styles{Qt::SolidLine, Qt::DashLine, Qt::DotLine};
    QColor colour = mixed(theme.background.rgb(), theme.text.rgb(), kind == EdgeKind::Data ? 120 : 205);
    if (kind == EdgeKind::Sync)
        colour = theme.marker;
    else if (kind == EdgeKind::Launch)
        colour = theme.accent;
    return {colour, width, styles[std::to_underlying(certainty)], Qt::FlatCap};
}

} // namespace npuscope
