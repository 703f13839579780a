#pragma once

#include "core/base/job_context.h"
#include "core/layout/view_options.h"
#include "core/model/time_selection.h"

namespace npuscope {

/// What joins lanes, laid out on a grid: rows in titled bands, and columns in order of time. Columns are order only.
struct LaneGraph {
    enum class Style {
        /// A stretch of a trace that has times.
        Timeline,
        /// All of a graph that has only order.
        Streams,
        /// Operators in layers, with no bands.
        Dataflow,
    };
    struct Band {
        std::string title;
        int firstRow = 0;
        int rows = 1;
        std::string subtitle;
        /// Whether it runs only if a condition holds.
        bool isBranch = false;
        /// In the stream view, the lanes whose hiding hides it.
        std::vector<LaneId> lanes;
    };
    struct Node {
        enum class Kind {
            Task,
            /// Consecutive tasks of a lane that no arrow touches.
            CollapsedTasks,
            /// All the tasks of one name.
            Name,
            Lane,
            /// An operator that owns subgraphs.
            Subgraph,
            /// What some operators would be fused into.
            Fused,
        };

        Kind kind = Kind::Task;
        std::string label;
        float row = 0;
        int column = 0;
        /// The task, or the first of those that the node stands for.
        TaskId task{};
        std::uint64_t count = 1;
        /// From the first start to the last end.
        TimeRange range;
        /// A second line.
        std::string detail;
    };
    struct Arrow {
        std::uint32_t from = 0;
        std::uint32_t to = 0;
        std::string label;
        std::uint64_t count = 1;
        EdgeKind kind = EdgeKind::Dependency;
        /// The least certain of its edges.
        Certainty certainty = Certainty::Stated;
        /// How long the waits at its head were blocked.
        Ticks blocked = 0;
        /// The row at which it crosses each column between its ends; empty if it goes straight.
        std::vector<float> bends;
        bool isFault = false;
    };

    Style style = Style::Timeline;
    /// Never `Automatic`.
    GraphGrouping grouping = GraphGrouping::Tasks;
    std::vector<Band> bands;
    std::vector<Node> nodes;
    std::vector<Arrow> arrows;
    /// What is shown and what is left out, or which file would supply edges.
    std::string caption;
    /// Each task with the node that shows or holds it, sorted. A timeline's graph does without.
    std::vector<std::pair<TaskId, std::uint32_t>> holders;

    /// The node that shows or holds a task.
    std::optional<std::uint32_t> nodeOf(const Trace& trace, TaskId task) const;
};

struct GraphRequest {
    /// Its lanes are in display order.
    TimeSelection area;
    std::optional<TaskId> selection;
    ViewOptions options;
};

/// Incomplete if cancelled.
LaneGraph buildLaneGraph(const Trace& trace, const GraphRequest& request, const JobContext& job = {});

} // namespace npuscope
