#pragma once

#include "core/layout/lane_graph.h"

namespace npuscope {

/// The graph in Graphviz's language, with every name as plain text. A band becomes a chain behind its header.
/// `notes` become the graph's label.
std::string formatDot(const LaneGraph& graph, std::string_view name, std::span<const std::string> notes = {});

} // namespace npuscope
