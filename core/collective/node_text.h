#pragma once

#include "core/collective/task_graph.h"

namespace npuscope::hccl {

/// As the checker calls it: "LocalCopy", "ReadReduce", "LocalPostToShadow".
std::string nodeName(const TaskGraph& graph, NodeId node);

/// "Queue 5", "Stream 0.2 (loop)"
std::string queueName(const TaskGraph& graph, const Queue& queue);

/// "Read (rank 0, queue 5, index 15)". A mirror has the place of its transfer.
std::string nodeTitle(const TaskGraph& graph, NodeId node);

/// "topic 3", "READY", "CKE 10 mask 0x6"
std::string signalName(const TaskGraph& graph, const Signal& signal);

/// The same with the other end: "READY from rank 1".
std::string signalText(const TaskGraph& graph, NodeId node);

/// What it moves, posts or waits for, in a line.
std::string nodeEffect(const TaskGraph& graph, NodeId node);

} // namespace npuscope::hccl
