#pragma once

#include "core/model/device.h"
#include "core/model/diagnostics.h"
#include "core/model/trace_builder.h"

#include <map>

namespace npuscope::pypto {

/// The rate of an A2 or A3 device's system counter.
constexpr std::int64_t systemCounterHertz = 50'000'000;
constexpr std::int64_t simulatorHertz = 1'800'000'000;

/// Whether a task's start was never written: it reads 0, while its end is that of a counter that has run since boot.
constexpr bool isStartMissing(Ticks start, Ticks end) {
    constexpr Ticks minTicksSinceBoot = 10'000'000'000;
    return start == 0 && end > minTicksSinceBoot;
}
void reportMissingStart(Diagnostics& diagnostics, Position position = {});

LaneKind laneKindOfCore(std::string_view coreType);
/// Warns of a type that is missing or unknown, since such a lane is left out of the figures for cores.
void checkCoreType(std::string_view coreType, Diagnostics& diagnostics);
/// The chip of a run that had cores of `types` and a system counter of `counterHertz`.
ChipInfo describeChip(std::span<const std::string> types, std::optional<std::int64_t> counterHertz);
/// "AIV_30"
std::string coreName(std::string_view coreType, std::int64_t number);

/// The lanes of a chip's cores, grouped by kind and named by their real numbers.
class CoreLanes {
public:
    CoreLanes(TraceBuilder& builder, std::optional<GroupId> parentGroup)
        : m_builder(builder), m_parentGroup(parentGroup) {}

    /// `coreType` as any PyPTO writer spells it: "AIC", "aiv", "AI-CPU", "AIV_CoreMachine30", "Fake Core_0".
    /// The made-up core gets a lane of kind `Derived`.
    LaneId laneOf(std::string_view coreType, std::int64_t number);
    /// What that lane is like, for a caller that has made it already.
    Lane describe(std::string_view coreType, std::int64_t number);

private:
    TraceBuilder& m_builder;
    std::optional<GroupId> m_parentGroup;
    std::map<std::size_t, GroupId> m_groups;
    std::map<std::pair<std::size_t, std::int64_t>, LaneId> m_lanes;
};

} // namespace npuscope::pypto
