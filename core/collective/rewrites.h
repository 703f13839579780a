#pragma once

#include "core/collective/task_graph.h"

/// Each takes a paired graph, keeps the ids of its nodes and all its pairs, and appends what it adds.
namespace npuscope::hccl {

/// Removes, inside CCU tasks, the order that exists only because the checker's interpreter is serial: the loops of a
/// group run side by side, and a transfer holds up only what waits for its completion bit.
/// The legacy checker's form adds posts and waits that fork and join; V3's only moves arcs.
TaskGraph parallelise(const TaskGraph& graph);

/// Shows each remote transfer on its peer too: a mirror on a virtual queue, between shadow syncs that mark when the
/// peer's memory may be touched. It follows `parallelise`.
TaskGraph makeBilateral(const TaskGraph& graph);

} // namespace npuscope::hccl
