#pragma once

#include "core/model/collective_table.h"
#include "core/model/device.h"
#include "core/model/kernel_table.h"

#include <map>

namespace npuscope {

/// What the host tasks of one name mean for the order of work, beyond their category.
enum class CallRole : std::uint8_t {
    /// Blocks until all streams of a device, one stream, or one event have completed.
    DeviceSync,
    StreamSync,
    EventSync,
    /// Tells at once whether an event or stream has completed. A loop of these is a wait.
    Poll,
    /// Makes a stream wait for an event, and returns at once.
    StreamWait,
    /// Launches a captured graph, and may block while an earlier replay runs.
    GraphLaunch,
    /// Covers one step of the run.
    StepMarker,
};

/// The typed tables that importers fill beside lanes, tasks and edges. They refer to tasks by record.
struct TraceMetadata {
    /// Indexed by `DeviceId`.
    std::vector<Device> devices;
    KernelTable kernels;
    CollectiveTable collectives;
    /// The attribute that numbers, within one function of one batch, the cube and vector tasks that are launched as
    /// one. A negative value means none.
    std::string mixedTaskKey;
    /// By task name.
    std::map<StringId, CallRole> callRoles;
    /// The waits for replays of graphs whose own tasks the profiler did not record.
    std::vector<RecordId> uncapturedGraphWaits;

    std::optional<CallRole> findCallRole(StringId name) const {
        const auto found = callRoles.find(name);
        return found == callRoles.end() ? std::nullopt : std::optional(found->second);
    }
};

} // namespace npuscope
