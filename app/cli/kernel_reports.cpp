#include "app/cli/kernel_commands.h"
#include "app/gui/gui_application.h"
#include "core/analysis/costs/bottleneck_tables.h"
#include "core/analysis/costs/cost_tables.h"
#include "core/analysis/statistics/trace_summary.h"
#include "core/export/output_guard.h"
#include "core/export/table_export.h"
#include "core/export/table_json.h"
#include "core/io/json_document.h"
#include "core/kernel/sweep.h"
#include "widgets/panes/cost/sweep_tab.h"

#include <print>
#include <set>

namespace npuscope {
namespace {

struct KernelOptions {
    InputOptions input;
    std::filesystem::path file;
    std::string taskKernel;
    bool asJson = false;

    Result<DocumentPtr> load() const {
        auto document = loadKernel(file, taskKernel, input);
        return !document || (*document)->kernel ? document : notAKernel(file);
    }
};

Json rowsOf(const Table& table) {
    return Json::parse(formatTableAsJson(table));
}

/// A block's turns are much alike, so a few rows tell what a long path does.
std::vector<std::uint32_t> longestOfEachLine(const Table& path) {
    constexpr std::size_t mostListed = 20;
    const auto column = [&](std::string_view key) {
        return std::ranges::find(path.columns, key, &TableColumn::key) - path.columns.begin();
    };
    std::set<Cell> lines;
    std::vector<std::uint32_t> rows;
    for (const std::uint32_t row : sortedRows(path, column("cycles"), true))
        if (rows.size() < mostListed && lines.insert(path.cell(row, column("line"))).second)
            rows.push_back(row);
    std::ranges::sort(rows);
    return rows;
}

Result<ExitStatus> runBottleneck(const KernelOptions& options) {
    const auto document = options.load();
    RETURN_IF_FAILED(document);
    const CostView pipes = pipeLoadView(*document, {});
    const Table path = criticalPathView(*document, {}).table;
    const Table buffers = bufferView(*document, {}).table;
    if (options.asJson) {
        std::println("{}", formatJson({{"cycles", (*document)->trace->span().end},
                                       {"at_least", isLowerBound(**document)},
                                       {"pipes", rowsOf(pipes.table)},
                                       {"critical_path", rowsOf(path)},
                                       {"buffers", rowsOf(buffers)}}));
        return report((*document)->diagnostics);
    }
    const TimeFormat format = timeFormatOf(**document, TimeUnit::Time);
    const std::vector<std::uint32_t> longest = longestOfEachLine(path);
    std::println("{}\n{}\n\n{}", printable(costViewOf(*document).caption), printable(pipes.caption),
                 formatTable(pipes.table, format));
    std::print("The critical path{}:\n{}",
               longest.size() < path.rowCount ? ", with the longest run of its longest lines" : "",
               formatTable(withRows(path, longest), format));
    if (buffers.rowCount > 0)
        std::print("\n{}", formatTable(buffers, format));
    return report((*document)->diagnostics);
}

struct SweepOptions : KernelOptions {
    std::vector<std::string> ranges;
    std::filesystem::path output;
};

Result<> plot(const Sweep& sweep, const std::filesystem::path& path) {
    const GuiApplication application(GuiApplication::Display::NotUsed);
    ChartView view;
    view.setPalette(lightPalette());
    view.showChart(sweepChart(sweep));
    return savePicture(pictureOf(view.toImage({800, 480})), {.scale = 2}, path);
}

Result<ExitStatus> runSweep(const SweepOptions& options) {
    std::vector<SweepAxis> axes;
    for (const std::string_view range : options.ranges) {
        const std::size_t sign = range.find('=');
        if (sign == std::string_view::npos)
            return fail(std::format("\"{}\" names no values; write it like tile=1024..16384*2", range));
        auto values = parseSweepValues(range.substr(sign + 1));
        RETURN_IF_FAILED(values);
        axes.push_back({std::string(trimmed(range.substr(0, sign))), std::move(*values)});
    }
    const std::string extension = upperCased(options.output.extension().string());
    if (!options.output.empty() && extension != ".CSV" && extension != ".PNG")
        return fail("the output must end in .csv or .png", options.output.string());
    const auto document = options.load();
    RETURN_IF_FAILED(document);
    auto result = sweepKernel(*(*document)->kernel, (*document)->settings.l2HitRatio, std::move(axes));
    RETURN_IF_FAILED(result);
    const auto sweep = std::make_shared<const Sweep>(std::move(*result));
    const Table table = sweepTable(sweep);
    if (!options.output.empty()) {
        RETURN_IF_FAILED(refuseUnsafeOutput(options.output, **document));
        RETURN_IF_FAILED(extension == ".CSV" ? exportCsv(table, options.output) : plot(*sweep, options.output));
    }
    if (options.asJson) {
        const Json points = rowsOf(table);
        std::println("{}", formatJson({{"chip", (*document)->chip->title()},
                                       {"at_least", sweep->isAtLeast},
                                       {"best", sweep->best ? points[*sweep->best] : Json()},
                                       {"points", points}}));
    } else {
        std::println("{}{}", formatTable(table, timeFormatOf(**document, TimeUnit::Time)), sweep->verdict());
    }
    report((*document)->diagnostics);
    return sweep->best ? ExitStatus::Done : ExitStatus::Finding;
}

} // namespace

Command bottleneckCommand() {
    const auto options = std::make_shared<KernelOptions>();
    Command command{"bottleneck",
                    "Say what decides a kernel's time: its pipes, its critical path and its buffers",
                    {{"FILE", &options->file, "A kernel CSV; with --kernel, a PyPTO run", true},
                     taskKernelOption(options->taskKernel),
                     {"--json", &options->asJson, "Print JSON"}},
                    [options] { return runBottleneck(*options); }};
    command.options.append_range(options->input.pricingOptions());
    return command;
}

Command sweepCommand() {
    const auto options = std::make_shared<SweepOptions>();
    Command command{
        "sweep",
        "Schedule a kernel for each value of one or two of its parameters, and mark the best",
        {{"FILE", &options->file, "A kernel CSV with PARAM rows", true},
         {"RANGE", &options->ranges, "Such as tile=1024..16384*2, rows=16..128+16, buffers=1..4 or depth=1,2,8", true},
         {"-o,--output", &options->output, "Also write the table as .csv, or the plot as .png"},
         {"--json", &options->asJson, "Print JSON"}},
        [options] { return runSweep(*options); }};
    command.options.append_range(options->input.pricingOptions());
    return command;
}

} // namespace npuscope
