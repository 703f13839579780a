#include "core/importers/kineto/categories.h"

#include <algorithm>
#include <array>

namespace npuscope::kineto {
namespace {

using enum TaskCategory;

/// Kineto's activity types. The capitalised ones are from PyTorch 1.12 and older.
constexpr auto categories = std::to_array<EventCategory>({
    {"cpu_op", Operator, LaneKind::Host},
    {"python_function", Python, LaneKind::Host},
    {"user_annotation", Annotation, LaneKind::Host},
    {"enqueue", Api, LaneKind::Host},
    {"dequeue", Api, LaneKind::Host},
    {"cuda_runtime", Api, LaneKind::Host},
    {"cuda_driver", Api, LaneKind::Host},
    {"privateuse1_runtime", Api, LaneKind::Host},
    {"privateuse1_driver", Api, LaneKind::Host},
    {"xpu_runtime", Api, LaneKind::Host},
    {"mtia_runtime", Api, LaneKind::Host},
    {"Operator", Operator, LaneKind::Host},
    {"Runtime", Api, LaneKind::Host},
    {"kernel", Kernel, LaneKind::Stream},
    {"gpu_memcpy", Copy, LaneKind::Stream},
    {"gpu_memset", Copy, LaneKind::Stream},
    {"gpu_user_annotation", Annotation, LaneKind::Stream},
    // It repeats a host call, at the host's times, and occupies no stream.
    {"cuda_sync", Annotation, LaneKind::Stream},
    {"Kernel", Kernel, LaneKind::Stream},
    {"Memcpy", Copy, LaneKind::Stream},
    {"Memset", Copy, LaneKind::Stream},
    {"overhead", Control},
    // One bar for the whole time in which the profiler ran.
    {"Trace", Annotation, LaneKind::Derived},
});

} // namespace

EventCategory parseEventCategory(std::string_view name) {
    const auto* found = std::ranges::find(categories, name, &EventCategory::name);
    return found == categories.end() ? EventCategory{} : *found;
}

} // namespace npuscope::kineto
