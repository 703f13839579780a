#pragma once

#include "core/importers/chrome/tracks.h"
#include "core/model/diagnostics.h"

namespace npuscope::chrome {

/// Binds the tracks' flow points to their slices, and joins those of one identity by edges.
void joinFlows(Tracks& tracks, TraceBuilder& builder, Diagnostics& diagnostics);

} // namespace npuscope::chrome
