#include "app/cli/commands.h"
#include "app/cli/input_options.h"
#include "app/gui/gui_application.h"
#include "core/export/output_guard.h"
#include "core/export/workflow_table.h"
#include "core/io/atomic_write.h"
#include "widgets/panes/gantt/gantt_painter.h"
#include "widgets/render/picture_footer.h"

#include <print>

namespace npuscope {
namespace {

namespace fs = std::filesystem;

struct WorkflowOptions {
    fs::path file;
    fs::path folder;
    std::string operatorName = "op";
    std::optional<double> gigahertz;
    bool labelsTaskIds = false;
    bool countsTicks = false;
};

/// The script's names: beside the input, or in the output folder under the operator's name.
fs::path outputPath(const WorkflowOptions& options, const std::string& extension) {
    return options.folder.empty() ? fs::path(options.file).replace_extension(extension)
                                  : options.folder / fs::path(options.operatorName + extension).relative_path();
}

Result<> refuseIfForeignTable(const fs::path& path) {
    if (std::error_code error; !fs::exists(path, error))
        return {};
    const auto head = InputFile(path).head(workflowTableStart.size());
    RETURN_IF_FAILED(head);
    if (head->empty() || *head == workflowTableStart)
        return {};
    return fail("it is not a workflow table, so it is not replaced; move it, or use --output", path.string());
}

Result<> savePictureOf(const DocumentPtr& document, const WorkflowOptions& options) {
    const GuiApplication application(GuiApplication::Display::NotUsed);
    const Trace& trace = *document->trace;
    PersistentViewState view = PersistentViewState::initialFor(trace);
    view.options.unit = options.countsTicks ? TimeUnit::Ticks : TimeUnit::Time;
    view.options.showsGaps = true;
    view.options.labelBasis = trace.strings().find(trace.conventions().subgraphKey) && !options.labelsTaskIds
                                  ? LabelBasis::Subgraph
                                  : LabelBasis::TaskId;
    return savePicture(addLimitationFooter(ganttPicture(View::prepare(document, view)), *document),
                       {.theme = Theme::of(lightPalette(), QApplication::font())}, outputPath(options, ".png"));
}

Result<ExitStatus> run(const WorkflowOptions& options) {
    const auto loaded = loadWithProgress({options.file}, [&](Settings settings) -> Result<Settings> {
        if (options.gigahertz)
            RETURN_IF_FAILED(
                parseFrequency(std::format("{} GHz", *options.gigahertz)).transform([&](std::int64_t hertz) {
                    settings.clockHertz = hertz;
                }));
        return settings;
    });
    RETURN_IF_FAILED(loaded);
    const Document& document = **loaded;
    if (document.coreEntrySizes.empty() || document.parts.size() > 1)
        return fail("it is not one PyPTO core list; for other traces, use export", options.file.string());
    const fs::path table = outputPath(options, ".csv");
    RETURN_IF_FAILED(refuseIfInput(table, document.filesRead()));
    RETURN_IF_FAILED(refuseUnsafeOutput(outputPath(options, ".png"), document));
    RETURN_IF_FAILED(refuseIfForeignTable(table));
    if (std::error_code error; !options.folder.empty())
        fs::create_directories(options.folder, error);

    // The script's own arithmetic, so that every rounding is the same.
    const bool isInMicroseconds = document.sourceClock.source == RateSource::Stated;
    const double ticksPerMicrosecond =
        options.gigahertz ? *options.gigahertz * 1000 : static_cast<double>(document.trace->clock().hertz) / 1e6;
    RETURN_IF_FAILED(writeAtomically(
        table, formatWorkflowTable(document, options.countsTicks || isInMicroseconds ? 1 : ticksPerMicrosecond)));
    RETURN_IF_FAILED(savePictureOf(*loaded, options));
    std::println("{}\n{}", printable(table.string()), printable(outputPath(options, ".png").string()));
    return report(document.diagnostics);
}

} // namespace

Command workflowCommand() {
    const auto options = std::make_shared<WorkflowOptions>();
    return {
        "workflow",
        "Stand in for PyPTO's print_swim_lane.py: write its CSV, and a Gantt",
        {
            {"FILE", &options->file, "A core list", true},
            {"-t,--task-id", &options->labelsTaskIds, "Label bars with task ids, not subgraph ids"},
            {"-c,--cycles", &options->countsTicks, "Give the file's raw ticks, not microseconds"},
            {"-f,--frequency", &options->gigahertz, "The clock in GHz (default: inferred)"},
            {"--output", &options->folder, "The folder for OP.csv and OP.png (default: beside FILE, under its name)"},
            {"--op", &options->operatorName, "OP (default: op)"},
        },
        [options] { return run(*options); }};
}

} // namespace npuscope
