#pragma once

#include "core/model/record_batch.h"
#include "core/model/task.h"

namespace npuscope {
class JsonWindow;
}

namespace npuscope::pypto {

/// What a core list says of one core, or as much of that as lies in one window.
struct CoreEntry {
    std::optional<std::int64_t> number;
    std::optional<std::string> type;
    std::uint32_t taskCount = 0;
};

/// What a core list gives away about the writer and its version.
struct CoreListTraits {
    /// A time had a fraction, so all are microseconds. They are then held as nanoseconds.
    bool isInMicroseconds = false;
    bool hasCompletionOrder = false;
    bool hasBatches = false;
    bool hasLeafIndex = false;
    /// All task ids, or-ed together.
    std::uint64_t taskIdBits = 0;
};

/// The cores and tasks of one window.
struct CoreBatch {
    RecordBatch records;
    /// The first continues the last of the window before, if there is one.
    std::vector<CoreEntry> entries;
    bool continuesEntry = false;
    PodVector<Task> tasks;
    CoreListTraits traits;
};

void parseCoreList(JsonWindow& window, CoreBatch& batch);

/// Turns whole microseconds into nanoseconds.
void scaleToNanoseconds(std::span<Task> tasks);

} // namespace npuscope::pypto
