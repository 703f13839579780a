#include "app/cli/commands.h"
#include "app/cli/view_arguments.h"
#include "app/gui/gui_application.h"
#include "core/analysis/costs/cost_tables.h"
#include "core/analysis/statistics/trace_summary.h"
#include "core/export/chrome_export.h"
#include "core/export/dot_export.h"
#include "core/export/output_guard.h"
#include "core/export/step_columns.h"
#include "core/export/table_json.h"
#include "core/io/atomic_write.h"
#include "core/model/limitations.h"
#include "core/query/tables.h"
#include "widgets/panes/gantt/gantt_painter.h"
#include "widgets/panes/graph/graph_scene.h"
#include "widgets/render/picture_footer.h"
#include "widgets/tables/table_picture.h"

namespace npuscope {
namespace {

struct ExportOptions {
    InputOptions input;
    ViewArguments shown;
    std::filesystem::path output;
    std::string view = "gantt";
    std::string table;
    std::optional<std::int64_t> width;
    std::optional<std::int64_t> height;
    double scale = 1;
    bool isDark = false;
    bool withAttributes = false;
    bool withCallStacks = false;
    bool keepsPaths = false;

    PrivateText getPrivateText() const {
        return keepsPaths || withCallStacks ? PrivateText::Keep : PrivateText::Redact;
    }
};

struct Opened {
    DocumentPtr document;
    PersistentViewState view;

    /// What the options or the workspace select, else everything.
    TimeSelection area() const { return view.area.value_or(TimeSelection::wholeOf(*document->trace)); }
};

Result<Opened> open(const InputOptions& input) {
    if (input.paths.size() > 1 || !isWorkspace(input.paths.front()))
        return input.load().transform([](const DocumentPtr& document) {
            return Opened{document, PersistentViewState::initialFor(*document->trace)};
        });
    return openWorkspace(input.paths.front(), {}, [&](Settings saved) { return input.settings(std::move(saved)); })
        .transform([](OpenedWorkspace opened) {
            return Opened{std::make_shared<Document>(std::move(opened.document)), std::move(opened.view)};
        });
}

Result<Table> tableOf(const ExportOptions& options, const Opened& opened) {
    const DocumentPtr& document = opened.document;
    const Trace& trace = *document->trace;
    for (const TableKind& kind : tableKinds())
        if (kind.name == options.table)
            return kind.make(document, opened.area());

    std::vector<TaskId> tasks = tasksToList(*document, opened.area());
    if (!options.shown.search.empty())
        RETURN_IF_FAILED(searchTasks(trace, opened.view.query).transform([&](const TaskSet& matches) {
            std::erase_if(tasks, [&](TaskId task) { return !matches.contains(task); });
        }));
    const AttributeColumns all = options.withCallStacks ? AttributeColumns::All : AttributeColumns::AllButCallStacks;
    return taskTable(document, std::move(tasks),
                     options.withAttributes || options.withCallStacks ? all : AttributeColumns::Ids);
}

Picture makeViewPicture(const ExportOptions& options, Opened opened, const Theme& theme) {
    if (options.view == "cost") {
        const CostView costs = costViewOf(opened.document);
        return tablePicture(
            costs.table,
            timeFormatOf(*opened.document, options.shown.unit.empty() ? TimeUnit::Time : opened.view.options.unit),
            costs.caption);
    }
    // A range that the options give is the whole picture, not a selection within it.
    if (!options.shown.from.empty() || !options.shown.to.empty() || !options.shown.lanes.empty())
        opened.view.area.reset();
    const View view = View::prepare(opened.document, opened.view);
    if (options.view == "gantt")
        return ganttPicture(view);
    return graphPicture(view, std::make_shared<GraphScene>(graphOf(view), view.format(), theme));
}

Result<> exportPicture(const ExportOptions& options, const Opened& opened) {
    const GuiApplication application(GuiApplication::Display::NotUsed);
    const auto asInt = [](std::int64_t pixels) {
        return static_cast<int>(std::clamp<std::int64_t>(pixels, 0, INT_MAX));
    };
    const PictureOptions picture{options.width.transform(asInt), options.height.transform(asInt), options.scale,
                                 Theme::of(options.isDark ? darkPalette() : lightPalette(), QApplication::font())};
    return savePicture(addLimitationFooter(makeViewPicture(options, opened, picture.theme), *opened.document), picture,
                       options.output);
}

Result<ExitStatus> run(const ExportOptions& options) {
    const std::string extension = upperCased(options.output.extension().string());
    if (!isPicturePath(options.output) && extension != ".CSV" && extension != ".JSON" && extension != ".DOT")
        return fail("the output must end in .png, .svg, .pdf, .csv, .dot or .json", options.output.string());
    RETURN_IF_FAILED(refuseIfInput(options.output, options.input.paths));
    auto opened = open(options.input);
    RETURN_IF_FAILED(opened);
    const Document& document = *opened->document;
    RETURN_IF_FAILED(refuseUnsafeOutput(options.output, document));
    RETURN_IF_FAILED(options.shown.applyTo(opened->view, document));

    Result<> written;
    if (extension == ".CSV" || (extension == ".JSON" && !options.table.empty()))
        written = tableOf(options, *opened).and_then([&](const Table& table) {
            return exportTable(withStepsApart(table, document.trace->clock()), options.output, {},
                               options.getPrivateText());
        });
    else if (extension == ".DOT")
        written =
            writeAtomically(options.output, formatDot(graphOf(View::prepare(opened->document, opened->view)),
                                                      options.output.stem().string(), describeLimitations(document)));
    else if (extension == ".JSON")
        written =
            exportChromeTrace(document, opened->area(), options.withCallStacks ? CallStacks::Keep : CallStacks::Omit,
                              options.getPrivateText(), options.output);
    else
        written = exportPicture(options, *opened);
    return written.transform([&] { return report(document.diagnostics); });
}

} // namespace

Command exportCommand() {
    const auto options = std::make_shared<ExportOptions>();
    std::vector<std::string> tables{"tasks"};
    for (const TableKind& kind : tableKinds())
        tables.push_back(kind.name);
    Command command{
        "export",
        "Write a picture, a table or a cut-out of a trace or workspace",
        {
            {"-o,--output", &options->output,
             "A .png, .svg or .pdf of a view; a .csv of a table; a .dot of the graph; a .json Chrome trace", true},
            {"--view", &options->view, "The picture (default: gantt)", false, {"gantt", "graph", "cost"}},
            {"--table", &options->table, "The table, as .csv or .json (default: tasks)", false, tables},
            {"--width", &options->width, "Of a picture, in pixels before scaling"},
            {"--height", &options->height, "Of a picture (default: all of it)"},
            {"--scale", &options->scale, "A PNG's pixels for each of those (default: 1)"},
            {"--dark", &options->isDark, "Use the dark theme"},
            {"--attributes", &options->withAttributes, "Give the tasks table a column for each attribute"},
            {"--call-stacks", &options->withCallStacks, "Keep call stacks; implies --keep-paths"},
            {"--keep-paths", &options->keepsPaths, "Keep directories and host addresses in a .csv or .json"},
        },
        [options] { return run(*options); }};
    command.options.append_range(options->shown.options());
    command.options.append_range(options->input.allOptions());
    return command;
}

} // namespace npuscope
