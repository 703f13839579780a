#pragma once

#include "core/importers/importer.h"
#include "core/kernel/board_profile.h"

namespace npuscope::instructions {

/// Adds a task for each launch, end to end, so that the span is the sum of their durations. Blocks are drawn from the
/// start of their launch, and count in no total. Puts the profile among the annexes.
Result<> addLaunchTimeline(BoardProfile profile, ImportContext& import, Diagnostics& diagnostics);

} // namespace npuscope::instructions
