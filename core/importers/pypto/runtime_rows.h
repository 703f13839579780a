#pragma once

#include "core/importers/pypto/core_lanes.h"
#include "core/importers/pypto/packed_rows.h"
#include "core/importers/pypto/runtime_parser.h"

namespace npuscope::pypto {

/// The two tables of runtime records: what each core ran, and when the scheduler handed it out and saw it finish.
class RuntimeRows {
public:
    explicit RuntimeRows(Diagnostics& diagnostics) : m_diagnostics(diagnostics) {}

    /// Core, task id, dispatch number, start, end, and perhaps ticks since receipt, then run or block index and count.
    void addCoreRow(std::span<const std::int64_t> cells, std::uint64_t offset);
    /// Core, dispatch number, dispatch, finish, and perhaps run.
    void addDispatchRow(std::span<const std::int64_t> cells, std::uint64_t offset);
    bool hasTasks() const { return m_hasTasks; }

    /// Makes a task of each core row, with the times of its dispatch row. Returns the lanes of all known cores.
    std::vector<LaneId> addTasks(const RuntimeMetadata& metadata, CoreLanes& lanes, TraceBuilder& builder);

private:
    /// Tells a core's tasks apart. Task ids do not: one task may run on a core many times.
    struct Dispatch {
        std::int64_t run;
        std::int64_t number;
        auto operator<=>(const Dispatch&) const = default;
    };
    struct CoreRow {
        Dispatch dispatch;
        std::int64_t taskId;
        TimeRange range;
        /// Negative if not recorded.
        Ticks sinceReceipt;
        /// The seventh and eighth cells, negative if absent. They mean this only with `m_hasBlockColumns`.
        std::int64_t blockIndex;
        std::int64_t blockCount;
    };
    struct DispatchRow {
        Dispatch dispatch;
        TimeRange range;
    };
    struct Core {
        PackedRows<CoreRow> coreRows;
        PackedRows<DispatchRow> dispatchRows;
        std::int64_t largestNumber = INT64_MIN;
        bool mayRepeatNumbers = false;
    };
    struct Joiner;

    Core& coreNumbered(std::size_t number);
    void unpackRows(const auto& packed, auto& rows) const;
    void separateRuns(std::vector<Ticks> statedStarts);
    std::vector<Ticks> inferRunStarts() const;
    void join(const Core& core, std::int64_t schedulerThread, Joiner& joiner) const;

    Diagnostics& m_diagnostics;
    /// By number.
    std::vector<Core> m_cores;
    /// From the first start of a task to the last.
    TimeRange m_starts{INT64_MAX, 0};
    /// Where runs begin, for rows that do not state theirs.
    std::vector<Ticks> m_runStarts;
    bool m_hasTasks = false;
    bool m_hasDispatches = false;
    bool m_hasRuns = false;
    /// The metadata tells, and may follow the rows.
    bool m_hasBlockColumns = false;
};

} // namespace npuscope::pypto
