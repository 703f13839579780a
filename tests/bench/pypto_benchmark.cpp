#include "core/io/json_document.h"
#include "tests/bench/benchmarks.h"
#include "tests/bench/measure.h"
#include "tests/bench/workloads/workload.h"

#include <QTemporaryDir>

#include <print>

namespace npuscope::bench {
namespace {

struct Options {
    std::optional<std::int64_t> tasks;
    std::optional<std::int64_t> rounds;
    bool asJson = false;
};

/// Holds the load of a run against the yardstick over all its files.
Result<Json> measureRun(std::string_view workload, std::int64_t tasks, int rounds) {
    const QTemporaryDir folder;
    const std::filesystem::path input = writeWorkload(workload, folder.path().toStdString(), tasks);
    std::vector<std::vector<std::string>> commands;
    double bytes = 0;
    for (const auto& file : std::filesystem::directory_iterator(input.parent_path())) {
        bytes += static_cast<double>(file.file_size());
        commands.push_back({siblingProgram("npuscope-yardstick"), file.path()});
    }
    commands.push_back({siblingProgram("npuscope"), "info", "--json", input});
    const auto costs = compareProcesses(commands, rounds);
    RETURN_IF_FAILED(costs);
    double baseline = 0;
    for (const ProcessCost& cost : std::span(*costs).first(costs->size() - 1))
        baseline += cost.seconds;
    const ProcessCost& ours = costs->back();
    return Json{{"workload", workload},         {"file_mb", bytes / 1e6}, {"cores", Json::parse(ours.output)["cores"]},
                {"baseline_s", baseline},       {"load_s", ours.seconds}, {"speedup", baseline / ours.seconds},
                {"peak_mb", ours.peakMegabytes}};
}

Result<ExitStatus> run(const Options& options) {
    Json results = Json::array();
    for (const char* workload : {"runtime", "runtime-newest", "runtime-deps", "cores-topo"}) {
        const auto result = measureRun(workload, std::max<std::int64_t>(1, options.tasks.value_or(1'000'000)),
                                       static_cast<int>(std::max<std::int64_t>(1, options.rounds.value_or(5))));
        RETURN_IF_FAILED(result);
        results.push_back(*result);
        if (!options.asJson)
            std::println("{:<28}{:7.0f} MB {:7.3f} s {:5.1f} times the speed of yardstick {:6.0f} MB peak",
                         result->at("workload").get<std::string>(), result->at("file_mb").get<double>(),
                         result->at("load_s").get<double>(), result->at("speedup").get<double>(),
                         result->at("peak_mb").get<double>());
    }
    if (options.asJson)
        std::println("{}", formatJson(results));
    return ExitStatus::Done;
}

Command pyptoCommand() {
    const auto options = std::make_shared<Options>();
    return {"pypto",
            "Time PyPTO's records and their dependency files against the yardstick",
            {
                {"--tasks", &options->tasks, "How many tasks each run has (default: 1000000)"},
                {"--rounds", &options->rounds, "How many runs the median is taken over (default: 5)"},
                {"--json", &options->asJson, "Print JSON"},
            },
            [options] { return run(*options); }};
}

const bool isRegistered = registerBenchmark(pyptoCommand);

} // namespace
} // namespace npuscope::bench
