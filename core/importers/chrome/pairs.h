#pragma once

#include "core/importers/chrome/tracks.h"
#include "core/model/diagnostics.h"

namespace npuscope::chrome {

/// Turns the tracks' begin and end marks into tasks.
void closePairs(Tracks& tracks, TraceBuilder& builder, Diagnostics& diagnostics);

} // namespace npuscope::chrome
