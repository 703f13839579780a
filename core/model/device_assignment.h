#pragma once

#include "core/model/trace_builder.h"

namespace npuscope {

/// Gives a device to each stream, collective and plane lane among `lanes` that has none. Each group of streams is one
/// device of `part`; a group of collectives belongs to the device with the same parent group and badge.
void assignDevices(TraceBuilder& builder, std::span<const LaneId> lanes, std::uint32_t part);

} // namespace npuscope
