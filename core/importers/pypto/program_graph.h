#pragma once

#include "core/importers/pypto/program.h"
#include "core/importers/pypto/task_graph.h"

namespace npuscope::pypto {

/// Gives nodes their kernel's name, and their call's label and operands. A dynamic graph's nodes are found by hash,
/// a static graph's by their place in the root function.
void describeNodes(TaskGraph& graph, const Program& program, Diagnostics& diagnostics);

/// The graph that a static program states; empty for any other program.
std::optional<TaskGraph> statedGraphOf(const Program& program);

/// For a program that states no edges: each root function as a batch, with edges inferred from the tensors that its
/// calls write and read.
TaskGraph inferredGraphOf(const Program& program);

} // namespace npuscope::pypto
