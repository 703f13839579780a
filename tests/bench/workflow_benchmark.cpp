#include "tests/bench/benchmarks.h"
#include "tests/bench/measure.h"
#include "tests/bench/synthetic_traces.h"

#include <QTemporaryDir>

#include <print>

namespace npuscope::bench {
namespace {

Result<ExitStatus> run(const std::filesystem::path& script, const std::string& python) {
    const QTemporaryDir temporary;
    const std::string folder = temporary.path().toStdString();
    const std::string file = folder + "/swim.json";
    writeSyntheticTrace({.shape = "simulated", .tasks = 7200}, file);
    const auto costs =
        compareProcesses({{python, script, file, "-c", "--output", folder, "--op", "script"},
                          {siblingProgram("npuscope"), "workflow", file, "-c", "--output", folder, "--op", "ours"}},
                         1);
    RETURN_IF_FAILED(costs);
    const bool isSame = compareProcesses({{"cmp", folder + "/script.csv", folder + "/ours.csv"}}, 1).has_value();
    std::println("7,200 tasks: the script takes {:.2f} s and workflow {:.3f} s, {:.0f} times as fast; the tables {}",
                 costs->front().seconds, costs->back().seconds, costs->front().seconds / costs->back().seconds,
                 isSame ? "are the same" : "differ");
    return isSame ? ExitStatus::Done : ExitStatus::Finding;
}

const bool isRegistered = registerBenchmark([] {
    const auto script = std::make_shared<std::filesystem::path>();
    const auto python = std::make_shared<std::string>("python3");
    return Command{"workflow",
                   "Time `npuscope workflow` against print_swim_lane.py",
                   {{"SCRIPT", script.get(), "PyPTO's print_swim_lane.py", true},
                    {"--python", python.get(), "A Python that has matplotlib"}},
                   [script, python] { return run(*script, *python); }};
});

} // namespace
} // namespace npuscope::bench
