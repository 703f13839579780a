#include "core/model/device_assignment.h"

#include "core/model/trace_metadata.h"

#include <map>

namespace npuscope {
namespace {

struct AssignedDevice {
    DeviceId id;
    GroupId group;
    bool hasCollectives = false;
};

/// Among the devices with the same parent group, prefers one with the same badge, then one with no collectives yet.
AssignedDevice* findDeviceOfCollectives(TraceBuilder& builder, GroupId collectives, std::span<AssignedDevice> devices) {
    const Group& group = builder.group(collectives);
    AssignedDevice* best = nullptr;
    int bestScore = -1;
    for (AssignedDevice& device : devices) {
        const Group& candidate = builder.group(device.group);
        const int score = (candidate.badge == group.badge ? 2 : 0) + (device.hasCollectives ? 0 : 1);
        if (candidate.parent == group.parent && score > bestScore) {
            best = &device;
            bestScore = score;
        }
    }
    return best;
}

} // namespace

void assignDevices(TraceBuilder& builder, std::span<const LaneId> lanes, std::uint32_t part) {
    std::vector<Device>& table = builder.metadata().devices;
    std::vector<AssignedDevice> devices;
    std::map<GroupId, DeviceId> deviceOfGroup;
    const auto addDevice = [&](GroupId group) {
        const std::string& label = builder.group(group).badge;
        table.push_back({label, parseNumber<std::int64_t>(std::string_view(label).substr(label.rfind(' ') + 1)), part});
        return &devices.emplace_back(idAt<DeviceId>(table.size() - 1), group);
    };
    for (const LaneKind kind : {LaneKind::Stream, LaneKind::Collective, LaneKind::Plane}) {
        for (const LaneId id : lanes) {
            Lane& lane = builder.lane(id);
            if (lane.kind != kind || lane.device)
                continue;
            if (!deviceOfGroup.contains(lane.group)) {
                if (kind == LaneKind::Plane)
                    continue;
                AssignedDevice* device =
                    kind == LaneKind::Collective ? findDeviceOfCollectives(builder, lane.group, devices) : nullptr;
                device = device ? device : addDevice(lane.group);
                device->hasCollectives |= kind == LaneKind::Collective;
                deviceOfGroup[lane.group] = device->id;
            }
            lane.device = deviceOfGroup[lane.group];
        }
    }
}

} // namespace npuscope
