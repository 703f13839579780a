#include "core/analysis/overlap/overlap.h"

#include "core/analysis/overlap/collective_parts.h"
#include "core/analysis/overlap/stragglers.h"

#include <tsl/robin_map.h>

namespace npuscope::analysis {
namespace {

Overlap overlapWithin(std::uint32_t device, const DeviceTime& time, std::string step, TimeRange window) {
    Overlap overlap{device, std::move(step), window, time.computing.lengthWithin(window),
                    time.communication.lengthWithin(window)};
    const Ticks busy = window.clippedTo(time.window).length() - time.free.lengthWithin(window);
    overlap.exposed = busy - overlap.computing;
    overlap.free = window.length() - busy;
    return overlap;
}

/// For each collective that waits for notifies: the time in which one does and no data moves.
tsl::robin_map<TaskId, Ticks> measureNotifyWaits(const Scope& scope) {
    const Trace& trace = scope.trace();
    tsl::robin_map<TaskId, Ticks> waitTimes;
    for (const DeviceLanes& device : scope.devices()) {
        const auto findPlaneTime = [&](TaskCategory category) {
            return scope.timeOf(device.planes,
                                [category](LaneKind, const Task& task) { return task.category == category; });
        };
        const TimeSet planeWaits = findPlaneTime(TaskCategory::Wait);
        const TimeSet planeStalls = planeWaits.without(findPlaneTime(TaskCategory::Copy));
        forEachCollectiveWithParts(scope, device, [&](TaskId collective, std::span<const TaskId> parts) {
            const TimeRange range = trace.task(collective).range().clippedTo(scope.range());
            std::vector<TimeRange> waits;
            std::vector<TimeRange> copies;
            for (const TaskId part : parts) {
                const Task& task = trace.task(part);
                if (task.category == TaskCategory::Wait || task.category == TaskCategory::Copy)
                    (task.category == TaskCategory::Wait ? waits : copies).push_back(task.range());
            }
            // A lone wait that lasts as long as the collective is another stream waiting for it.
            if (!waits.empty() && parts.size() > 1)
                waitTimes[collective] =
                    TimeSet::of(std::move(waits)).without(TimeSet::of(std::move(copies))).lengthWithin(range);
            else if (planeWaits.lengthWithin(range) > 0)
                waitTimes[collective] = planeStalls.lengthWithin(range);
        });
    }
    return waitTimes;
}

} // namespace

std::vector<DeviceTime> measureDevices(const Scope& scope) {
    std::vector<DeviceTime> times;
    for (const DeviceLanes& device : scope.devices()) {
        constexpr auto isCollective = &Scope::isCollective;
        DeviceTime time{
            scope.timeOf(device.streams, std::bind_front(&Scope::isKernel, &scope)),
            scope.timeOf(device.collectives, isCollective).united(scope.timeOf(device.streams, isCollective))};
        const TimeSet busy = time.computing.united(time.communication);
        if (!scope.coversRun())
            time.window = scope.range();
        else if (!busy.empty())
            time.window = {busy.ranges().front().start, busy.ranges().back().end};
        time.free = busy.gapsIn(time.window);
        times.push_back(std::move(time));
    }
    return times;
}

std::vector<Overlap> findOverlap(std::span<const DeviceTime> devices, std::span<const Step> steps) {
    std::vector<Overlap> rows;
    for (std::uint32_t device = 0; device < devices.size(); ++device)
        if (devices[device].window.length() > 0)
            rows.push_back(overlapWithin(device, devices[device], {}, devices[device].window));
    const std::size_t busyDevices = rows.size();
    for (const Step& step : steps)
        for (std::size_t row = 0; row < busyDevices; ++row)
            rows.push_back(overlapWithin(rows[row].device, devices[rows[row].device], step.name, step.range));
    return rows;
}

std::vector<CollectiveCost> rankCollectives(const Scope& scope, std::span<const CollectiveInstance> instances,
                                            std::span<const DeviceTime> devices) {
    if (instances.empty())
        return {};
    const tsl::robin_map<TaskId, Ticks> notifyWaits = measureNotifyWaits(scope);
    std::vector<CollectiveCost> costs;
    for (const CollectiveInstance& instance : instances) {
        const Participant* last = findLastArrival(instance);
        const Ticks lateBy = last ? findArrivalDelay(instance, *last).clippedTo(scope.range()).length() : 0;
        for (const Participant& participant : instance) {
            if (!scope.range().touches(participant.range))
                continue;
            const TimeRange range = participant.range.clippedTo(scope.range());
            CollectiveCost cost{participant.task, participant.device, range,
                                range.length() - devices[participant.device].computing.lengthWithin(range)};
            if (last) {
                cost.lateDevice = last->device;
                cost.lateBy = lateBy;
                cost.waiting = TimeRange{participant.range.start, participant.range.end - last->range.length()}
                                   .clippedTo(range)
                                   .length();
                cost.basis = CollectiveCost::Basis::ShortestBar;
            }
            if (const auto waits = notifyWaits.find(participant.task); waits != notifyWaits.end()) {
                cost.waiting = waits->second;
                cost.basis = CollectiveCost::Basis::Notifies;
            }
            costs.push_back(cost);
        }
    }
    std::ranges::stable_sort(costs, std::greater{}, &CollectiveCost::exposed);
    return costs;
}

} // namespace npuscope::analysis
