#include "core/analysis/run/run_analysis.h"

#include "core/base/parallel.h"

#include <mutex>

namespace npuscope::analysis {

RunAnalysisPtr analyseRun(Scope scope, std::span<const Step> steps, const JobContext& job) {
    const auto result = std::make_shared<RunAnalysis>(std::move(scope));
    RunAnalysis& run = *result;
    Schedule schedule;
    std::vector<DeviceTime> devices;
    PodVector<Ticks> slack;

    const auto findKernels = [&] {
        const KernelIndex& index = run.kernelIndex.emplace(run.scope, job);
        for (const KernelGrouping grouping : {KernelGrouping::Name, KernelGrouping::Type, KernelGrouping::Shape})
            if (index.knows(grouping))
                run.kernels[std::to_underlying(grouping)] = index.groupBy(grouping);
    };
    const auto findDevices = [&] {
        devices = measureDevices(run.scope);
        run.overlap = findOverlap(devices, steps);
        const std::vector<CollectiveInstance> instances = findCollectiveInstances(run.scope);
        run.collectives = rankCollectives(run.scope, instances, devices);
        run.stragglers = findStragglers(run.scope, instances);
    };
    if (run.scope.isTimed() && !run.scope.hasStartTimes()) {
        findKernels();
        return job.isCancelled() ? nullptr : result;
    }
    const auto findSchedule = [&] {
        schedule = buildSchedule(run.scope, job, [&] {
            if (!run.scope.isTimed())
                return;
            findKernels();
            findDevices();
        });
        // The order of a program's launches tells nothing about the tasks within one.
        for (std::size_t index = 0; index < schedule.segments.size() && !run.hasEdges; ++index)
            run.hasEdges = schedule.segments[index].kind != SegmentKind::LaunchStart &&
                           std::ranges::any_of(schedule.inputsOf(index), [&](Input input) {
                               return input.reason != Reason::Lane &&
                                      schedule.segments[input.segment].kind != SegmentKind::LaunchStart;
                           });
    };
    const auto findGains = [&] {
        slack = slackOfSegments(schedule);
        run.gains = rankSavings(schedule, slack, run.trace().strings().size(), job);
        run.slack = slackOfTasks(schedule, slack, run.trace().taskCount());
    };
    const auto findIdleCauses = [&] {
        run.readiness = Readiness(run.scope, schedule);
        run.idle = findIdle(run.scope, run.readiness, devices);
        run.cores = measureCores(run.scope, run.readiness);
    };
    const auto findObserved = [&] {
        run.observed = observedPath(schedule);
        if (!run.scope.hasDeviceWork())
            run.observed.deviceTime = 0;
    };
    const auto findChain = [&] { run.longestChain = staticPath(schedule); };
    const auto findDelay = [&] { run.spanWithoutDelay = spanWithoutDelay(schedule); };

    // The parts of a stage need only the stages before it, and those that can take longest come first.
    using Stage = std::vector<std::function<void()>>;
    const std::array stages =
        run.scope.isTimed()
            ? std::array{Stage{findSchedule}, Stage{findObserved, findGains, findChain, findIdleCauses, findDelay}}
            : std::array{Stage{findSchedule}, Stage{findChain}};
    std::mutex reporting;
    double done = 0;
    for (const Stage& stage : stages)
        parallelFor(stage.size(), [&](std::size_t part) {
            if (job.isCancelled())
                return;
            stage[part]();
            const std::scoped_lock lock(reporting);
            job.report(++done / static_cast<double>(stages[0].size() + stages[1].size()));
        });
    return job.isCancelled() ? nullptr : result;
}

} // namespace npuscope::analysis
