#pragma once

#include "core/model/trace_builder.h"

#include <map>

namespace npuscope::msprof {

/// Whether an id is one of the profiler's ways of writing "none".
constexpr bool meansNone(std::int64_t id) {
    return id < 0 || std::cmp_equal(id, std::numeric_limits<std::uint32_t>::max());
}

/// Stands for a device or stream that the input does not name.
constexpr std::int64_t unnumbered = -1;

constexpr std::string_view coreFrequencyGroupName = "AI Core Freq";

/// Lanes for tables and databases, named and grouped as the profiler's timeline JSON has them.
class DeviceLanes {
public:
    DeviceLanes(TraceBuilder& builder, std::optional<GroupId> parentGroup);

    LaneId stream(std::int64_t device, std::int64_t number);
    /// `groupName` is empty where the input names no communication group.
    LaneId collectives(std::int64_t device, std::string_view groupName);
    /// `device` is empty for a counter of the host.
    LaneId addCounterLane(std::string_view groupName, std::optional<std::int64_t> device, std::string laneName);
    LaneId getStepLane();

    /// In display order, after the device's layers.
    enum class HostLayer { Cann, Python, Marks };
    LaneId thread(HostLayer layer, std::int64_t process, std::int64_t number);

private:
    enum class Layer { Hardware, Communication, Cann, Python, Marks, Steps, Counters };

    /// `owner` is a device, or a process for the host's layers.
    LaneId laneOf(Layer layer, std::int64_t owner, std::int64_t number, LaneKind kind, auto makeName);
    GroupId groupOf(Layer layer, std::int64_t owner);

    TraceBuilder& m_builder;
    std::optional<GroupId> m_parentGroup;
    std::map<std::pair<Layer, std::int64_t>, GroupId> m_groups;
    std::map<std::tuple<Layer, std::int64_t, std::int64_t>, LaneId> m_lanes;
    std::map<std::pair<std::string, std::optional<std::int64_t>>, GroupId> m_counterGroups;
};

} // namespace npuscope::msprof
