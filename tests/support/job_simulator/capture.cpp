#include "tests/support/job_simulator/capture.h"

#include "tests/support/job_simulator/kineto_writer.h"
#include "tests/support/job_simulator/random.h"
#include "tests/support/job_simulator/torch_npu_writer.h"

namespace npuscope::simulator {

CaptureQuirks generateQuirks(std::size_t rankCount, std::uint64_t seed) {
    Random random{seed, 3};
    CaptureQuirks quirks{.hasNestedCalls = random.drawBoolean(),
                         .hasSpacesInTaskNames = random.drawBoolean(),
                         .hasEventIds = random.drawBoolean(),
                         .hasLaunchFlows = random.drawBoolean(),
                         .hasStepMarkers = random.drawBoolean(),
                         .hasPythonFrames = random.drawBoolean(),
                         .hasStreamAnnotations = random.drawBoolean(),
                         .hasProfilingDisable = random.drawBoolean(),
                         .clockErrors = std::vector<ClockErrors>(rankCount)};
    const bool hasDeviceErrors = random.drawBoolean();
    const bool hasHostErrors = random.drawBoolean();
    for (ClockErrors& errors : quirks.clockErrors) {
        if (hasDeviceErrors) {
            errors.deviceOffset = random.drawInteger(-200 * microsecond, 200 * microsecond);
            errors.deviceDrift = random.drawReal(-50e-6, 50e-6);
        }
        if (hasHostErrors) {
            errors.hostOffset = random.drawInteger(-20'000 * microsecond, 20'000 * microsecond);
            errors.baseTimeAge = random.drawInteger(0, 1'000'000) * 1'000'000'000;
        }
    }
    return quirks;
}

void writeCapture(const Job& job, const std::vector<RankTimeline>& timelines, const CaptureQuirks& quirks,
                  const std::filesystem::path& directory) {
    const auto writeRank = job.platform == Platform::Ascend ? writeTorchNpuRank : writeKinetoRank;
    for (std::size_t rank = 0; rank < timelines.size(); ++rank)
        writeRank({job, rank, timelines[rank], quirks,
                   rank < quirks.clockErrors.size() ? quirks.clockErrors[rank] : ClockErrors{}},
                  directory);
}

} // namespace npuscope::simulator
