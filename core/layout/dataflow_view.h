#pragma once

#include "core/compute_graph/fusion/fusion_check.h"
#include "core/compute_graph/open_graph.h"
#include "core/layout/lane_graph.h"

namespace npuscope {

/// Among `ViewOptions::openNodes`, it turns the meaning round: all subgraphs are unfolded but those that are named.
constexpr std::string_view allSubgraphs = "*";

/// The nodes in layers, joined by their data and control edges. A subgraph is unfolded if the options say so, or if it
/// holds the selection. With `preview`, its members are drawn as the one node that they would become.
LaneGraph buildDataflowView(const OpenGraph& open, const Trace& trace, const GraphRequest& request,
                            const TimeFormat& format, const Fusion* preview = nullptr);

} // namespace npuscope
