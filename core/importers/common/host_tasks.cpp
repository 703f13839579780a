#include "core/importers/common/host_tasks.h"

#include "core/model/trace_metadata.h"

namespace npuscope {
namespace {

struct CallPattern {
    std::string_view keyword;
    CallRole role;
    TaskCategory category = TaskCategory::Wait;
};

/// Parts of the names of AscendCL, CANN runtime, CUDA and HIP calls. The first match decides.
constexpr auto callPatterns = std::to_array<CallPattern>({
    {"SynchronizeDevice", CallRole::DeviceSync},
    {"DeviceSynchronize", CallRole::DeviceSync},
    {"CtxSynchronize", CallRole::DeviceSync},
    {"ThreadSynchronize", CallRole::DeviceSync},
    {"SynchronizeEvent", CallRole::EventSync},
    {"EventSynchronize", CallRole::EventSync},
    {"SynchronizeStream", CallRole::StreamSync},
    {"StreamSynchronize", CallRole::StreamSync},
    {"EventQuery", CallRole::Poll, TaskCategory::Api},
    {"QueryEvent", CallRole::Poll, TaskCategory::Api},
    {"StreamQuery", CallRole::Poll, TaskCategory::Api},
    {"StreamWaitEvent", CallRole::StreamWait, TaskCategory::Api},
    {"GraphLaunch", CallRole::GraphLaunch, TaskCategory::Api},
    {"aclmdlRIExecute", CallRole::GraphLaunch, TaskCategory::Api},
    {"aclmdlExecute", CallRole::GraphLaunch, TaskCategory::Api},
    {"Synchronize", CallRole::DeviceSync},
    {"synchronize", CallRole::DeviceSync},
});

bool isStepMarker(std::string_view name) {
    return std::ranges::any_of(std::initializer_list<std::string_view>{"ProfilerStep#", "Iteration ", "Step "},
                               [name](std::string_view prefix) {
                                   return name.starts_with(prefix) && parseNumber<unsigned>(name.substr(prefix.size()));
                               });
}

/// What a name alone tells. `Unknown` leaves a task as it is.
TaskCategory classifyName(StringId id, TraceBuilder& builder) {
    const std::string_view name = builder.strings()[id];
    if (isStepMarker(name)) {
        builder.metadata().callRoles[id] = CallRole::StepMarker;
        return TaskCategory::Annotation;
    }
    if (name.starts_with("nn.Module: "))
        return TaskCategory::Module;
    const auto* pattern =
        std::ranges::find_if(callPatterns, [name](const CallPattern& each) { return name.contains(each.keyword); });
    if (pattern == callPatterns.end())
        return TaskCategory::Unknown;
    builder.metadata().callRoles[id] = pattern->role;
    return pattern->category;
}

} // namespace

void classifyHostTasks(TraceBuilder& builder, std::span<const LaneId> lanes) {
    // In a trace with no device, a call that is named "synchronize" may be anything.
    const bool hasStreams =
        std::ranges::any_of(lanes, [&](LaneId lane) { return builder.lane(lane).kind == LaneKind::Stream; });
    constexpr std::uint8_t unseen = UINT8_MAX;
    PodVector<std::uint8_t> categoryOfName(builder.strings().size(), unseen);
    for (const LaneId lane : lanes) {
        const LaneKind kind = builder.lane(lane).kind;
        if (isOnDevice(kind))
            continue;
        const bool unknownMayBeCall = kind == LaneKind::Host || (kind == LaneKind::Other && hasStreams);
        for (Task& task : builder.tasks(lane)) {
            std::uint8_t& cached = categoryOfName[indexOf(task.name)];
            if (cached == unseen)
                cached = static_cast<std::uint8_t>(classifyName(task.name, builder));
            const auto category = static_cast<TaskCategory>(cached);
            const bool isCall =
                task.category == TaskCategory::Api || (task.category == TaskCategory::Unknown && unknownMayBeCall);
            if (category == TaskCategory::Annotation || category == TaskCategory::Module ||
                (category != TaskCategory::Unknown && isCall))
                task.category = category;
        }
    }
}

} // namespace npuscope
