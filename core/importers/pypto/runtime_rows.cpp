#include "core/importers/pypto/runtime_rows.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/base/translation.h"
#include "core/importers/pypto/runtime_graph.h"

namespace npuscope::pypto {
namespace {

/// Far above any chip's count. A row that passes it has lost its first cell.
constexpr std::int64_t mostCores = 65536;

/// These stand in the end of a row that has no duration.
constexpr Ticks missingEnd = -1;
constexpr Ticks missingStart = -2;

bool isTick(std::int64_t cell) {
    return cell >= 0 && cell <= largestScaledDecimal;
}

bool isSound(std::span<const std::int64_t> cells, std::size_t leastWidth) {
    return cells.size() >= leastWidth && !std::ranges::contains(cells, RuntimeBatch::badCell) && cells[0] >= 0 &&
           cells[0] < mostCores;
}

void sortRows(auto& rows) {
    const auto keyOf = [](const auto& row) { return std::tie(row.dispatch, row.range.start); };
    if (!std::ranges::is_sorted(rows, {}, keyOf))
        std::ranges::stable_sort(rows, {}, keyOf);
}

} // namespace

/// What one thread needs to join a core. It serves many in turn, since fresh memory costs more than the join.
struct RuntimeRows::Joiner {
    PodVector<CoreRow> coreRows;
    PodVector<DispatchRow> dispatchRows;
    RecordBatch records;
    PodVector<Task> tasks;
    std::uint64_t paired = 0;
};

void RuntimeRows::addCoreRow(std::span<const std::int64_t> cells, std::uint64_t offset) {
    if (!isSound(cells, 5) || !isTick(cells[3])) {
        m_diagnostics.reportDataLoss(Tr::translate("a core's row that is short or not all whole numbers was skipped"),
                                     {offset});
        return;
    }
    const bool hasStart = !isTick(cells[4]) || !isStartMissing(cells[3], cells[4]);
    const Ticks start = cells[hasStart ? 3 : 4];
    const bool hasDuration = hasStart && isTick(cells[4]) && cells[4] >= start;
    if (!hasStart)
        reportMissingStart(m_diagnostics, {offset});
    else if (!hasDuration)
        m_diagnostics.reportDataLoss(
            Tr::translate("a task whose end is before its start or absurd was kept with length 0"), {offset});
    m_hasTasks = true;
    m_hasRuns |= cells.size() > 6;
    m_starts = m_starts.unitedWith({start, start});
    Core& core = coreNumbered(cells[0]);
    core.mayRepeatNumbers |= cells[2] <= core.largestNumber;
    core.largestNumber = std::max(core.largestNumber, cells[2]);
    const auto missingTime = hasStart ? missingEnd : missingStart;
    core.coreRows.push_back({{cells.size() > 6 ? cells[6] : 0, cells[2]},
                             cells[1],
                             {start, hasDuration ? cells[4] : missingTime},
                             cells.size() > 5 && hasStart ? cells[5] : -1,
                             cells.size() > 6 ? cells[6] : -1,
                             cells.size() > 7 ? cells[7] : -1});
}

void RuntimeRows::addDispatchRow(std::span<const std::int64_t> cells, std::uint64_t offset) {
    if (!isSound(cells, 4)) {
        m_diagnostics.warn(Tr::translate("a scheduler's row that is short or not all whole numbers was skipped"),
                           {offset});
        return;
    }
    m_hasDispatches = true;
    coreNumbered(cells[0]).dispatchRows.push_back({{cells.size() > 4 ? cells[4] : 0, cells[1]}, {cells[2], cells[3]}});
}

std::vector<LaneId> RuntimeRows::addTasks(const RuntimeMetadata& metadata, CoreLanes& lanes, TraceBuilder& builder) {
    // Idle cores get lanes too.
    const auto typedCores = std::min<std::size_t>(metadata.coreTypes.size(), mostCores);
    m_cores.resize(std::max(m_cores.size(), typedCores));
    m_hasBlockColumns = metadata.hasBlockColumns;
    m_hasRuns = m_hasRuns && !m_hasBlockColumns;
    if (!m_hasRuns)
        separateRuns(metadata.runStarts);
    std::vector<std::size_t> numbers;
    for (std::size_t number = 0; number < m_cores.size(); ++number)
        if (number < typedCores || m_cores[number].coreRows.size() + m_cores[number].dispatchRows.size() > 0)
            numbers.push_back(number);

    std::vector<LaneId> added;
    std::vector<Joiner> joiners(2 * std::size_t{coreCount()});
    for (const auto wave : numbers | std::views::chunk(joiners.size())) {
        parallelFor(wave.size(), [&](std::size_t index) {
            const std::size_t number = wave[index];
            join(std::exchange(m_cores[number], {}),
                 number < metadata.schedulerThreads.size() ? metadata.schedulerThreads[number] : -1, joiners[index]);
        });
        for (auto&& [number, joined] : std::views::zip(wave, joiners)) {
            m_diagnostics.warn(Tr::translate("a task has no scheduler's row, and so no dispatch and finish times"), {},
                               m_hasDispatches ? joined.coreRows.size() - joined.paired : 0);
            m_diagnostics.reportDataLoss(
                Tr::translate("a scheduler's row has no core's row, so its task is missing from the timeline"), {},
                joined.dispatchRows.size() - joined.paired);
            if (number >= typedCores && joined.tasks.empty())
                continue;
            const std::string type = number < typedCores ? metadata.coreTypes[number] : "";
            checkCoreType(type, m_diagnostics);
            added.push_back(lanes.laneOf(type, static_cast<std::int64_t>(number)));
            const BatchIds ids = builder.addRecords(joined.records);
            std::ranges::transform(joined.tasks, joined.tasks.begin(), ids);
            builder.tasks(added.back()) = std::move(joined.tasks);
        }
    }
    return added;
}

RuntimeRows::Core& RuntimeRows::coreNumbered(std::size_t number) {
    if (number >= m_cores.size())
        m_cores.resize(number + 1);
    return m_cores[number];
}

void RuntimeRows::unpackRows(const auto& packed, auto& rows) const {
    packed.unpackInto(rows);
    if (m_hasBlockColumns)
        for (auto& row : rows)
            row.dispatch.run = 0;
}

void RuntimeRows::separateRuns(std::vector<Ticks> statedStarts) {
    std::erase_if(statedStarts, [&](Ticks tick) { return tick <= m_starts.start || tick > m_starts.end; });
    std::ranges::sort(statedStarts);
    const bool isStated = !statedStarts.empty();
    m_runStarts = isStated ? std::move(statedStarts) : inferRunStarts();
    if (m_runStarts.empty())
        return;
    const std::string runs = Tr::translatePlural("{} run", m_runStarts.size() + 1);
    m_diagnostics.notice(
        isStated ? Tr::translate(
                       "it is taken to hold {}, with \"run_boundaries\" read as the ticks at which they start", runs)
                 : Tr::translate("it is taken to hold {}, since the cores' dispatch numbers repeat", runs));
    m_hasRuns = true;
}

/// The fewest boundaries that part every two rows of a core that have one dispatch number.
std::vector<Ticks> RuntimeRows::inferRunStarts() const {
    std::vector<TimeRange> repeats;
    PodVector<CoreRow> rows;
    for (const Core& core : m_cores | std::views::filter(&Core::mayRepeatNumbers)) {
        unpackRows(core.coreRows, rows);
        sortRows(rows);
        for (const auto& [row, next] : std::span(rows) | std::views::pairwise)
            if (row.dispatch == next.dispatch && row.range.start < next.range.start)
                repeats.push_back({row.range.start, next.range.start});
    }
    std::ranges::sort(repeats, {}, &TimeRange::end);
    std::vector<Ticks> runStarts;
    for (const TimeRange repeat : repeats)
        if (runStarts.empty() || runStarts.back() <= repeat.start)
            runStarts.push_back(repeat.end);
    return runStarts;
}

[[gnu::flatten]] void RuntimeRows::join(const Core& core, std::int64_t schedulerThread, Joiner& joiner) const {
    unpackRows(core.coreRows, joiner.coreRows);
    unpackRows(core.dispatchRows, joiner.dispatchRows);
    if (!m_runStarts.empty()) {
        const auto runAt = [&](Ticks tick) {
            return std::ranges::upper_bound(m_runStarts, tick) - m_runStarts.begin();
        };
        for (CoreRow& row : joiner.coreRows)
            row.dispatch.run = runAt(row.range.start);
        // A run's first dispatch comes before its first start, and so perhaps before the boundary.
        for (DispatchRow& row : joiner.dispatchRows)
            row.dispatch.run = runAt(row.range.end);
    }
    sortRows(joiner.coreRows);
    sortRows(joiner.dispatchRows);

    const Conventions keys = runtimeConventions();
    // These are locals, so that threads do not write to neighbouring joiners' cache lines.
    RecordBatch records = std::move(joiner.records);
    PodVector<Task> tasks;
    std::uint64_t paired = 0;
    const StringId name = records.intern("task");
    std::span<const DispatchRow> dispatches = joiner.dispatchRows;
    tasks.reserve(joiner.coreRows.size());
    for (const CoreRow& row : joiner.coreRows) {
        records.setInteger(keys.taskIdKey, row.taskId);
        records.setInteger("dispatch_number", row.dispatch.number);
        if (m_hasRuns)
            records.setInteger(keys.batchKey, row.dispatch.run);
        if (m_hasBlockColumns && row.blockCount >= 0) {
            records.setInteger("block_index", row.blockIndex);
            records.setInteger("block_count", row.blockCount);
        }
        if (row.sinceReceipt >= 0)
            records.setInteger("receipt_tick", row.range.start - row.sinceReceipt);
        if (schedulerThread >= 0)
            records.setInteger("scheduler_thread", schedulerThread);
        while (!dispatches.empty() && dispatches.front().dispatch < row.dispatch)
            dispatches = dispatches.subspan(1);
        if (!dispatches.empty() && dispatches.front().dispatch == row.dispatch) {
            // With no start, the time from dispatch to the bar would pass for a scheduling delay.
            if (row.range.end != missingStart)
                records.setInteger("dispatch_tick", dispatches.front().range.start);
            records.setInteger("finish_tick", dispatches.front().range.end);
            dispatches = dispatches.subspan(1);
            ++paired;
        }
        const auto [start, end] = row.range;
        tasks.push_back(Task{start, std::max(start, end), name, end < start ? TaskKind::BadDuration : TaskKind::Work,
                             records.finishRecord()});
    }
    records.seal();
    joiner.records = std::move(records);
    joiner.tasks = std::move(tasks);
    joiner.paired = paired;
}

} // namespace npuscope::pypto
