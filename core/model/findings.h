#pragma once

#include "core/model/document.h"
#include "core/model/table.h"
#include "core/model/time_selection.h"

namespace npuscope {

struct Finding {
    /// One word for programs: "deadlock", "unmatched_post", "unmatched_wait", "missing_sync", "memory_conflict",
    /// "wrong_result" and others.
    std::string kind;
    Severity severity = Severity::Error;
    std::string message;
    /// The one to look at comes first.
    std::vector<TaskId> tasks;
    /// What a pane needs to show more of it.
    Annexes evidence;
};

enum class Verdict { Pass, Fail, Incomplete };

std::string_view nameOf(Verdict verdict);

/// What was found in one graph, kernel or listing.
struct CheckedRun {
    std::string name;
    std::size_t ranks = 1;
    std::size_t queues = 0;
    std::size_t tasks = 0;
    /// Signals that met their waits.
    std::size_t pairs = 0;
    /// These two are empty where they do not apply or are not known.
    std::string collective;
    std::string checkerVerdict;
    std::vector<Finding> findings;
    /// What could not be checked, and why. With any, the run never passes.
    std::vector<std::string> gaps;
    /// Names a finding's task for people and for JSON.
    std::function<std::string(TaskId)> describeTask;

    Verdict verdict() const;
    /// "fail: 2 errors, 1 notice"
    std::string outcome() const;
};

/// Where an input has several runs, the findings of those that are not shown name tasks of traces of their own.
enum class RunScope { Shown, All };

/// A finding together with its run.
struct ListedFinding {
    std::shared_ptr<const CheckedRun> run;
    const Finding* finding;
};

std::vector<ListedFinding> listFindings(std::vector<CheckedRun> runs);
Table findingTable(std::vector<ListedFinding> findings);

} // namespace npuscope
