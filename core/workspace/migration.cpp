#include "core/workspace/migration.h"

#include <set>

namespace npuscope {
namespace {

class PathMigrator {
public:
    explicit PathMigrator(const Document& document) {
        const Trace& trace = *document.trace;
        for (const LaneId lane : trace.laneIds())
            m_knownPaths.insert(trace.pathOf(lane));
        for (const GroupId group : idsBelow<GroupId>(trace.groups().size()))
            m_knownPaths.insert(trace.pathOf(group));
        for (const Part& part : document.parts) {
            const std::filesystem::path file = part.chosenFile;
            for (const std::filesystem::path& name : {file, file.filename(), file.parent_path().filename()})
                m_partNames.try_emplace(name.string(), part.name);
        }
    }

    std::string migrate(const std::string& stored) const {
        constexpr std::string_view separator = " / ";
        constexpr std::string_view thread = " / Thread ";
        if (m_knownPaths.contains(stored))
            return stored;
        // Release 0.1.0 named a Kineto trace after its file, although it stated its rank.
        std::string path = stored;
        const std::size_t rootEnd = std::min(path.find(separator), path.size());
        if (const auto part = m_partNames.find(path.substr(0, rootEnd)); part != m_partNames.end())
            path.replace(0, rootEnd, part->second);
        // It took the streams of a trace with no metadata for threads.
        if (const std::size_t lane = path.rfind(thread); lane != std::string::npos && !m_knownPaths.contains(path))
            path.replace(lane, thread.size(), " / Stream ");
        return m_knownPaths.contains(path) ? path : stored;
    }

private:
    std::set<std::string> m_knownPaths;
    /// By each former name.
    std::map<std::string, std::string> m_partNames;
};

/// A database now has more records than release 0.1.0 read, so the numbers of later ones have grown. The task of that
/// name in the stored viewport is the one, if there is only one.
void migrateSelection(Json& selection, const Json& viewport, const Trace& trace) {
    const auto name = trace.strings().find(selection.at("name").get<std::string>());
    const RecordId record{wholeOf<std::uint32_t>(selection.at("record"))};
    if (const auto task = trace.taskOf(record); !name || (task && trace.task(*task).name == *name))
        return;
    const double start = viewport.at("start");
    const double end = start + viewport.at("length").get<double>();
    std::vector<RecordId> visible;
    for (const LaneId lane : trace.laneIds())
        for (const Task& task : trace.content(lane).tasks)
            if (task.name == *name && static_cast<double>(task.end - trace.origin()) >= start &&
                static_cast<double>(task.start - trace.origin()) <= end)
                visible.push_back(RecordId{task.record});
    if (visible.size() == 1)
        selection["record"] = indexOf(visible.front());
}

} // namespace

Json migrateViewReferences(Json view, const Document& document) {
    std::optional<PathMigrator> migrator;
    const auto migratePaths = [&](Json& paths) {
        for (Json& path : paths)
            path = (migrator ? *migrator : migrator.emplace(document)).migrate(path.get<std::string>());
    };
    for (const char* key : {"collapsed", "hidden", "pinned", "lane_order", "group_order"})
        migratePaths(view.at("lanes").at(key));
    if (view.contains("area"))
        migratePaths(view["area"].at("lanes"));
    if (view.contains("selection"))
        migrateSelection(view["selection"], view.at("viewport"), *document.trace);
    return view;
}

} // namespace npuscope
