#include "core/workspace/workspace.h"

#include "core/base/translation.h"
#include "core/importers/common/own_output.h"
#include "core/io/atomic_write.h"
#include "core/io/json_tree.h"
#include "core/model/attribute_keys.h"
#include "core/workspace/migration.h"
#include "core/workspace/view_json.h"

namespace npuscope {
namespace {

namespace fs = std::filesystem;

constexpr StoredFormat workspaceFormat{"npuscope-workspace", 1};

fs::path folderOf(const fs::path& workspace) {
    return fs::weakly_canonical(fs::absolute(workspace)).parent_path();
}

/// The file itself may be a link, whose companions lie beside the link.
std::string relativeTo(const fs::path& folder, const fs::path& path) {
    const fs::path absolute = fs::absolute(path);
    return (fs::weakly_canonical(absolute.parent_path()) / absolute.filename())
        .lexically_proximate(folder)
        .generic_string();
}

Json toJson(const Settings& settings, const fs::path& folder) {
    return {{"clock_hz", settings.clockHertz ? Json(*settings.clockHertz) : Json()},
            {"model", settings.modelFile.empty() ? "" : relativeTo(folder, settings.modelFile)},
            {"chip", settings.chip},
            {"l2_hit_ratio", settings.l2HitRatio},
            {"encoding", settings.encoding},
            {"chosen_files", settings.chosenFiles},
            {"offsets_ns", settings.offsetsNs},
            {"all_metrics", settings.readsAllMetrics},
            {"kernel_parameters", settings.kernelParameters},
            {"run", settings.run},
            {"variant", settings.variant},
            {"collective", settings.collective}};
}

/// Finds a workspace's files, and notes those that are not as they were.
class InputFinder {
public:
    InputFinder(const fs::path& workspace, Diagnostics& changes)
        : m_workspace(workspace), m_folder(folderOf(workspace)), m_changes(changes) {}

    fs::path savedPlaceOf(const std::string& relative) const { return (m_folder / relative).lexically_normal(); }

    /// A workspace is often sent together with its input, so the same folder is tried too.
    Result<fs::path> find(const std::string& relative) {
        std::error_code error;
        fs::path saved = savedPlaceOf(relative);
        if (fs::exists(saved, error))
            return saved;
        fs::path beside = m_folder / (saved.has_filename() ? saved : saved.parent_path()).filename();
        if (!fs::exists(beside, error))
            return fail(Tr::translate("its input {} has moved or is gone; put it back, or beside the workspace",
                                      saved.string()));
        warn(Tr::translate("its input {} has moved; the one beside the workspace was opened", relative));
        return beside;
    }

    void compare(const Json& savedFile, const Document& document) {
        const std::string relative = savedFile.at("path");
        auto source = std::ranges::find(document.sources, savedPlaceOf(relative),
                                        [](const Source& read) { return read.path.lexically_normal(); });
        if (source == document.sources.end())
            source = std::ranges::find(document.sources, fs::path(relative).filename(),
                                       [](const Source& read) { return read.path.filename(); });
        if (source == document.sources.end())
            warn(Tr::translate("its input {} has moved or is gone", relative));
        else if (source->stamp != FileStamp{wholeOf<std::uint64_t>(savedFile.at("size")),
                                            wholeOf<std::int64_t>(savedFile.at("modified_ms"))})
            warn(Tr::translate("its input {} has changed since the workspace was saved, so markers may be out of place",
                               relative));
    }

private:
    void warn(std::string message) { m_changes.add({Severity::Warning, std::move(message), 1, m_workspace.string()}); }

    fs::path m_workspace;
    fs::path m_folder;
    Diagnostics& m_changes;
};

Result<LoadRequest> requestOf(const Json& json, InputFinder& finder) {
    LoadRequest request;
    for (const Json& input : json.at("inputs"))
        RETURN_IF_FAILED(
            finder.find(input).transform([&](fs::path path) { request.paths.push_back(std::move(path)); }));
    const Json& saved = json.at("settings");
    Settings& settings = request.settings;
    if (const std::string model = saved.at("model"); !model.empty())
        RETURN_IF_FAILED(finder.find(model).transform([&](fs::path path) { settings.modelFile = std::move(path); }));
    if (!saved.at("clock_hz").is_null())
        settings.clockHertz = wholeOf<std::int64_t>(saved.at("clock_hz"));
    saved.at("chip").get_to(settings.chip);
    saved.at("l2_hit_ratio").get_to(settings.l2HitRatio);
    saved.at("encoding").get_to(settings.encoding);
    saved.at("chosen_files").get_to(settings.chosenFiles);
    settings.offsetsNs = wholesOf<decltype(settings.offsetsNs)>(saved.at("offsets_ns"));
    saved.at("all_metrics").get_to(settings.readsAllMetrics);
    settings.kernelParameters = saved.value("kernel_parameters", settings.kernelParameters);
    settings.run = saved.value("run", "");
    settings.variant = saved.value("variant", "");
    settings.collective = saved.value("collective", "");
    if (request.paths.empty() || settings.clockHertz.value_or(1) <= 0)
        return fail(Tr::translate("it needs an input, and a clock rate above zero"));
    if (settings.clockHertz > 1000 * nanosecondsPerSecond || settings.l2HitRatio < 0 || settings.l2HitRatio > 1)
        return fail(Tr::translate("its clock rate must be at most 1000 GHz, and its L2 hit ratio from 0 to 1"));
    return request;
}

} // namespace

PersistentViewState PersistentViewState::initialFor(const Trace& trace) {
    constexpr double margin = 0.01;
    PersistentViewState view{.viewport = Viewport::around(trace.focus(), margin)};
    view.options.unit = trace.clock().kind == TimeKind::Modelled ? TimeUnit::Cycles : TimeUnit::Time;
    if (trace.clock().kind == TimeKind::Order && trace.strings().find(attribute_keys::nodeType))
        view.options.colourBasis = {ColourBasis::Kind::Attribute, std::string(attribute_keys::nodeType)};
    return view;
}

PersistentViewState carryOver(const PersistentViewState& view, const Trace& from, const Trace& to) {
    PersistentViewState carried = viewFromJson(toJson(view, from), to);
    if (view.viewport == PersistentViewState::initialFor(from).viewport)
        carried.viewport = PersistentViewState::initialFor(to).viewport;
    return carried;
}

bool isWorkspace(const fs::path& path) {
    const auto head = InputFile(path).head(128);
    return head && startsWorkspace(*head);
}

Result<> saveWorkspace(const fs::path& path, const Document& document, const PersistentViewState& view) {
    RETURN_IF_FAILED(refuseIfInput(path, document.filesRead()));
    try {
        const fs::path folder = folderOf(path);
        Json json = workspaceFormat.header();
        for (const fs::path& input : document.paths)
            json["inputs"].push_back(relativeTo(folder, input));
        std::set<fs::path> listed;
        for (const Source& source : document.sources)
            if (listed.insert(source.path).second)
                json["files"].push_back({{"path", relativeTo(folder, source.path)},
                                         {"size", source.stamp.size},
                                         {"modified_ms", source.stamp.modifiedMs}});
        json["settings"] = toJson(document.settings, folder);
        json["view"] = toJson(view, *document.trace);
        return writeAtomically(path, formatJson(json) + "\n");
    } catch (const fs::filesystem_error& error) {
        return fail(Tr::translate("cannot be written: ") + error.code().message(), path.string());
    }
}

Result<OpenedWorkspace> openWorkspace(const fs::path& path, const JobContext& job,
                                      const std::function<Result<Settings>(Settings)>& adjust) {
    OpenedWorkspace opened;
    const auto read = [&](const Json& json) -> Result<> {
        InputFinder finder(path, opened.inputChanges);
        auto request = requestOf(json, finder);
        RETURN_IF_FAILED(request);
        if (adjust)
            RETURN_IF_FAILED(adjust(request->settings).transform([&](Settings settings) {
                request->settings = std::move(settings);
            }));
        RETURN_IF_FAILED(
            loadDocument(*request, job).transform([&](Document document) { opened.document = std::move(document); }));
        for (const Json& file : json.at("files"))
            finder.compare(file, opened.document);
        opened.view = viewFromJson(migrateViewReferences(json.at("view"), opened.document), *opened.document.trace);
        return {};
    };
    const InputFile file(path);
    if (const Result<> outcome = file.readAll().and_then(
            [&](const std::string& text) { return readStoredJson(text, workspaceFormat, read); });
        !outcome)
        return file.makeError(outcome.error());
    opened.document.readDiagnostics.merge(opened.inputChanges);
    opened.document.diagnostics.merge(opened.inputChanges);
    return opened;
}

} // namespace npuscope
