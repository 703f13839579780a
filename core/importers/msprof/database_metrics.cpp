#include "core/importers/msprof/database_metrics.h"

#include "core/base/translation.h"
#include "core/importers/msprof/metric_keys.h"

#include <cmath>

namespace npuscope::msprof {
namespace {

struct MetricRow {
    std::uint32_t taskIndex;
    std::uint32_t metricIndex;
    /// NaN for NULL, which keeps the later rows with their replays.
    double value;
};

double computeMean(std::span<const MetricRow> rows) {
    double sum = 0;
    double count = 0;
    for (const MetricRow& row : rows) {
        if (std::isfinite(row.value)) {
            sum += row.value;
            ++count;
        }
    }
    return count > 0 ? sum / count : NAN;
}

class MetricReader {
public:
    MetricReader(const DatabaseLoad& load, const TaskExecutions& executions) : m_load(load), m_executions(executions) {}

    Result<std::uint64_t> read() && {
        RETURN_IF_FAILED(m_load.tables.scan("TASK_PMU_INFO",
                                            std::array<std::string_view, 3>{"globalTaskId", "name", "value"},
                                            [this](const DatabaseRow& row) { addRow(row); }));
        auto rowsOfTask = groupIntoBuckets(std::exchange(m_rows, {}), m_executions.tasks.size(),
                                           [](const MetricRow& row) { return row.taskIndex; });
        for (const std::uint32_t index : numbersBelow(rowsOfTask.size()))
            attachMetrics(m_executions.tasks[index], rowsOfTask[index]);
        m_load.tables.flush();
        m_load.diagnostics.notice(
            Tr::translate(
                "the number of metric rows of a replayed task differs from its number of replays, so each replay "
                "has their mean"),
            {}, m_averagedCount);
        return m_orphanCount;
    }

private:
    void addRow(const DatabaseRow& row) {
        const auto taskIndex = m_executions.findIndex(row.integer(0));
        if (!taskIndex) {
            ++m_orphanCount;
            return;
        }
        const StringId name = m_load.tables.textOf(row, 1);
        const auto [entry, isNew] = m_metricIndexes.try_emplace(indexOf(name), m_metrics.size());
        if (isNew)
            m_metrics.push_back(describeDatabaseMetric(m_load.builder.strings()[name]));
        m_rows.push_back({*taskIndex, entry->second, row.value(2).and_then(toReal).value_or(NAN)});
    }

    /// The nth row of a metric belongs to the nth execution.
    void attachMetrics(std::span<Task* const> tasks, std::span<MetricRow> rows) {
        if (!std::ranges::is_sorted(rows, {}, &MetricRow::metricIndex))
            std::ranges::stable_sort(rows, {}, &MetricRow::metricIndex);
        m_series.clear();
        bool isAveraged = false;
        const auto isSameMetric = [](const MetricRow& left, const MetricRow& right) {
            return left.metricIndex == right.metricIndex;
        };
        for (std::span<MetricRow> series : rows | std::views::chunk_by(isSameMetric)) {
            if (series.size() != tasks.size()) {
                isAveraged = true;
                series.front().value = computeMean(series);
                series = series.first(1);
            }
            // A shared value is written once for each execution, so a damaged table could cost its size squared.
            if (m_series.size() < maxMetricsPerTask)
                m_series.emplace_back(series);
        }
        m_averagedCount += isAveraged && !tasks.empty() ? 1 : 0;
        for (const auto [execution, task] : std::views::enumerate(tasks))
            writeRecord(static_cast<std::size_t>(execution), task->record);
    }

    void writeRecord(std::size_t execution, RecordId owner) {
        const auto getValue = [execution](std::span<const MetricRow> series) {
            return series[series.size() == 1 ? 0 : execution].value;
        };
        // The profiler writes zeros throughout for a task whose counters it did not collect.
        if (std::ranges::none_of(m_series, [&](auto series) { return std::abs(getValue(series)) > 0; }))
            return;
        RecordBatch& batch = m_load.tables.batch();
        for (const std::span<const MetricRow> series : m_series) {
            const DatabaseMetric& metric = m_metrics[series.front().metricIndex];
            const double value = getValue(series) / metric.divisor;
            if (metric.key.ends_with("cycles") && std::abs(value) < 1e18)
                batch.setInteger(metric.key, std::llround(value));
            else if (std::isfinite(value))
                batch.setReal(metric.key, value);
        }
        m_load.builder.attach(m_load.tables.finishRecord(), owner);
    }

    static constexpr std::size_t maxMetricsPerTask = 256;

    const DatabaseLoad& m_load;
    const TaskExecutions& m_executions;
    /// By the string id of the name: an index into `m_metrics`.
    IdMap<std::uint32_t> m_metricIndexes;
    std::vector<DatabaseMetric> m_metrics;
    PodVector<MetricRow> m_rows;
    /// The rows of each metric of the current task.
    std::vector<std::span<const MetricRow>> m_series;
    std::uint64_t m_orphanCount = 0;
    std::uint64_t m_averagedCount = 0;
};

} // namespace

Result<std::uint64_t> readTaskMetrics(const DatabaseLoad& load, const TaskExecutions& executions) {
    return MetricReader(load, executions).read();
}

} // namespace npuscope::msprof
