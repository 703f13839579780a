#pragma once

#include "core/importers/msprof/database_tables.h"
#include "core/importers/msprof/device_lanes.h"

namespace npuscope::msprof {

/// What the readers of a database's device and host tables share.
struct DatabaseLoad {
    DatabaseTables& tables;
    DeviceLanes& lanes;
    TraceBuilder& builder;
    Diagnostics& diagnostics;

    /// The task of a row whose first two columns are its start and end. Empty, with a warning, if it has no start.
    /// With `isMarker`, a row that has no end takes no time.
    std::optional<Task> taskOf(const DatabaseRow& row, RecordId record, bool isMarker = false) const;
};

/// A task, and the connection id by which it is linked to others.
struct Connected {
    std::int64_t connection;
    RecordId record;
};

/// Reads device tasks and collectives. Returns the tasks that may have a launch.
Result<PodVector<Connected>> readDeviceTables(const DatabaseLoad& load, bool readsMetrics);

/// Reads CANN calls, Python operators, user marks and steps, and joins them to each other and to `deviceTasks`.
Result<> readHostTables(const DatabaseLoad& load, std::span<const Connected> deviceTasks);

} // namespace npuscope::msprof
