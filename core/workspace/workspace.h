#pragma once

#include "core/analysis/selection/task_search.h"
#include "core/importers/loader.h"
#include "core/layout/lane_layout.h"
#include "core/layout/view_options.h"
#include "core/layout/viewport.h"
#include "core/model/time_selection.h"

namespace npuscope {

/// What the user has made of one trace: all of the view that is worth keeping.
struct PersistentViewState {
    Viewport viewport;
    /// Rows scrolled off the top.
    double scroll = 0;
    ViewOptions options;
    LaneArrangement lanes;
    std::vector<Marker> markers;
    std::optional<TaskId> selection;
    std::optional<TimeSelection> area;
    SearchQuery query;

    /// The first view of a trace.
    static PersistentViewState initialFor(const Trace& trace);
};

/// The same view on another reading of the inputs: lanes are found by name, the selection by record, and times from the
/// origin. Lanes and tasks that are gone are dropped; markers never are.
PersistentViewState carryOver(const PersistentViewState& view, const Trace& from, const Trace& to);

constexpr std::string_view workspaceExtension = ".npuscope";

/// By its content.
bool isWorkspace(const std::filesystem::path& path);

/// Names the inputs by their paths from the workspace's folder.
Result<> saveWorkspace(const std::filesystem::path& path, const Document& document, const PersistentViewState& view);

struct OpenedWorkspace {
    /// Its diagnostics tell of inputs that have moved or changed.
    Document document;
    PersistentViewState view;
    /// Those same diagnostics alone.
    Diagnostics inputChanges;
};

/// `adjust` may change the saved settings before the inputs are read.
Result<OpenedWorkspace> openWorkspace(const std::filesystem::path& path, const JobContext& job = {},
                                      const std::function<Result<Settings>(Settings)>& adjust = {});

} // namespace npuscope
