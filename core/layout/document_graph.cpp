#include "core/layout/document_graph.h"

#include "core/analysis/statistics/trace_summary.h"
#include "core/base/translation.h"
#include "core/layout/collective_view.h"
#include "core/layout/dataflow_view.h"
#include "core/layout/stream_view.h"

#include <format>

namespace npuscope {

using Style = LaneGraph::Style;

Style graphStyleOf(const Document& document, const ViewOptions& options) {
    if (const auto open = document.annexes.find<OpenGraph>()) {
        const bool hasStreams = open->graph.stage != CompiledGraph::Stage::BeforeStreams;
        return open->graph.isCapture || (hasStreams && options.graphStyle == GraphStyle::Streams) ? Style::Streams
                                                                                                  : Style::Dataflow;
    }
    // A file of dependencies has steps too, but its lanes are only where its tasks were put.
    const Trace& trace = *document.trace;
    if (document.annexes.find<hccl::CheckedLog>())
        return Style::Streams;
    return trace.clock().kind == TimeKind::Order && trace.edges().count(EdgeKind::Sync) > 0 ? Style::Streams
                                                                                            : Style::Timeline;
}

LaneGraph buildDocumentGraph(const Document& document, const GraphRequest& request, const Fusion* preview,
                             const JobContext& job) {
    const Trace& trace = *document.trace;
    const Style style = graphStyleOf(document, request.options);
    if (style == Style::Timeline)
        return buildLaneGraph(trace, request, job);
    if (const auto log = document.annexes.find<hccl::CheckedLog>())
        return buildCollectiveView(*log, trace, request);
    const auto open = document.annexes.find<OpenGraph>();
    if (!open)
        return buildStreamView(StepGraph::of(trace), request);
    const TimeFormat format = timeFormatOf(document, request.options.unit);
    LaneGraph graph = style == Style::Streams ? buildStreamView(StepGraph::of(*open, trace, format), request)
                                              : buildDataflowView(*open, trace, request, format, preview);
    if (const std::string_view advice = open->graph.stageAdvice(); !advice.empty())
        graph.caption += Tr::translate(" Note: {}.", advice);
    if (open->join)
        graph.caption += std::format(" {}.", open->join->text());
    return graph;
}

} // namespace npuscope
