#include "core/importers/chrome/connection_links.h"

#include "core/base/translation.h"
#include "core/importers/msprof/device_lanes.h"

#include <tsl/robin_map.h>

namespace npuscope::chrome {
namespace {

enum class Role : std::uint8_t { None, HostCall, UnlinkedTask };

} // namespace

void linkByConnectionId(std::span<const LaneId> hostLanes, std::span<const LaneId> deviceLanes, const BuilderMark& mark,
                        TraceBuilder& builder, Diagnostics& diagnostics) {
    if (hostLanes.empty() || deviceLanes.empty())
        return;
    PodVector<Role> roles(builder.recordCount() - mark.records, Role::None);
    const auto roleOf = [&](RecordId record) -> Role& { return roles[indexOf(record) - mark.records]; };
    for (const auto& [lanes, role] : {std::pair(hostLanes, Role::HostCall), std::pair(deviceLanes, Role::UnlinkedTask)})
        for (const LaneId lane : lanes)
            for (const Task& task : builder.tasks(lane))
                if (role == Role::UnlinkedTask || task.category == TaskCategory::Api)
                    roleOf(task.record) = role;
    for (const RecordEdge& edge : std::span(builder.edges()).subspan(mark.edges))
        if (roleOf(edge.from) == Role::HostCall && roleOf(edge.to) == Role::UnlinkedTask)
            roleOf(edge.to) = Role::None;
    if (!std::ranges::contains(roles, Role::UnlinkedTask))
        return;

    const std::string_view key = builder.strings().find("connection_id") ? "connection_id" : "correlation";
    const auto forEachId = [&](Role role, auto visit) {
        builder.forEachValueSince(mark, key, [&](RecordId record, const Value& value) {
            if (roleOf(record) == role)
                if (const auto id = toInteger(value); id && !msprof::meansNone(*id))
                    visit(record, *id);
        });
    };
    std::vector<std::pair<RecordId, std::int64_t>> unlinked;
    tsl::robin_map<std::int64_t, RecordId, std::hash<std::int64_t>, std::equal_to<>,
                   std::allocator<std::pair<std::int64_t, RecordId>>, false, tsl::rh::prime_growth_policy>
        calls;
    forEachId(Role::UnlinkedTask, [&](RecordId task, std::int64_t id) {
        unlinked.emplace_back(task, id);
        calls.emplace(id, noId<RecordId>);
    });
    forEachId(Role::HostCall, [&](RecordId call, std::int64_t id) {
        if (const auto wanted = calls.find(id); wanted != calls.end())
            wanted.value() = std::min(wanted->second, call);
    });

    const StringId label = builder.intern(key);
    const std::size_t before = builder.edges().size();
    for (const auto& [task, id] : unlinked)
        if (const RecordId call = calls.at(id); call != noId<RecordId>)
            builder.edges().push_back({call, task, label, EdgeKind::Launch, Certainty::Inferred});
    diagnostics.notice(Tr::translate("a device task with no launch flow was linked to its host call by {}", key), {},
                       builder.edges().size() - before);
}

} // namespace npuscope::chrome
