#include "core/workspace/view_json.h"

#include "core/base/text.h"
#include "core/io/json_tree.h"

#include <format>

namespace npuscope {
namespace {

/// Names lanes or groups by their paths, with a number after a path that has occurred before.
template <class Id>
class Names {
public:
    Names(const Trace& trace, std::size_t count) : m_trace(trace), m_count(count) {}

    Json write(const auto& ids) const {
        Json names = Json::array();
        for (const Id id : ids)
            names.push_back(index().names[indexOf(id)]);
        return names;
    }

    /// Those that exist, each once.
    std::vector<Id> read(const Json& names) const {
        std::vector<Id> ids;
        std::set<Id> seen;
        for (const Json& name : names)
            if (const auto found = index().ids.find(name.get<std::string>());
                found != index().ids.end() && seen.insert(found->second).second)
                ids.push_back(found->second);
        return ids;
    }

    /// An order has them all or none, so new ones go last.
    std::vector<Id> readOrder(const Json& names) const {
        std::vector<Id> ids = read(names);
        const std::set<Id> listed(std::from_range, ids);
        if (!ids.empty())
            std::ranges::copy_if(idsBelow<Id>(m_count), std::back_inserter(ids),
                                 [&](Id id) { return !listed.contains(id); });
        return ids;
    }

private:
    struct Index {
        std::vector<std::string> names;
        std::map<std::string, Id> ids;
    };

    /// Made when first needed, since most views name no lane.
    const Index& index() const {
        if (!m_index.names.empty())
            return m_index;
        std::map<std::string, int> occurrences;
        for (const Id id : idsBelow<Id>(m_count)) {
            const std::string path = m_trace.pathOf(id);
            const int occurrence = ++occurrences[path];
            m_index.names.push_back(occurrence == 1 ? path : std::format("{} #{}", path, occurrence));
            m_index.ids.emplace(m_index.names.back(), id);
        }
        return m_index;
    }

    const Trace& m_trace;
    std::size_t m_count;
    mutable Index m_index;
};

Json toJson(const ViewOptions& options) {
    return {{"unit", wordOf(options.unit)},
            {"colour_by", options.colourBasis.text()},
            {"colours", options.colours},
            {"label_by", wordOf(options.labelBasis)},
            {"gaps", options.showsGaps},
            {"legend", options.showsLegend},
            {"arrow_depth", options.arrowDepth},
            {"all_arrows", options.allArrows ? wordOf(*options.allArrows) : "none"},
            {"graph_scope", wordOf(options.graphScope)},
            {"graph_grouping", wordOf(options.graphGrouping)},
            {"graph_style", wordOf(options.graphStyle)},
            {"sync_nodes", options.showsSyncNodes},
            {"fold_quiet_runs", options.foldsQuietRuns},
            {"shorten_arrows", options.shortensArrows},
            {"open_nodes", options.openNodes}};
}

template <class Enum>
Enum wordAt(const Json& json, const char* key) {
    return parseWord<Enum>(json.at(key).get<std::string>()).value_or(Enum{});
}

ViewOptions optionsFromJson(const Json& json) {
    return {wordAt<TimeUnit>(json, "unit"),
            ColourBasis::parse(json.at("colour_by").get<std::string>()),
            wholesOf<decltype(ViewOptions::colours)>(json.at("colours")),
            wordAt<LabelBasis>(json, "label_by"),
            json.at("gaps"),
            json.at("legend"),
            std::clamp(wholeOf<int>(json.at("arrow_depth")), 0, ViewOptions::deepestArrows),
            parseWord<EdgeKind>(json.at("all_arrows").get<std::string>()),
            wordAt<GraphScope>(json, "graph_scope"),
            wordAt<GraphGrouping>(json, "graph_grouping"),
            parseWord<GraphStyle>(json.value("graph_style", "")).value_or(GraphStyle::Streams),
            json.value("sync_nodes", false),
            json.value("fold_quiet_runs", false),
            json.value("shorten_arrows", true),
            json.value("open_nodes", std::set<std::string>())};
}

} // namespace

Json toJson(const PersistentViewState& view, const Trace& trace) {
    const Names<LaneId> lanes(trace, trace.lanes().size());
    const Names<GroupId> groups(trace, trace.groups().size());
    const auto rangeJson = [&](TimeRange range) {
        return Json{range.start - trace.origin(), range.end - trace.origin()};
    };
    Json json{
        {"viewport",
         {{"start", view.viewport.anchor() - trace.origin()},
          {"fraction", view.viewport.offset()},
          {"length", view.viewport.length()}}},
        {"scroll", view.scroll},
        {"options", toJson(view.options)},
        {"lanes",
         {{"collapsed", groups.write(view.lanes.collapsed)},
          {"hidden", lanes.write(view.lanes.hidden)},
          {"pinned", lanes.write(view.lanes.pinned)},
          {"lane_order", lanes.write(view.lanes.laneOrder)},
          {"group_order", groups.write(view.lanes.groupOrder)},
          {"filter", view.lanes.filter},
          {"sort_by_utilisation", view.lanes.sortsByUtilisation},
          {"hide_empty", view.lanes.hidesEmpty}}},
        {"markers", Json::array()},
        {"search",
         {{"text", view.query.text},
          {"match_case", view.query.matchesCase},
          {"whole_word", view.query.matchesWholeWord},
          {"regex", view.query.isRegex}}},
    };
    for (const Marker& marker : view.markers)
        json["markers"].push_back({{"name", marker.name}, {"range", rangeJson(marker.range)}});
    if (view.selection)
        json["selection"] = {{"record", indexOf(trace.task(*view.selection).record)},
                             {"name", trace.nameOf(*view.selection)}};
    if (view.area)
        json["area"] = {{"range", rangeJson(view.area->range)}, {"lanes", lanes.write(view.area->lanes)}};
    return json;
}

PersistentViewState viewFromJson(const Json& json, const Trace& trace) {
    const Names<LaneId> lanes(trace, trace.lanes().size());
    const Names<GroupId> groups(trace, trace.groups().size());
    const auto timeOf = [&](const Json& sinceOrigin) {
        return trace.origin() + std::clamp(wholeOf<Ticks>(sinceOrigin), -largestScaledDecimal - trace.origin(),
                                           largestScaledDecimal - trace.origin());
    };
    const auto rangeOf = [&](const Json& ends) {
        return TimeRange{timeOf(ends.at(0)), std::max(timeOf(ends.at(0)), timeOf(ends.at(1)))};
    };
    const Json& viewport = json.at("viewport");
    const Json& tree = json.at("lanes");
    const Json& search = json.at("search");
    PersistentViewState view{
        .viewport = Viewport(timeOf(viewport.at("start")), viewport.at("fraction"), viewport.at("length"))
                        .keptWithin(trace.extent()),
        .scroll = json.at("scroll"),
        .options = optionsFromJson(json.at("options")),
        .lanes = {{std::from_range, groups.read(tree.at("collapsed"))},
                  {std::from_range, lanes.read(tree.at("hidden"))},
                  lanes.read(tree.at("pinned")),
                  lanes.readOrder(tree.at("lane_order")),
                  groups.readOrder(tree.at("group_order")),
                  tree.at("filter"),
                  tree.at("sort_by_utilisation"),
                  tree.at("hide_empty")},
        .query = {search.at("text"), search.at("match_case"), search.at("whole_word"), search.at("regex")},
    };
    for (const Json& marker : json.at("markers"))
        view.markers.push_back({marker.at("name"), rangeOf(marker.at("range"))});
    if (const auto selection = json.find("selection"); selection != json.end())
        if (const auto task = trace.taskOf(RecordId{wholeOf<std::uint32_t>(selection->at("record"))});
            task && trace.nameOf(*task) == selection->at("name").get<std::string>())
            view.selection = task;
    if (const auto area = json.find("area"); area != json.end())
        view.area = {rangeOf(area->at("range")), lanes.read(area->at("lanes"))};
    return view;
}

} // namespace npuscope
