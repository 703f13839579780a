#pragma once

#include "core/analysis/run/summary.h"

namespace npuscope::analysis {

/// One table of an analysis, with the words that say how to read it, or why it is empty.
struct Section {
    Table table;
    std::string caption;
    /// The stretch of time that a row is about. Unset if rows have none.
    std::function<TimeRange(std::size_t row)> rangeOfRow;
    /// All the tasks that a row sums. Unset if it has just one. It may be slow.
    std::function<std::vector<TaskId>(std::size_t row)> tasksOfRow;
};

/// The window, the terminal, the exports and the report all list the tables from these.
struct SectionKind {
    /// As the command line spells it.
    std::string_view key;
    std::string_view title;
    Topic topic;
    Section (*make)(const RunAnalysisPtr& run, const TimeFormat& format);
    /// Whether a short account of the run has it. The others have a row for each task, lane or moment.
    bool isBrief = true;
};

std::span<const SectionKind> sectionKinds();

/// An empty table with the reason, for a trace that has no times.
Section makeSection(const SectionKind& kind, const RunAnalysisPtr& run, const TimeFormat& format);

Table adviceTable(const RunAnalysisPtr& run, const TimeFormat& format);

// The sections, by topic.
Section coreSection(const RunAnalysisPtr& run, const TimeFormat& format);
Section readySection(const RunAnalysisPtr& run, const TimeFormat& format);
Section gapSection(const RunAnalysisPtr& run, const TimeFormat& format);
Section idleSection(const RunAnalysisPtr& run, const TimeFormat& format);
Section overlapSection(const RunAnalysisPtr& run, const TimeFormat& format);
Section collectiveSection(const RunAnalysisPtr& run, const TimeFormat& format);

} // namespace npuscope::analysis
