#pragma once

#include "core/model/ids.h"
#include "core/model/task_category.h"
#include "core/model/time.h"

#include <optional>
#include <string>
#include <string_view>

namespace npuscope {

enum class LaneKind {
    Cube,
    Vector,
    /// A cube core and its vector cores, timed as one.
    MixedCore,
    AiCpu,
    Pipe,
    Stream,
    /// The collectives of one communication group.
    Collective,
    /// The parts of collectives. They repeat tasks that streams show.
    Plane,
    /// Computed by the profiler from other lanes.
    Derived,
    Host,
    Counter,
    Other,
};

std::string_view nameOf(LaneKind kind);
std::optional<LaneKind> parseLaneKind(std::string_view name);

constexpr bool isCore(LaneKind kind) {
    return kind <= LaneKind::MixedCore;
}

constexpr bool isOnDevice(LaneKind kind) {
    return kind <= LaneKind::Plane;
}

/// Whether its tasks are work of their own, so that adding them to other lanes' counts nothing twice.
constexpr bool holdsOwnWork(LaneKind kind) {
    return kind != LaneKind::Plane && kind != LaneKind::Derived && kind != LaneKind::Counter;
}

/// The category of a task that its importer leaves unknown. Streams and threads run several, so they have no default.
TaskCategory getDefaultCategory(LaneKind kind);

/// A node of the lane tree: a rank, a process, a kind of core.
struct Group {
    std::string name;
    /// "CPU", "NPU 3"
    std::string badge;
    std::optional<GroupId> parent;
    /// Among siblings, low first; ties go by name.
    std::int64_t sortKey = 0;
};

struct Lane {
    std::string name;
    LaneKind kind = LaneKind::Other;
    GroupId group{};
    /// Within the group, low first; ties go by name.
    std::int64_t sortKey = 0;
    /// What else the input says of it: "label loop_body, branch".
    std::string note;
    std::optional<DeviceId> device;
};

struct CounterSample {
    Ticks time;
    double value;
};

} // namespace npuscope
