#include "core/analysis/run/summary.h"
#include "tests/support/files.h"
#include "tests/support/job_simulator/capture.h"
#include "tests/support/job_simulator/job_generator.h"
#include "tests/support/job_simulator/random.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"
#include "tests/support/traces.h"

#include <format>

using namespace npuscope;
using namespace npuscope::analysis;
using namespace npuscope::test;

namespace {

constexpr double maxWhatIfError = 0.02;

/// A random job, and a random change to one of its kernels.
struct Scenario {
    simulator::Job job;
    simulator::CaptureQuirks quirks;
    std::string kernelName;
    double factor = 1;
};

Scenario generateScenario(const simulator::JobOptions& options, std::uint64_t seed) {
    simulator::Job job = simulator::generateJob(options, seed);
    simulator::CaptureQuirks quirks = simulator::generateQuirks(job.ranks.size(), seed);
    simulator::Random random{seed, 100};
    std::string kernelName =
        random.drawElement(job.kernelDurations | std::views::keys | std::ranges::to<std::vector>());
    return {std::move(job), std::move(quirks), std::move(kernelName), random.drawElement(std::array{0.1, 0.5, 2.0})};
}

void writeScenario(const Scenario& scenario, const std::filesystem::path& directory) {
    simulator::writeCapture(scenario.job, simulator::simulateJob(scenario.job), scenario.quirks, directory);
}

Scope loadScenario(const Scenario& scenario) {
    const TemporaryDirectory directory;
    writeScenario(scenario, directory.path());
    return Scope(loadPath(directory.path()));
}

/// The span of a capture of the job with its kernel's duration multiplied.
double measureChangedSpan(Scenario scenario) {
    simulator::Nanoseconds& duration = scenario.job.kernelDurations.at(scenario.kernelName);
    duration = std::llround(static_cast<double>(duration) * scenario.factor);
    return static_cast<double>(loadScenario(scenario).span().length());
}

std::size_t getRank(const Scope& scope, std::uint32_t device) {
    return scope.document()->parts[scope.devices()[device].part].rank.value();
}

/// One row for each seed below `defaultCount`, or below `NPUSCOPE_ORACLE_SEEDS` if that is set.
void addSeedRows(int defaultCount) {
    const int requestedCount = qEnvironmentVariableIntValue("NPUSCOPE_ORACLE_SEEDS");
    QTest::addColumn<int>("seed");
    for (int seed = 0; seed < (requestedCount > 0 ? requestedCount : defaultCount); ++seed)
        QTest::addRow("seed %d", seed) << seed;
}

} // namespace

class WhatIfOracleTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void whatIfMatchesSecondSimulation_data() {
        addSeedRows(30);
        QTest::newRow("join of a synchronize that does not block") << 85;
        QTest::newRow("join of a worker with Python frames") << 91;
        QTest::newRow("stream drains during an operator") << 100;
        QTest::newRow("custom all-reduce in two pipeline stages") << 176;
    }
    void whatIfMatchesSecondSimulation() {
        QFETCH(int, seed);
        const Scenario scenario = generateScenario(simulator::generateJobOptions(seed), seed);
        const Scope scope = loadScenario(scenario);
        const Ticks predicted =
            replay(scope, buildSchedule(scope), {{{scenario.kernelName, scenario.factor}}}).value().span;
        const double expected = measureChangedSpan(scenario);
        QVERIFY2(std::abs(static_cast<double>(predicted) - expected) <= maxWhatIfError * expected,
                 std::format("{} x {}: observed {} ns, predicted {} ns, expected {} ns", scenario.kernelName,
                             scenario.factor, scope.span().length(), predicted, expected)
                     .c_str());
    }

    void computingTimeMatchesSimulation_data() { addSeedRows(12); }
    void computingTimeMatchesSimulation() {
        QFETCH(int, seed);
        const Scenario scenario = generateScenario(simulator::generateJobOptions(seed), seed);
        const std::vector<simulator::RankTimeline> timelines = simulator::simulateJob(scenario.job);
        const RunAnalysisPtr run = analyseRun(loadScenario(scenario));
        CHECK_EQ(run->overlap.size(), timelines.size());
        for (const Overlap& device : run->overlap) {
            const std::size_t rank = getRank(run->scope, device.device);
            const double expected = static_cast<double>(simulator::measureComputingTime(timelines[rank])) *
                                    (1 + scenario.quirks.clockErrors[rank].deviceDrift);
            // The capture rounds each timestamp of a drifting clock to a nanosecond.
            QCOMPARE_LE(std::abs(static_cast<double>(device.computing) - expected), 100.0);
        }
    }

    void slowRankIsReportedAsStraggler_data() { addSeedRows(12); }
    void slowRankIsReportedAsStraggler() {
        QFETCH(int, seed);
        simulator::JobOptions options = simulator::generateJobOptions(seed);
        options.stageCount = 1;
        options.replicaCount = seed % 2 == 0 ? 2 : 4;
        Scenario scenario = generateScenario(options, seed);
        const std::size_t slowRank = seed / 2 % options.replicaCount;
        scenario.job.ranks[slowRank].slowdown = 1.5;
        const RunAnalysisPtr run = analyseRun(loadScenario(scenario));
        QVERIFY(!run->stragglers.empty());
        const Straggler& straggler = run->stragglers.front();
        QCOMPARE(getRank(run->scope, straggler.device), slowRank);
        QVERIFY(std::ranges::contains(summariseRun(run, {}).advice,
                                      run->scope.devices()[straggler.device].name + " is late", &Advice::title));
    }

    void analyzeCommandPredictsChangedSpan() {
        Scenario scenario = generateScenario({.stageCount = 2, .replicaCount = 2, .usesGraphs = true}, 1);
        scenario.factor = 2;
        const TemporaryDirectory directory;
        writeScenario(scenario, directory.path());
        const ProgramRun run = runNpuscope({"analyze", directory.path(), "--json", "--what-if",
                                            std::format("{}={}", scenario.kernelName, scenario.factor)});
        QVERIFY2(run.status == 0, run.err.c_str());
        const double expected = measureChangedSpan(scenario);
        const Json output = run.json();
        QCOMPARE_GT(expected - output["span_ns"].get<double>(), maxWhatIfError * expected);
        QCOMPARE_LE(std::abs(output["what_if"]["span_ns"].get<double>() - expected), maxWhatIfError * expected);
    }
};

const bool isRegistered = registerSuite<WhatIfOracleTest>();

#include "what_if_oracle_test.moc"
