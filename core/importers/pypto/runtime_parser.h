#pragma once

#include "core/importers/pypto/task_graph.h"
#include "core/model/task.h"

namespace npuscope {
class JsonWindow;
}

namespace npuscope::pypto {

/// One of the arrays of a runtime records file.
enum class Section : std::uint8_t {
    /// The array in which the window before ended.
    Continued,
    CoreRows,
    DispatchRows,
    /// The oldest layout: an object for each task, in microseconds.
    TaskObjects,
    SchedulerPhases,
    OrchestratorPhases,
    HostPhases,
    Unknown,
};

struct RuntimeMetadata {
    std::optional<std::int64_t> hertz;
    /// These two are by core number.
    std::vector<std::string> coreTypes;
    std::vector<std::int64_t> schedulerThreads;
    std::vector<Ticks> runStarts;
    /// Set for the calendar scheduler, whose core rows end in a block's index and the block count, and have no run.
    bool hasBlockColumns = false;
};

/// A phase, or a task of the oldest layout.
struct RuntimeBar {
    /// Of kind `Untimed` and with no record, if it has no usable start.
    Task task;
    std::uint64_t offset = 0;
    bool isInMicroseconds = false;
    std::optional<std::int64_t> core;
    std::optional<std::int64_t> kernel;
    StringId coreType{};
};

/// An element of a section: a row of numbers, or one thread's phases.
struct RuntimeList {
    Section section;
    /// It begins a row or a thread. If not, it adds to the list before it.
    bool isNew;
    std::uint32_t cellCount = 0;
    std::uint32_t barCount = 0;
    std::uint64_t offset = 0;
};

/// One window. The parser cannot know which section it starts in, so it reads all alike.
struct RuntimeBatch {
    /// Stands in a cell that is no whole number.
    static constexpr std::int64_t badCell = INT64_MIN;

    PodVector<RuntimeList> lists;
    /// Those of all lists, one after another.
    PodVector<std::int64_t> cells;
    PodVector<RuntimeBar> bars;
    RecordBatch records;
    /// The tasks that list their successors.
    TaskGraph fanout;
    std::optional<RuntimeMetadata> metadata;
};

void parseRuntimeRecords(JsonWindow& window, RuntimeBatch& batch);

} // namespace npuscope::pypto
