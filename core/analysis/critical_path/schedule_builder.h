#pragma once

#include "core/analysis/critical_path/host_waits.h"
#include "core/analysis/critical_path/stream_dependencies.h"
#include "core/analysis/overlap/collective_instances.h"

namespace npuscope::analysis {

/// Turns a scope's lanes and edges into a graph. Call the three steps in the order of their declaration.
class ScheduleBuilder {
public:
    ScheduleBuilder(const Scope& scope, ScheduleGraph& graph);

    void addSegments();
    /// All bars of a split task wait for its inputs, and what follows it waits for all of them.
    void addSplitTasks(std::span<const std::vector<TaskId>> splits);
    void addLinks();

    const StreamIndex& streamIndex() const { return m_index; }

private:
    struct Joints {
        std::uint32_t entry;
        std::uint32_t exit;
    };

    std::uint32_t lastNodeOf(TaskId task) const { return m_graph.nodes[indexOf(task)].last; }
    bool hasSegment(TaskId task) const { return m_graph.nodes[indexOf(task)].segment.kind < SegmentKind::Joint; }
    /// Whether a sync edge between these units ends a wait that had begun.
    bool releasesWait(TaskId signal, TaskId wait) const;
    std::optional<std::pair<TaskId, TaskId>> findSignalUnits(const Edge& edge) const;
    void findCollectives();
    void addReleases();
    void addUntimed();
    void addEdge(const Edge& edge);
    void addDependency(const Edge& edge, bool isInferred);
    void addSignal(TaskId from, TaskId to, bool endsWait, bool isInferred);
    void addLaunch(TaskId from, TaskId to, bool isInferred);
    void addProgramLaunches();

    const Scope& m_scope;
    const Trace& m_trace;
    ScheduleGraph& m_graph;
    StreamIndex m_index;
    std::vector<ImpliedEdge> m_impliedEdges;
    /// Only those with several participants that wait for each other.
    std::vector<CollectiveInstance> m_collectives;
    std::vector<HostThread> m_threads;
    /// The wait around each call that has no segment and launches work.
    tsl::robin_map<TaskId, TaskId> m_enclosingWaits;
    tsl::robin_map<TaskId, Joints> m_jointsOfBar;
};

} // namespace npuscope::analysis
