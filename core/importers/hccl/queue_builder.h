#pragma once

#include "core/importers/hccl/graph_builder.h"

#include <set>

namespace npuscope::hccl {

/// A listing that a log gives as queues of tasks, with the inside of each CCU task in a block of its own.
class QueueBuilder : public TaskGraphBuilder {
public:
    using TaskGraphBuilder::TaskGraphBuilder;

    struct CcuBlock {
        std::uint32_t rank = 0;
        /// `none` where the log does not say.
        std::uint32_t stream = none;
        std::map<std::uint32_t, std::vector<Node>> queues;
    };

    /// In the order printed.
    std::vector<CcuBlock> blocks;

    std::vector<Node>& tasksOf(std::uint32_t rank, std::uint32_t stream);
    bool hasTasksOf(std::uint32_t rank) const;
    /// A header announces a rank, and perhaps how many tasks one of its streams has.
    void announce(std::uint32_t rank);
    void announce(std::uint32_t rank, std::uint32_t stream, std::uint32_t taskCount);

    /// Puts each block behind its CCU task, between a start and an end, and joins the neighbours in each queue.
    Listing finish() &&;

private:
    using StreamKey = std::pair<std::uint32_t, std::uint32_t>;

    void noteMissingTasks();
    /// Makes the graph's nodes anew. `blockOf` is by the place of a CCU task among all the streams' tasks.
    void layOut(const std::map<NodeId, const CcuBlock*>& blockOf);
    NodeId append(Node node, std::uint32_t queue, NodeId parent);
    NodeId appendBlock(const CcuBlock& block, NodeId ccuTask);
    std::map<NodeId, const CcuBlock*> placeBlocks();

    std::map<StreamKey, std::vector<Node>> m_streams;
    std::map<StreamKey, std::uint32_t> m_announcedCounts;
    std::set<std::uint32_t> m_announcedRanks;
};

} // namespace npuscope::hccl
