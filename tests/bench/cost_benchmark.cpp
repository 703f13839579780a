#include "core/cost_model/chip_model_file.h"
#include "core/importers/loader.h"
#include "core/kernel/kernel.h"
#include "tests/bench/benchmarks.h"
#include "tests/bench/measure.h"
#include "tests/bench/workloads/workload.h"

#include <QTemporaryDir>

#include <print>
#include <random>

namespace npuscope::bench {
namespace {

constexpr std::size_t kernelRows = 100'000;

Timing medianOf(std::int64_t rounds, const std::function<void()>& work, const std::function<void()>& tidy = [] {}) {
    std::vector<double> wall;
    std::vector<double> cpu;
    for (std::int64_t round = 0; round < rounds; ++round) {
        const Timing timing = timingOf(work);
        wall.push_back(timing.wallMs);
        cpu.push_back(timing.cpuMs);
        tidy();
    }
    return {percentile(wall, 0.5), percentile(cpu, 0.5)};
}

/// Every kind of instruction that the model prices, at random sizes and in random order, with nothing remembered.
void timePrices(std::int64_t rounds) {
    constexpr std::size_t prices = 2'000'000;
    const auto model = builtInChip();
    const std::vector<Instruction> catalogue = catalogueOf(*model);
    std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed)
    std::vector<Instruction> queries(1024);
    for (Instruction& query : queries) {
        query = catalogue[random() % catalogue.size()];
        if (query.isMatmul())
            query.m = 16 * (1 + random() % 8);
        else if (query.name != "VTRANSPOSE")
            query.elements = 1 + random() % *query.elements;
    }
    std::int64_t cycles = 0;
    const Timing timing = medianOf(rounds, [&] {
        cycles = 0;
        for (std::size_t index = 0; index < prices; ++index)
            cycles += estimateCost(queries[index % queries.size()], *model, 1).cycles.value();
    });
    std::println("prices: {:.1f} million a second on one thread ({:.1f} by CPU time); they sum to {} cycles",
                 prices / timing.wallMs / 1000, prices / timing.cpuMs / 1000, cycles);
}

Result<> timeKernel(std::string_view title, std::string_view workload, std::int64_t rounds) {
    const QTemporaryDir folder;
    const std::filesystem::path path = writeWorkload(workload, folder.path().toStdString(), kernelRows);
    const auto document = loadDocument({{path}});
    RETURN_IF_FAILED(document);
    Result<Document> again;
    const Timing timing = medianOf(rounds, [&] { again = loadDocument({{path}}); }, [&] { again = Document(); });
    std::println("kernel, {}: {} instructions read, priced and scheduled in {:.0f} ms ({:.0f} ms of CPU)", title,
                 document->trace->timedTaskCount(), timing.wallMs, timing.cpuMs);
    return {};
}

const bool isRegistered = registerBenchmark([] {
    const auto rounds = std::make_shared<std::optional<std::int64_t>>();
    return Command{"cost",
                   "Time the pricing of instructions, and the loading of a long kernel",
                   {{"--rounds", rounds.get(), "How many runs the median is of (default: 9)"}},
                   [rounds]() -> Result<ExitStatus> {
                       const std::int64_t count = std::max<std::int64_t>(1, rounds->value_or(9));
                       timePrices(count);
                       RETURN_IF_FAILED(timeKernel("one tile size", "kernel", count));
                       RETURN_IF_FAILED(timeKernel("no size twice", "kernel-sizes", count));
                       return ExitStatus::Done;
                   }};
});

} // namespace
} // namespace npuscope::bench
