#pragma once

#include "core/importers/chrome/tracks.h"

namespace npuscope::chrome {

/// Picks out the flow points that stand for dependencies in a merged swimlane trace, and binds each to the bar that
/// starts or ends nearest. The usual rule, the slice around the point, fails where rounding moves a point off its bar.
void bindSwimlaneDependencies(std::span<Track> tracks, TraceBuilder& builder);

} // namespace npuscope::chrome
