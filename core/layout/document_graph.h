#pragma once

#include "core/compute_graph/fusion/fusion_check.h"
#include "core/layout/lane_graph.h"
#include "core/model/document.h"

namespace npuscope {

/// The style in which a document's graph is drawn: a choice only where it has a compiled graph.
LaneGraph::Style graphStyleOf(const Document& document, const ViewOptions& options);

/// The graph of that style. `preview` is for the dataflow view. Incomplete if cancelled.
LaneGraph buildDocumentGraph(const Document& document, const GraphRequest& request, const Fusion* preview = nullptr,
                             const JobContext& job = {});

} // namespace npuscope
