#pragma once

#include "core/importers/sync/alignment.h"

namespace npuscope {

/// A job that is profiled repeatedly leaves several captures of each rank. Returns for each part how many captures of
/// its rank precede it. Only the parts of one round ran together.
std::vector<std::uint32_t> findCaptureRounds(std::span<const PartLanes> parts, TraceBuilder& builder);

/// Gives each round its own families, and keeps `collectives` sorted by family.
void separateFamilies(std::vector<CollectiveTask>& collectives, std::span<const std::uint32_t> rounds);

} // namespace npuscope
