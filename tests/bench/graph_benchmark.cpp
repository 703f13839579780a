#include "app/gui/gui_application.h"
#include "core/importers/loader.h"
#include "core/io/json_document.h"
#include "core/query/checks.h"
#include "tests/bench/benchmarks.h"
#include "tests/bench/measure.h"
#include "tests/bench/workloads/graph_workloads.h"
#include "widgets/panes/graph/graph_scene.h"

#include <QTemporaryDir>

#include <print>

namespace npuscope::bench {
namespace {

struct Options {
    std::filesystem::path file;
    std::filesystem::path keep;
    std::optional<std::int64_t> nodes;
    std::optional<std::int64_t> streams;
};

Result<ExitStatus> run(const Options& options) {
    const QTemporaryDir folder;
    std::filesystem::path file = options.file;
    if (file.empty()) {
        file = options.keep.empty() ? std::filesystem::path(folder.filePath("graph.txt").toStdString()) : options.keep;
        writeGraphDump(std::filesystem::absolute(file), options.nodes.value_or(100'000),
                       std::max<std::int64_t>(1, options.streams.value_or(2000)));
    }
    const auto costs = compareProcesses({{siblingProgram("npuscope"), "info", "--json", file}}, 3);
    RETURN_IF_FAILED(costs);
    Json result{{"file_mb", static_cast<double>(std::filesystem::file_size(file)) / 1e6},
                {"graph", Json::parse(costs->front().output)["graph"]},
                {"open_s", costs->front().seconds},
                {"peak_mb", costs->front().peakMegabytes}};

    const GuiApplication application(GuiApplication::Display::NotUsed);
    auto document = loadDocument({{file}});
    RETURN_IF_FAILED(document);
    View view = View::prepare(std::make_shared<Document>(std::move(*document)));
    result["check_ms"] = millisecondsOf([&] { checkDocument(view.document, RunScope::Shown); });
    for (const GraphStyle style : {GraphStyle::Streams, GraphStyle::Dataflow}) {
        view.options.graphStyle = style;
        result[std::format("{}_layout_ms", wordOf(style))] =
            millisecondsOf([&] { const GraphScene scene(graphOf(view), view.format(), Theme::current()); });
    }
    std::println("{}", formatJson(result));
    return ExitStatus::Done;
}

const bool isRegistered = registerBenchmark([] {
    const auto options = std::make_shared<Options>();
    return Command{"graph",
                   "Time opening, checking and laying out a compiled graph",
                   {{"FILE", &options->file, "A graph (default: a synthetic one)"},
                    {"--nodes", &options->nodes, "Of the synthetic graph (default: 100000)"},
                    {"--streams", &options->streams, "Of the synthetic graph (default: 2000)"},
                    {"--keep", &options->keep, "Write the synthetic graph here, as an input for frames"}},
                   [options] { return run(*options); }};
});

} // namespace
} // namespace npuscope::bench
