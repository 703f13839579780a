#include "widgets/state/view.h"

#include "core/analysis/statistics/trace_summary.h"

namespace npuscope {

View View::prepare(DocumentPtr document, const std::optional<PersistentViewState>& kept, const JobContext& job) {
    const Trace& trace = *document->trace;
    View view{kept ? *kept : PersistentViewState::initialFor(trace), std::move(document)};
    view.index = std::make_shared<TimelineIndex>(view.document->trace);
    view.layout = std::make_shared<LaneLayout>(trace, view.lanes);
    view.colouring = std::make_shared<Colouring>(trace, view.options, view.format(), job);
    for (const Lane& lane : trace.lanes())
        view.longestLaneName =
            std::max(view.longestLaneName, lane.name.size() + (trace.group(lane.group).parent ? 2 : 0));
    // A heading has no meter, which leaves it room for a few more letters than a lane has.
    for (const Group& group : trace.groups())
        view.longestLaneName =
            std::max(view.longestLaneName, std::clamp<std::size_t>(group.name.size() + group.badge.size(), 4, 24) - 4);
    if (view.query.text.empty())
        return view;
    if (auto matches = searchTasks(trace, view.query, job))
        view.matches = std::make_shared<TaskSet>(std::move(*matches));
    else
        view.searchError = matches.error().message;
    return view;
}

TimeFormat View::format() const {
    return document ? timeFormatOf(*document, options.unit) : TimeFormat();
}

TimeSelection View::visibleArea() const {
    return {viewport.range(), {std::from_range, layout->shownLanes()}};
}

} // namespace npuscope
