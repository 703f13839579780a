#include "core/importers/msprof/table_join.h"

#include "core/base/text.h"
#include "core/base/translation.h"
#include "core/importers/msprof/task_table.h"

namespace npuscope::msprof {
namespace {

/// The writers of the timeline and of the table round separately.
constexpr Ticks writersDifferNs = 5;
/// A start that has passed through a double is off by up to half of this.
constexpr Ticks doubleStepNs = 250;
/// Past this a rounded start no longer tells one run of a kernel from the next.
constexpr Ticks coarsestUsableNs = 100'000;
constexpr std::ptrdiff_t mostTasksCompared = 4096;
constexpr std::ptrdiff_t maxSameIdCompared = 256;

/// The number that ends "Stream 2" or "NPU 3".
std::int64_t numberEnding(std::string_view name) {
    return parseNumber<std::int64_t>(name.substr(name.rfind(' ') + 1)).value_or(unnumbered);
}

} // namespace

/// A timeline's device tasks, found by their start.
class TaskFinder {
public:
    struct Entry {
        Task task;
        std::int64_t device;
        std::int64_t stream;
        bool isTaken;
    };

    TaskFinder(TraceBuilder& builder, const BuilderMark& mark) : m_builder(builder) {
        for (const LaneId id : builder.lanesSince(mark)) {
            const Lane& lane = builder.lane(id);
            if (lane.kind != LaneKind::Stream && lane.kind != LaneKind::Collective)
                continue;
            const std::int64_t device = numberEnding(builder.group(lane.group).badge);
            const std::int64_t stream = lane.kind == LaneKind::Stream ? numberEnding(lane.name) : unnumbered;
            for (const Task& task : builder.tasks(id))
                m_entries.push_back({task, device, stream, false});
        }
        std::ranges::stable_sort(m_entries, {}, startOf);
    }

    bool isEmpty() const { return m_entries.empty(); }

    /// The free task that fits the row best; null if none fits.
    Entry* find(const TableRow& row, std::string_view name) {
        const Ticks slack =
            writersDifferNs + (row.roundingNs == 0 ? 0 : doubleStepNs + std::min(row.roundingNs, coarsestUsableNs));
        Entry* best = nullptr;
        std::tuple<bool, bool, Ticks> bestMisfit;
        auto* entry = std::ranges::lower_bound(m_entries, row.task.start - slack, {}, startOf);
        const auto* last = entry + std::min(mostTasksCompared, m_entries.end() - entry);
        for (; entry != last && entry->task.start <= row.task.start + slack; ++entry) {
            if (entry->isTaken || !isOnDevice(*entry, row))
                continue;
            const bool isNamedAlike = m_builder.strings()[entry->task.name] == name;
            const bool isAsLong = haveSameDuration(*entry, row);
            const Ticks distance = std::abs(entry->task.start - row.task.start);
            const bool hasStreams = row.stream != unnumbered && entry->stream != unnumbered;
            if (!(hasStreams ? isOnStream(*entry, row.stream) : isNamedAlike) ||
                (distance > writersDifferNs && !isAsLong))
                continue;
            if (const std::tuple misfit(!isAsLong, !isNamedAlike, distance); !best || misfit < bestMisfit)
                std::tie(best, bestMisfit) = std::tuple(entry, misfit);
        }
        return best ? best : findByTaskId(row, name);
    }

private:
    static constexpr auto startOf = [](const Entry& entry) { return entry.task.start; };

    /// A table of operators may time only the sub-task inside a task's range, or have lost the digits of its starts.
    Entry* findByTaskId(const TableRow& row, std::string_view name) {
        if (row.stream == unnumbered || row.taskId == unnumbered)
            return nullptr;
        if (!m_entriesByTaskId) {
            m_entriesByTaskId.emplace();
            for (Entry& entry : m_entries)
                if (const auto taskId = m_builder.integerOf(entry.task.record, "Task Id"))
                    m_entriesByTaskId->emplace_back(*taskId, &entry);
            std::ranges::sort(*m_entriesByTaskId);
        }
        // Task ids wrap around, and each replay of a graph repeats them.
        const Ticks slack = writersDifferNs + row.roundingNs;
        const auto sameId = std::ranges::equal_range(*m_entriesByTaskId, row.taskId, {}, &IndexedEntry::first);
        const auto after = std::ranges::upper_bound(sameId, row.task.start + slack, {},
                                                    [](const IndexedEntry& each) { return each.second->task.start; });
        Entry* earliest = nullptr;
        for (Entry* entry : std::ranges::subrange(sameId.begin(), after) | std::views::reverse |
                                std::views::take(maxSameIdCompared) | std::views::values) {
            const bool fits = row.roundingNs == 0
                                  ? row.task.end <= entry->task.end + slack
                                  : entry->task.start >= row.task.start - slack && haveSameDuration(*entry, row);
            if (fits && !entry->isTaken && isOnDevice(*entry, row) && m_builder.strings()[entry->task.name] == name &&
                isOnStream(*entry, row.stream))
                earliest = entry;
        }
        return earliest;
    }

    static bool isOnDevice(const Entry& entry, const TableRow& row) {
        return row.device == entry.device || std::min(row.device, entry.device) == unnumbered;
    }

    static bool haveSameDuration(const Entry& entry, const TableRow& row) {
        return std::abs(entry.task.duration() - row.task.duration()) <= 2 * writersDifferNs;
    }

    /// A lane's number can differ from the stream that ran its task.
    bool isOnStream(const Entry& entry, std::int64_t stream) const {
        return entry.stream == stream || m_builder.integerOf(entry.task.record, "Physic Stream Id") == stream;
    }

    const TraceBuilder& m_builder;
    PodVector<Entry> m_entries;
    using IndexedEntry = std::pair<std::int64_t, Entry*>;
    /// By task id, then start. Made on first use, since most rows are found by their start.
    std::optional<std::vector<IndexedEntry>> m_entriesByTaskId;
};

namespace {

/// Looks at the table's first rows only.
Result<bool> seemsToFit(const InputFile& file, const TableKind& kind, TaskFinder& finder, const ImportContext& import) {
    constexpr std::size_t rowsTried = 200;
    std::size_t rows = 0;
    bool fits = false;
    const auto look = [&](TableBatch& batch) -> Result<> {
        rows += batch.rows.size();
        fits = fits || std::ranges::any_of(batch.rows, [&](const TableRow& row) {
                   return finder.find(row, batch.records.strings()[row.task.name]) != nullptr;
               });
        return {};
    };
    Diagnostics repeatedLater;
    RETURN_IF_FAILED(readTaskTable(
        file, kind, {look, [&] { return fits || rows >= rowsTried; }, import.settings.encoding, {import.job.stop}},
        repeatedLater));
    return fits;
}

} // namespace

TableJoin::TableJoin(const BuilderMark& mark, ImportContext& import) : m_mark(mark), m_import(import) {}

bool TableJoin::hasTasks() {
    return !finder().isEmpty();
}

TaskFinder& TableJoin::finder() {
    if (!m_finder)
        m_finder = std::make_shared<TaskFinder>(m_import.builder, m_mark);
    return *m_finder;
}

Result<bool> TableJoin::tryTable(const InputFile& file, std::string_view format) {
    TraceBuilder& builder = m_import.builder;
    const TableKind& kind = *tableKindOf(format);
    if (auto fits = seemsToFit(file, kind, finder(), m_import); !fits || !*fits)
        return fits;

    std::uint64_t rowsWithoutTask = 0;
    const auto join = [&](TableBatch& batch) {
        const BatchIds ids = builder.addRecords(batch.records);
        for (const TableRow& row : batch.rows) {
            if (auto* entry = finder().find(row, builder.strings()[ids(row.task).name])) {
                entry->isTaken = true;
                builder.attach(ids(row.task.record), entry->task.record);
            } else {
                ++rowsWithoutTask;
            }
        }
        return builder.checkLimits();
    };
    // A database has the same counters as its tables, with more digits.
    const auto hasMetric = [&](std::string_view key) {
        bool isPresent = false;
        builder.forEachValueSince(m_mark, key, [&](RecordId, const Value&) { isPresent = true; });
        return isPresent;
    };
    RETURN_IF_FAILED(m_import.readSource(file, format, [&](Diagnostics& diagnostics) {
        const Result<> read = readTaskTable(
            file, kind, {join, {}, m_import.settings.encoding, m_import.job, true, hasMetric}, diagnostics);
        diagnostics.notice(Tr::translate("a row fits no task of the timeline, and was left out"), {}, rowsWithoutTask);
        return read;
    }));
    return true;
}

} // namespace npuscope::msprof
