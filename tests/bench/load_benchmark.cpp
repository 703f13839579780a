#include "core/io/json_document.h"
#include "tests/bench/benchmarks.h"
#include "tests/bench/measure.h"
#include "tests/bench/synthetic_traces.h"

#include <QTemporaryDir>

#include <print>

namespace npuscope::bench {
namespace {

struct LoadOptions {
    std::vector<std::filesystem::path> files;
    std::optional<std::int64_t> tasks;
    std::optional<std::int64_t> rounds;
    bool asJson = false;
};

/// A gzipped file is held against inflating alone, which is what `gzip -t` does; any other against the yardstick.
Result<Json> measureLoad(const std::filesystem::path& file, int rounds) {
    const bool isGzipped = file.extension() == ".gz";
    const std::vector<std::string> baseline =
        isGzipped ? std::vector<std::string>{"gzip", "-t", file}
                  : std::vector<std::string>{siblingProgram("npuscope-yardstick"), file};
    const auto costs = compareProcesses({baseline, {siblingProgram("npuscope"), "info", "--json", file}}, rounds);
    RETURN_IF_FAILED(costs);
    const ProcessCost& ours = costs->back();
    const Json info = Json::parse(ours.output);
    return Json{{"file", file.filename()},
                {"file_mb", static_cast<double>(std::filesystem::file_size(file)) / 1e6},
                {"tasks", info["tasks"]},
                {"flows", info["flows"]},
                {"attributes", info["attributes"]},
                {"baseline", isGzipped ? "inflating" : "yardstick"},
                {"baseline_s", costs->front().seconds},
                {"load_s", ours.seconds},
                {"speedup", costs->front().seconds / ours.seconds},
                {"peak_mb", ours.peakMegabytes}};
}

Result<ExitStatus> runLoad(const LoadOptions& options) {
    Json results = Json::array();
    const auto measure = [&](const std::filesystem::path& file) {
        return measureLoad(file, static_cast<int>(std::max<std::int64_t>(1, options.rounds.value_or(5))))
            .transform([&](const Json& result) {
                results.push_back(result);
                if (!options.asJson)
                    std::println("{:<28}{:7.0f} MB {:7.3f} s {:5.1f} times the speed of {:<10}{:6.0f} MB peak",
                                 file.filename().string(), result["file_mb"].get<double>(),
                                 result["load_s"].get<double>(), result["speedup"].get<double>(),
                                 result["baseline"].get<std::string>(), result["peak_mb"].get<double>());
            });
    };
    for (const auto& file : options.files)
        RETURN_IF_FAILED(measure(file));

    const QTemporaryDir folder;
    for (const std::string shape : {"ascend", "nested", "pairs", "cores"}) {
        for (const std::string layout : {"line", "indented", "shuffled"}) {
            if (!options.files.empty())
                break;
            const std::filesystem::path file =
                folder.filePath(QString::fromStdString(std::format("{}-{}.json", shape, layout))).toStdString();
            writeSyntheticTrace({.shape = shape,
                                 .tasks = static_cast<std::uint64_t>(options.tasks.value_or(1'000'000)),
                                 .isIndented = layout == "indented",
                                 .shufflesKeys = layout == "shuffled"},
                                file);
            RETURN_IF_FAILED(measure(file));
            if (layout == "line") {
                RETURN_IF_FAILED(compareProcesses({{"gzip", file}}, 1));
                RETURN_IF_FAILED(measure(file.string() + ".gz"));
            }
            std::filesystem::remove(file);
        }
    }
    if (options.asJson)
        std::println("{}", formatJson(results));
    return ExitStatus::Done;
}

Command generateCommand() {
    struct Options {
        SyntheticTrace trace;
        std::filesystem::path output;
        std::optional<std::int64_t> tasks;
        std::optional<std::int64_t> lanes;
        std::optional<std::int64_t> seed;
    };
    const auto options = std::make_shared<Options>();
    return {"generate",
            "Write a synthetic trace",
            {
                {"SHAPE", &options->trace.shape, "Its shape", true, syntheticShapes()},
                {"-o,--output", &options->output, "The file to write", true},
                {"--tasks", &options->tasks, "How many tasks (default: 1000000)"},
                {"--lanes", &options->lanes, "How many cores a core list has (default: 72)"},
                {"--seed", &options->seed, "For other random figures"},
                {"--indent", &options->trace.isIndented, "A key to a line"},
                {"--shuffle-keys", &options->trace.shufflesKeys, "A random order of keys in each record"},
            },
            [options]() -> Result<ExitStatus> {
                SyntheticTrace trace = options->trace;
                trace.tasks = std::max<std::int64_t>(1, options->tasks.value_or(trace.tasks));
                trace.lanes = std::max<std::int64_t>(1, options->lanes.value_or(trace.lanes));
                trace.seed = options->seed.value_or(trace.seed);
                writeSyntheticTrace(trace, options->output);
                return ExitStatus::Done;
            }};
}

Command loadCommand() {
    const auto options = std::make_shared<LoadOptions>();
    return {
        "load",
        "Time `npuscope info` against the yardstick, and measure its memory",
        {
            {"FILE", &options->files, "JSON files, plain or gzipped (default: each synthetic shape, in each layout)"},
            {"--tasks", &options->tasks, "How many tasks the synthetic traces have (default: 1000000)"},
            {"--rounds", &options->rounds, "How many runs the median is taken over (default: 5)"},
            {"--json", &options->asJson, "Print JSON"},
        },
        [options] { return runLoad(*options); }};
}

const bool isRegistered = registerBenchmark(generateCommand) && registerBenchmark(loadCommand);

} // namespace
} // namespace npuscope::bench
