#pragma once

#include "core/analysis/statistics/trace_tables.h"
#include "core/layout/timeline_index.h"
#include "core/workspace/workspace.h"
#include "widgets/render/colouring.h"

namespace npuscope {

/// All that the panes show, as a value. A copy is cheap, and can be painted or analysed on any thread.
struct View : PersistentViewState {
    /// Null while nothing is open, as are the other pointers.
    DocumentPtr document;
    std::shared_ptr<const TimelineIndex> index;
    std::shared_ptr<const LaneLayout> layout;
    std::shared_ptr<const Colouring> colouring;
    /// In bytes, with indentation.
    std::size_t longestLaneName = 0;

    std::optional<TaskId> hover;
    /// A second task, whose distance from the selection is shown.
    std::optional<TaskId> measuredTo;
    /// Null with no search, or with a bad regular expression.
    std::shared_ptr<const TaskSet> matches;
    std::string searchError;
    /// The tasks of a row that was picked in a table.
    std::shared_ptr<const TaskSet> spotlight;
    /// Results that one pane worked out and others draw. They last as long as the document.
    Annexes annexes;

    /// Does the slow part of showing a document, so it belongs on a worker thread.
    static View prepare(DocumentPtr document, const std::optional<PersistentViewState>& kept = {},
                        const JobContext& job = {});

    const Trace& trace() const { return *document->trace; }
    TimeFormat format() const;
    /// The tasks that stand out while the rest are dimmed, or null.
    const TaskSet* emphasis() const { return spotlight ? spotlight.get() : matches.get(); }
    /// The range on screen, on the lanes that are not hidden.
    TimeSelection visibleArea() const;
};

} // namespace npuscope
