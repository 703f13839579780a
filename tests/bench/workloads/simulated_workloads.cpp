#include "tests/bench/workloads/workload.h"
#include "tests/support/job_simulator/capture.h"
#include "tests/support/job_simulator/job_generator.h"

#include <algorithm>

namespace npuscope::bench {
namespace {

using namespace simulator;

/// Two pipeline stages of two replicas each, for as many steps as give about `operationCount` operations in all.
Workload makeSimulatedWorkload(std::string name, Platform platform) {
    const auto write = [platform](const std::filesystem::path& directory, std::int64_t operationCount) {
        constexpr std::uint64_t seed = 1;
        JobOptions options{.platform = platform,
                           .stageCount = 2,
                           .replicaCount = 2,
                           .stepCount = 1,
                           .layerCount = 12,
                           .usesSideStream = true,
                           .hasPollingThread = true};
        const std::vector<Rank> ranks = generateJob(options, seed).ranks;
        const std::int64_t operationsPerStep = std::ssize(ranks) * std::ssize(ranks.front().operations);
        options.stepCount = static_cast<int>(std::max<std::int64_t>(1, operationCount / operationsPerStep));
        const Job job = generateJob(options, seed);
        CaptureQuirks quirks;
        quirks.hasNestedCalls = true;
        writeCapture(job, simulateJob(job), quirks, directory);
        return directory;
    };
    return {std::move(name), 20'000, write};
}

} // namespace

std::vector<Workload> simulatedWorkloads() {
    return {makeSimulatedWorkload("simulated-ascend", Platform::Ascend),
            makeSimulatedWorkload("simulated-cuda", Platform::Cuda)};
}

} // namespace npuscope::bench
