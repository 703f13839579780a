#include "tests/fuzz/examine.h"

#include "core/analysis/costs/task_cost.h"
#include "core/analysis/diff/comparison.h"
#include "core/analysis/run/sections.h"
#include "core/analysis/statistics/trace_summary.h"
#include "core/collective/log_tables.h"
#include "core/compute_graph/fusion/fusion_request.h"
#include "core/compute_graph/fusion/fusion_switches.h"
#include "core/compute_graph/fusion/stage_changes.h"
#include "core/compute_graph/open_graph.h"
#include "core/export/chrome_export.h"
#include "core/export/dot_export.h"
#include "core/export/priced_csv.h"
#include "core/export/table_export.h"
#include "core/export/workflow_table.h"
#include "core/io/json_document.h"
#include "core/layout/document_graph.h"
#include "core/layout/timeline_index.h"
#include "core/model/findings.h"
#include "core/query/tables.h"
#include "core/workspace/workspace.h"
#include "tests/support/files.h"

namespace npuscope::fuzz {
namespace {

/// Later rows and tasks go through the same code, and would only slow the search.
constexpr std::size_t mostRows = 12;

void examineTrace(const Trace& trace) {
    for (const LaneId lane : trace.laneIds()) {
        const LaneContent& content = trace.content(lane);
        for (std::size_t row = 0; row < content.rowCount(); ++row) {
            for (Ticks end = -largestScaledDecimal; const Task& task : content.row(row)) {
                require(end <= task.start && task.start <= task.end && task.end <= largestScaledDecimal,
                        "a row's tasks are in order, apart, and within the range of times");
                end = task.end;
            }
        }
    }
    for (const TaskId task : idsBelow<TaskId>(trace.taskCount()))
        require(trace.taskOf(trace.task(task).record) == task, "a task's record leads back to it");
    for (const Edge& edge : trace.edges().all())
        require(std::max(indexOf(edge.from), indexOf(edge.to)) < trace.taskCount(), "an edge joins two tasks");
    require(summarise(trace).all.total >= 0, "no total is negative");
}

void examineTables(const DocumentPtr& document) {
    static const std::vector kinds = [] {
        // These do not depend on the input, or would each analyse the run again.
        std::set<std::string> skipped{"model", "curves"};
        skipped.insert_range(analysisTables() | std::views::transform(&TableKind::name));
        std::vector all = tableKinds();
        std::erase_if(all, [&](const TableKind& kind) { return skipped.contains(kind.name); });
        return all;
    }();
    const TimeSelection whole = TimeSelection::wholeOf(*document->trace);
    for (const TableKind& kind : kinds)
        if (const auto table = kind.make(document, whole))
            examine(*table, *document);
    examine(taskTable(document, tasksToList(*document, whole), AttributeColumns::AllButCallStacks), *document);
    for (const TaskId task : idsBelow<TaskId>(std::min(mostRows / 2, document->trace->taskCount())))
        examine(taskCostOf(document, task).view.table, *document);
}

void examineAnalysis(const DocumentPtr& document) {
    using namespace analysis;
    const TimeFormat format = timeFormatOf(*document, TimeUnit::Time);
    const RunAnalysisPtr run = analyseRun(Scope(document), findSteps(document));
    examine(adviceTable(run, format), *document);
    for (const SectionKind& kind : sectionKinds())
        examine(makeSection(kind, run, format).table, *document);
    if (const auto side = ComparedRun::of(run->scope)) {
        const auto comparison = compareRuns(*side, *side, KernelGrouping::Name, {});
        require(comparison && !(*comparison)->isSlowerByMoreThan(0), "a run is no slower than itself");
        examine(comparisonTable(*comparison), *document);
    }
}

void examineViews(const DocumentPtr& document) {
    const Trace& trace = *document->trace;
    const PersistentViewState view = carryOver(PersistentViewState::initialFor(trace), trace, trace);
    const TimeSelection whole = TimeSelection::wholeOf(trace);
    TimelineIndex(document->trace).busyProfile(whole.lanes, view.viewport, 16);
    const ViewOptions other{.graphGrouping = GraphGrouping::Names, .graphStyle = GraphStyle::Dataflow};
    for (const ViewOptions& options : {view.options, other}) {
        const LaneGraph graph = buildDocumentGraph(*document, {whole, {}, options});
        for (const LaneGraph::Arrow& arrow : graph.arrows)
            require(std::max(arrow.from, arrow.to) < graph.nodes.size(), "an arrow joins two nodes");
        require(QByteArrayView(formatDot(graph, "g")).isValidUtf8(), "DOT is UTF-8");
    }
}

void examineAnnexes(const DocumentPtr& document) {
    if (!document->coreEntrySizes.empty() && document->parts.size() == 1)
        formatWorkflowTable(*document, 1);
    if (document->kernel)
        require(!formatPricedCsv(*document->kernel).contains('\x1b'), "a priced kernel is fit for a terminal");
    if (const auto open = document->annexes.find<OpenGraph>()) {
        const CompiledGraph& graph = open->graph;
        compareStages(graph, graph);
        if (const auto fusion = answer(graph, {.nodes = {graph.nodes.front().name, graph.nodes.back().name}}))
            verdictOn(graph, *fusion);
    }
    if (const auto log = hccl::checkedLogOf(*document))
        if (const auto bytes = hccl::resultBytes(**log, 0, "", ""))
            examine(hccl::TracedBytes::of(document, *bytes).hops, *document);
    if (const auto switches = document->annexes.find<FusionSwitches>()) {
        Diagnostics diagnostics;
        const auto again = FusionSwitches::parse(switches->text(), diagnostics);
        require(again && again->count(true) == switches->count(true) && again->count(false) == switches->count(false),
                "saved switches read back the same");
    }
}

} // namespace

void require(bool holds, std::string_view promise, std::source_location location) {
    if (!holds)
        throw std::logic_error(std::format("{}:{}: broken: {}", location.file_name(), location.line(), promise));
}

void examine(const Table& table, const Document& document) {
    const TimeFormat format = timeFormatOf(document, TimeUnit::Time);
    for (std::size_t row = 0; row < std::min(table.rowCount, mostRows); ++row) {
        for (std::size_t column = 0; column < table.columns.size(); ++column)
            displayText(table.cell(row, column), table.columns[column].quantity, format);
        if (const auto task = table.taskOfRow ? table.taskOfRow(row) : std::nullopt)
            require(indexOf(*task) < document.trace->taskCount(), "a row's task exists");
    }
}

void examine(const DocumentPtr& document, const std::filesystem::path& folder) {
    const Trace& trace = *document->trace;
    examineTrace(trace);
    examineTables(document);
    examineAnalysis(document);
    examineViews(document);
    examineAnnexes(document);
    require(exportChromeTrace(*document, TimeSelection::wholeOf(trace), CallStacks::Omit, PrivateText::Redact,
                              folder / "cut.json") &&
                Json::accept(test::readFile(folder / "cut.json")),
            "a cut-out is valid JSON");
}

} // namespace npuscope::fuzz
