#pragma once

#include "core/model/edges.h"
#include "widgets/render/theme.h"

#include <QPen>

namespace npuscope {

/// A colour for each kind; dashed if inferred, and dotted if ambiguous.
QPen penForEdge(EdgeKind kind, Certainty certainty, const Theme& theme, qreal width = 1);

} // namespace npuscope
