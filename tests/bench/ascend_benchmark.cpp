#include "core/io/json_document.h"
#include "tests/bench/benchmarks.h"
#include "tests/bench/measure.h"
#include "tests/bench/synthetic_traces.h"
#include "tests/bench/workloads/workload.h"

#include <QTemporaryDir>

#include <print>

namespace npuscope::bench {
namespace {

namespace fs = std::filesystem;

struct Options {
    std::optional<std::int64_t> tasks;
    std::optional<std::int64_t> rounds;
    bool asJson = false;

    std::int64_t tasksOr(std::int64_t usual) const { return std::max<std::int64_t>(1, tasks.value_or(usual)); }
    int roundCount() const { return static_cast<int>(std::max<std::int64_t>(1, rounds.value_or(3))); }
};

std::vector<std::string> infoCommand(const fs::path& path) {
    return {siblingProgram("npuscope"), "info", "--json", path};
}

Result<Json> measureFile(const fs::path& file, const Options& options) {
    const auto costs = compareProcesses({infoCommand(file)}, options.roundCount());
    RETURN_IF_FAILED(costs);
    const ProcessCost& cost = costs->front();
    const double megabytes = static_cast<double>(fs::file_size(file)) / 1e6;
    return Json{{"file_mb", megabytes},
                {"tasks", Json::parse(cost.output)["tasks"]},
                {"load_s", cost.seconds},
                {"mb_per_s", megabytes / cost.seconds},
                {"peak_mb", cost.peakMegabytes}};
}

Result<Json> measureTable(const fs::path& folder, const Options& options) {
    return measureFile(writeWorkload("kernel-details", folder, options.tasksOr(500'000)), options);
}

Result<Json> measureDatabase(const fs::path& folder, const Options& options) {
    return measureFile(writeWorkload("database", folder, options.tasksOr(1'000'000)), options);
}

Result<Json> measureRanks(const fs::path& folder, const Options& options) {
    std::vector<std::vector<std::string>> commands;
    for (const int ranks : {8, 64}) {
        const fs::path job = folder / std::to_string(ranks);
        for (int rank = 0; rank < ranks; ++rank) {
            const fs::path output = job / std::format("rank{}_ascend_pt", rank) / "ASCEND_PROFILER_OUTPUT";
            fs::create_directories(output);
            writeSyntheticTrace({.shape = "ascend",
                                 .tasks = static_cast<std::uint64_t>(options.tasksOr(20'000)),
                                 .seed = static_cast<std::uint64_t>(rank + 1)},
                                output / "trace_view.json");
        }
        const std::string archive = job.string() + ".tar.zst";
        RETURN_IF_FAILED(compareProcesses({{"tar", "--zstd", "-cf", archive, "-C", job, "."}}, 1));
        commands.append_range(std::array{infoCommand(job), infoCommand(archive)});
    }
    return compareProcesses(commands, options.roundCount()).transform([](const std::vector<ProcessCost>& costs) {
        return Json{{"tasks_64", Json::parse(costs[2].output)["tasks"]},
                    {"load_8_s", costs[0].seconds},
                    {"load_64_s", costs[2].seconds},
                    {"growth", costs[2].seconds / costs[0].seconds},
                    {"archive_8_s", costs[1].seconds},
                    {"archive_64_s", costs[3].seconds},
                    {"archive_growth", costs[3].seconds / costs[1].seconds}};
    });
}

Command commandOf(std::string name, std::string description, Result<Json> (*measure)(const fs::path&, const Options&)) {
    const auto options = std::make_shared<Options>();
    return {std::move(name),
            std::move(description),
            {{"--tasks", &options->tasks, "How many tasks each file has"},
             {"--rounds", &options->rounds, "How many runs the median is taken over (default: 3)"},
             {"--json", &options->asJson, "Print JSON"}},
            [options, measure]() -> Result<ExitStatus> {
                const QTemporaryDir folder;
                const auto figures = measure(folder.path().toStdString(), *options);
                RETURN_IF_FAILED(figures);
                if (options->asJson)
                    std::println("{}", formatJson(*figures));
                else
                    for (const auto& figure : figures->items())
                        std::println("{:<16}{:.7g}", figure.key(), figure.value().get<double>());
                return ExitStatus::Done;
            }};
}

const bool isRegistered =
    registerBenchmark([] { return commandOf("csv", "Time the load of a kernel_details.csv", measureTable); }) &&
    registerBenchmark([] { return commandOf("database", "Time the load of an msprof database", measureDatabase); }) &&
    registerBenchmark([] { return commandOf("ranks", "Time the load of 64 ranks against 8", measureRanks); });

} // namespace
} // namespace npuscope::bench
