#pragma once

#include "core/importers/common/collectives.h"
#include "core/importers/sync/notifies.h"

namespace npuscope {

/// A part as it lies in the builder.
struct PartLanes {
    std::string name;
    std::vector<LaneId> lanes;
    std::optional<std::int64_t> rank;
};

/// From the first start to the last end of the part's work.
std::optional<TimeRange> findWorkRange(const PartLanes& part, TraceBuilder& builder);

struct Alignment {
    /// To be added to the part's times.
    Ticks shift = 0;
    /// How it was found, in words.
    std::string method;
    /// See `Part::clockDomain`.
    std::uint32_t domain = 0;
};

/// Estimates how the parts' clocks differ: from notifies that pass both ways between two parts, else from the ends of
/// the collectives that they share. The first part does not move.
std::vector<Alignment> alignParts(std::span<const PartLanes> parts, std::span<const NotifyChannel> channels,
                                  std::span<const CollectiveTask> collectives, TraceBuilder& builder);

} // namespace npuscope
