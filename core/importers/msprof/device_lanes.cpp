#include "core/importers/msprof/device_lanes.h"

#include "core/base/translation.h"

#include <array>
#include <format>

namespace npuscope::msprof {
namespace {

std::string formatDeviceBadge(std::int64_t device) {
    return device == unnumbered ? "NPU" : std::format("NPU {}", device);
}

std::int64_t computeSortKey(auto layer, std::int64_t owner) {
    constexpr std::int64_t maxOwner = std::int64_t{1} << 32;
    return 2 * maxOwner * std::to_underlying(layer) + std::clamp<std::int64_t>(owner, 0, maxOwner);
}

} // namespace

DeviceLanes::DeviceLanes(TraceBuilder& builder, std::optional<GroupId> parentGroup)
    : m_builder(builder), m_parentGroup(parentGroup) {
    builder.clock = {};
    builder.conventions = {
        .taskIdKey = "Task Id",
        .subgraphKey = "Model Id",
        .edgeAdvice = Tr::translate(
            "This file has no launches or events. The capture's trace_view.json or msprof_*.json has them."),
        .priceAdvice = Tr::translate("A profile has no instructions. Open a kernel's instructions.csv to price it."),
    };
}

LaneId DeviceLanes::laneOf(Layer layer, std::int64_t owner, std::int64_t number, LaneKind kind, auto makeName) {
    const auto [lane, isNew] = m_lanes.try_emplace({layer, owner, number});
    if (isNew)
        lane->second = m_builder.addLane({makeName(), kind, groupOf(layer, owner)});
    return lane->second;
}

LaneId DeviceLanes::stream(std::int64_t device, std::int64_t number) {
    return laneOf(Layer::Hardware, device, number, LaneKind::Stream,
                  [number] { return number == unnumbered ? "Unknown stream" : std::format("Stream {}", number); });
}

LaneId DeviceLanes::collectives(std::int64_t device, std::string_view groupName) {
    return laneOf(
        Layer::Communication, device, indexOf(m_builder.intern(groupName)), LaneKind::Collective,
        [groupName] { return groupName.empty() ? "Collectives" : std::format("Group {} Communication", groupName); });
}

LaneId DeviceLanes::addCounterLane(std::string_view groupName, std::optional<std::int64_t> device,
                                   std::string laneName) {
    const auto [group, isNew] = m_counterGroups.try_emplace({std::string(groupName), device});
    if (isNew)
        group->second = m_builder.addGroup({std::string(groupName), device ? formatDeviceBadge(*device) : "CPU",
                                            m_parentGroup, computeSortKey(Layer::Counters, device.value_or(0))});
    return m_builder.addLane({std::move(laneName), LaneKind::Counter, group->second});
}

LaneId DeviceLanes::getStepLane() {
    return laneOf(Layer::Steps, 0, 0, LaneKind::Derived, [] { return "Steps"; });
}

LaneId DeviceLanes::thread(HostLayer layer, std::int64_t process, std::int64_t number) {
    return laneOf(Layer{std::to_underlying(Layer::Cann) + std::to_underlying(layer)}, process, number, LaneKind::Host,
                  [number] { return std::format("Thread {}", number); });
}

GroupId DeviceLanes::groupOf(Layer layer, std::int64_t owner) {
    static constexpr std::array names{"Ascend Hardware", "Communication", "CANN", "Python", "MSTX", "Step Trace"};
    const auto [group, isNew] = m_groups.try_emplace({layer, owner});
    if (!isNew)
        return group->second;
    return group->second = m_builder.addGroup({names[std::to_underlying(layer)],
                                               layer < Layer::Cann ? formatDeviceBadge(owner) : "CPU", m_parentGroup,
                                               computeSortKey(layer, owner)});
}

} // namespace npuscope::msprof
