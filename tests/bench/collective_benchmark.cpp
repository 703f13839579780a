#include "core/base/text.h"
#include "core/base/translation.h"
#include "core/importers/loader.h"
#include "core/query/checks.h"
#include "tests/bench/benchmarks.h"
#include "tests/bench/measure.h"
#include "tests/bench/workloads/workload.h"

#include <QTemporaryDir>

#include <print>

namespace npuscope::bench {
namespace {

struct Options {
    std::filesystem::path log;
    std::optional<std::int64_t> tasks;
    std::string rewrite;
};

Result<ExitStatus> run(const Options& options) {
    const QTemporaryDir temporary;
    std::filesystem::path log = options.log;
    if (log.empty())
        log = writeWorkload("ring", temporary.path().toStdString(), options.tasks.value_or(1'310'000));
    std::vector<double> wall;
    std::vector<double> cpu;
    std::vector<CheckedRun> runs;
    const int rounds = InputFile(log).size() > (20U << 20) ? 3 : 21;
    for (int round = 0; round < rounds; ++round) {
        runs.clear();
        Result<> outcome;
        const Timing timing = timingOf([&] {
            outcome = loadDocument({{log}, {.variant = options.rewrite}}).transform([&](Document document) {
                runs = checkDocument(std::make_shared<const Document>(std::move(document)), RunScope::All);
            });
        });
        wall.push_back(timing.wallMs);
        cpu.push_back(timing.cpuMs);
        RETURN_IF_FAILED(outcome);
    }
    for (const CheckedRun& checked : runs)
        std::println("{}: {} on {} and {}, {}", printable(checked.name), Tr::translatePlural("{} task", checked.tasks),
                     Tr::translatePlural("{} rank", checked.ranks), Tr::translatePlural("{} queue", checked.queues),
                     checked.outcome());
    std::println("read, checked and laid out in {:.1f} ms ({:.1f} ms of CPU), the median of {}; {:.0f} MB at the peak",
                 percentile(wall, 0.5), percentile(cpu, 0.5), rounds, peakMegabytes());
    return ExitStatus::Done;
}

const bool isRegistered = registerBenchmark([] {
    const auto options = std::make_shared<Options>();
    return Command{"collective",
                   "Time reading and checking a log of HCCL's checker",
                   {{"LOG", &options->log, "The log (default: a ring ReduceScatter with 5 queues a rank)"},
                    {"--tasks", &options->tasks, "Of that ring (default: 1.3 million, on 256 ranks)"},
                    {"--rewrite", &options->rewrite, "Also make this graph", false, {"parallel", "bilateral"}}},
                   [options] { return run(*options); }};
});

} // namespace
} // namespace npuscope::bench
