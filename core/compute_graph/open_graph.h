#pragma once

#include "core/base/job_context.h"
#include "core/base/result.h"
#include "core/compute_graph/stream_schedule.h"
#include "core/model/trace.h"

#include <filesystem>

namespace npuscope {

/// One file of a dump, which is read only when it is wanted.
struct GraphStage {
    /// Unique.
    std::string name;
    /// What else a user may call it.
    std::vector<std::string> aliases;
    bool isNamedByUser = false;
    std::function<Result<CompiledGraph>(const JobContext&)> read;
    /// The file on disk that holds it.
    std::filesystem::path path;
};

/// By name or alias, in any letter case; the last if several fit. The error lists the stages.
Result<std::size_t> findStage(std::span<const GraphStage> stages, std::string_view name);

/// A document's compiled graph, and how its nodes and the trace's tasks stand for each other.
struct OpenGraph {
    /// The measured tasks that bear one node's name.
    struct Measure {
        std::uint32_t tasks = 0;
        Ticks total = 0;
    };
    struct Join {
        /// Of the nodes that run something.
        std::size_t nodes = 0;
        std::size_t joinedNodes = 0;
        std::size_t joinedTasks = 0;
        /// For each node.
        std::vector<Measure> measures;
        /// For each stream, one task of each measured lane that its nodes ran on.
        std::vector<std::vector<RecordId>> examplesByStream;

        /// "41 of the graph's 56 operators (73%) joined 410 measured tasks by name"
        std::string text() const;
    };

    explicit OpenGraph(CompiledGraph compiled) : graph(std::move(compiled)), schedule(graph) {}

    CompiledGraph graph;
    StreamSchedule schedule;
    /// As `Document::runs` lists them; one entry where there is no choice.
    std::vector<GraphStage> stages;
    std::size_t shownStage = 0;
    /// Set where the graph was opened with a profile.
    std::optional<Join> join;

    /// For each node, the record of its task, or of the first of its measured tasks.
    std::vector<RecordId> recordOfNode;
    /// Sorted.
    std::vector<std::pair<RecordId, NodeId>> nodeOfRecord;

    TaskId taskOf(const Trace& trace, NodeId node) const { return *trace.taskOf(recordOfNode[indexOf(node)]); }
    std::vector<TaskId> tasksOf(const Trace& trace, std::span<const NodeId> nodes) const;
    std::optional<NodeId> nodeOf(const Trace& trace, TaskId task) const;
    std::string nameOf(const StreamSchedule::Stream& stream) const;
    /// The same, after its model's name if there are several.
    std::string titleOf(const StreamSchedule::Stream& stream) const;
};

} // namespace npuscope
