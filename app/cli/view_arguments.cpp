#include "app/cli/view_arguments.h"

#include "core/analysis/statistics/trace_summary.h"

#include <format>

namespace npuscope {
namespace {

template <class Enum>
std::vector<std::string> choicesOf() {
    return {wordsFor<Enum>().begin(), wordsFor<Enum>().end()};
}

/// A lane's or a group's whole name picks just that, so that AIC_1 does not bring AIC_10; other text is a filter.
Result<std::vector<LaneId>> lanesNamed(const Trace& trace, const std::string& text) {
    const LaneLayout filtered(trace, {.filter = text});
    std::vector lanes(std::from_range, filtered.shownLanes());
    const auto isExact = [&](LaneId lane) {
        return upperCased(std::format(" / {} / ", trace.pathOf(lane)))
            .contains(upperCased(std::format(" / {} / ", text)));
    };
    if (std::ranges::any_of(lanes, isExact))
        std::erase_if(lanes, std::not_fn(isExact));
    if (lanes.empty())
        return fail(std::format("no lane is named like \"{}\"; info --lanes lists them", text));
    return lanes;
}

} // namespace

std::vector<Option> ViewArguments::options() {
    return {
        {"--from", &from, "Start of the range, counted from the trace's origin: 250us, 1.5ms, 300cycles"},
        {"--to", &to, "End of the range"},
        {"--lane,--lanes", &lanes,
         "Keep the lanes or groups with this name, or whose path holds this text; may be repeated"},
        {"--search", &search, "Dim, or in a table leave out, the tasks whose name and attributes lack this text"},
        {"--unit", &unit, "The unit of a picture", false, choicesOf<TimeUnit>()},
        {"--colour-by,--color-by", &colourBy, "name, core-type, batch, duration, or an attribute's key"},
        {"--label-by", &labelBy, "What the bars say", false, choicesOf<LabelBasis>()},
        {"--arrows", &arrows, "Draw all edges of this kind in the Gantt, thinned", false, choicesOf<EdgeKind>()},
        {"--grouping", &grouping, "The nodes of the graph", false, choicesOf<GraphGrouping>()},
        {"--graph", &graphStyle, "How a compiled graph is drawn (default: streams)", false, choicesOf<GraphStyle>()},
        {"--around", &around, "Keep only the graph's nodes around the one of this name"},
        {"--depth", &depth, "How many edges away from it (default: 1)"},
        {"--unfold", &unfolded, "Unfold this node's subgraphs in the dataflow, or with * all; may be repeated"},
        {"--sync-nodes", &showsSyncNodes, "Draw Send and Recv nodes"},
        {"--fold-quiet", &foldsQuietRuns, "Fold runs of nodes that no arrow touches"},
        {"--gaps", &showsGaps, "Draw gaps in grey"},
        {"--hide-empty", &hidesEmpty, "Leave out lanes with no task"},
    };
}

Result<> ViewArguments::applyTo(PersistentViewState& view, const Document& document) const {
    const Trace& trace = *document.trace;
    ViewOptions& options = view.options;
    options.unit = parseWord<TimeUnit>(unit).value_or(options.unit);
    options.labelBasis = parseWord<LabelBasis>(labelBy).value_or(options.labelBasis);
    options.graphGrouping = parseWord<GraphGrouping>(grouping).value_or(options.graphGrouping);
    options.allArrows = arrows.empty() ? options.allArrows : parseWord<EdgeKind>(arrows);
    options.graphStyle = parseWord<GraphStyle>(graphStyle).value_or(options.graphStyle);
    options.arrowDepth = std::clamp<std::int64_t>(depth.value_or(options.arrowDepth), 0, ViewOptions::deepestArrows);
    options.openNodes.insert_range(unfolded);
    options.showsSyncNodes |= showsSyncNodes;
    options.foldsQuietRuns |= foldsQuietRuns;
    options.showsGaps |= showsGaps;
    if (!around.empty()) {
        const auto named =
            trace.strings().find(around).transform([&](StringId name) { return tasksNamed(trace, name); });
        if (!named || named->size() == 0)
            return fail(std::format("no node or task is named \"{}\"", around));
        view.selection = named->at(0);
        options.graphScope = GraphScope::Neighbours;
    }
    view.lanes.hidesEmpty |= hidesEmpty;
    if (!search.empty())
        view.query = {search};
    if (!colourBy.empty())
        options.colourBasis = ColourBasis::parse(colourBy);
    if (options.colourBasis.kind == ColourBasis::Kind::Attribute &&
        !trace.strings().find(options.colourBasis.attribute))
        return fail(std::format(
            "--colour-by takes name, core-type, batch, duration or an attribute's key, and no task has \"{}\"",
            options.colourBasis.attribute));
    if (from.empty() && to.empty() && lanes.empty())
        return {};

    TimeSelection area = TimeSelection::wholeOf(trace);
    for (const auto& [text, end] : {std::pair(from, &TimeRange::start), {to, &TimeRange::end}})
        if (!text.empty())
            RETURN_IF_FAILED(timeFormatOf(document, options.unit).parse(text).transform([&](Ticks time) {
                area.range.*end = std::clamp(trace.origin() + time, -largestScaledDecimal, largestScaledDecimal);
            }));
    if (area.range.length() <= 0 && !(from.empty() && to.empty()))
        return fail(std::format("the range is empty; the run lasts {}",
                                timeFormatOf(document, options.unit).exact(trace.span().length())));
    if (!from.empty() || !to.empty())
        view.viewport = Viewport::around(area.range);
    if (!lanes.empty())
        view.lanes.hidden.insert_range(area.lanes);
    for (const std::string& text : lanes)
        RETURN_IF_FAILED(lanesNamed(trace, text).transform([&](const std::vector<LaneId>& named) {
            for (const LaneId lane : named)
                view.lanes.hidden.erase(lane);
        }));
    std::erase_if(area.lanes, [&](LaneId lane) { return view.lanes.hidden.contains(lane); });
    view.area = std::move(area);
    return {};
}

} // namespace npuscope
