#pragma once

#include "core/base/translation.h"
#include "core/importers/msprof/device_lanes.h"
#include "core/io/csv_reader.h"

namespace npuscope::msprof {

/// The profiler's three tables of device tasks. They differ in little but the names of their columns.
struct TableKind {
    std::string_view format;
    std::string_view description;
    std::string_view nameColumn;
    std::string_view unitColumn;
    std::string_view startColumn;
    std::string_view durationColumn;
    /// Whether it has shapes and pipe ratios, which a timeline lacks.
    bool describesKernels;

    bool isHeader(const CsvHeader& header) const;
};

/// In order of preference as a timeline: only task_time has every device task.
inline constexpr std::array tableKinds{
    TableKind{"task_time-csv", Tr::markForTranslation("msprof's task_time CSV"), "kernel_name", "kernel_type",
              "task_start(us)", "task_time(us)", false},
    TableKind{"kernel_details-csv", Tr::markForTranslation("torch_npu's kernel_details CSV"), "Name",
              "Accelerator Core", "Start Time(us)", "Duration(us)", true},
    TableKind{"op_summary-csv", Tr::markForTranslation("msprof's op_summary CSV"), "Op Name", "Task Type",
              "Task Start Time(us)", "Task Duration(us)", true},
};

/// Null for any other format.
const TableKind* tableKindOf(std::string_view format);

struct TableRow {
    /// In nanoseconds. Its name and record are numbered within the batch.
    Task task;
    std::int64_t device = unnumbered;
    std::int64_t stream = unnumbered;
    std::int64_t taskId = unnumbered;
    /// How far the true start may lie from the written one, where that has lost digits.
    Ticks roundingNs = 0;
    bool isCollective = false;
};

/// Consecutive rows. Every cell but the name and the times is an attribute.
struct TableBatch {
    RecordBatch records;
    PodVector<TableRow> rows;
};

struct TableReading {
    /// Gets the batches in file order.
    std::function<Result<>(TableBatch&)> onBatch;
    /// As for `CsvHandler`.
    std::function<bool()> hasEnough;
    std::string encoding;
    JobContext job;
    /// Set where the rows describe the tasks of another file, so that their start times are not shown.
    bool isJoined = false;
    /// Whether the tasks have this hardware counter already, so that its column is left out. May be empty.
    std::function<bool(std::string_view key)> hasMetric;
};

/// Reads a table on all cores.
Result<> readTaskTable(const InputFile& file, const TableKind& kind, const TableReading& reading,
                       Diagnostics& diagnostics);

} // namespace npuscope::msprof
