#pragma once

#include "core/model/lane.h"

namespace npuscope::kineto {

/// What the "cat" of a PyTorch event tells of the task and of its lane.
struct EventCategory {
    std::string_view name;
    TaskCategory category = TaskCategory::Unknown;
    LaneKind laneKind = LaneKind::Other;
};

/// Covers Kineto and torch_npu. Any other "cat" gives the defaults.
EventCategory parseEventCategory(std::string_view name);

} // namespace npuscope::kineto
