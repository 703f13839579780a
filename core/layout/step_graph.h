#pragma once

#include "core/base/translation.h"
#include "core/compute_graph/open_graph.h"
#include "core/model/time_format.h"

namespace npuscope {

/// Lanes of steps that have an order and no time, with the links between them: what the stream view draws.
/// Its names are views into what it was made from.
struct StepGraph {
    struct Lane {
        std::string title;
        std::string note;
        /// Lanes are reordered only within their group.
        std::uint32_t group = 0;
        bool isBranch = false;
        /// The trace's lanes that hold its steps. It is hidden if they all are.
        std::vector<LaneId> traceLanes;
        std::vector<std::uint32_t> steps;
    };
    struct Step {
        TaskId task{};
        std::string_view name;
        std::string detail;
        Ticks depth = 0;
        /// Whether it does nothing but signal or wait.
        bool isSync = false;
    };
    struct Link {
        std::uint32_t from;
        std::uint32_t to;
        std::string_view label;
        EdgeKind kind = EdgeKind::Sync;
        Certainty certainty = Certainty::Stated;
    };

    /// For `Tr::translatePlural`.
    const char* laneNoun = Tr::markForTranslation("{} lane");
    std::vector<Lane> lanes;
    std::vector<Step> steps;
    std::vector<Link> links;
    /// For each task that stands for a step; sorted.
    std::vector<std::pair<TaskId, std::uint32_t>> stepOfTask;

    /// Of a trace whose clock counts steps.
    static StepGraph of(const Trace& trace);
    static StepGraph of(const OpenGraph& open, const Trace& trace, const TimeFormat& format);
};

/// "12.5 us", or "12.5 us x3" for the mean of several tasks. Empty for a node that joined none.
std::string measuredTimeOf(const OpenGraph& open, NodeId node, const TimeFormat& format);

/// Each task that stands for a node, with the node's number; sorted.
std::vector<std::pair<TaskId, std::uint32_t>> nodesOfTasks(const OpenGraph& open, const Trace& trace);

} // namespace npuscope
