#include "core/kernel/bottleneck.h"

#include "core/base/translation.h"

namespace npuscope {
namespace {

void findReleasers(const KernelProgram& program, Bottleneck& result) {
    const auto& times = program.execution.times;
    std::vector<std::optional<std::uint32_t>> latest(program.lanes.size());
    for (std::uint32_t row = 0; row < times.size(); ++row) {
        if (!times[row])
            continue;
        const auto before = std::exchange(latest[program.laneOf(row)], row);
        result.steps[row] = {times[row]->start - (before ? times[*before]->end : 0), before};
    }
    for (const auto [signal, wait, key] : program.execution.pairs) {
        Bottleneck::Step& step = result.steps[wait];
        if (step.waited == 0 || step.cause || times[signal]->end != times[wait]->start)
            continue;
        step.releaser = signal;
        step.cause = result.causes.size();
        result.causes.push_back((program.isFlag(key) ? Tr::translate("flag ") : Tr::translate("tensor ")) +
                                program.keyLabels[key]);
    }
}

} // namespace

Bottleneck bottleneckOf(const KernelProgram& program) {
    const auto& times = program.execution.times;
    Bottleneck result{program.length()};
    result.steps.resize(times.size());
    findReleasers(program, result);

    const auto last =
        std::ranges::find_last_if(times, [&](const auto& time) { return time && time->end == result.length; });
    for (auto row = last.empty() ? std::nullopt : std::optional<std::uint32_t>(last.begin() - times.begin()); row;
         row = result.steps[*row].releaser) {
        result.steps[*row].isCritical = true;
        result.criticalPath.push_back(*row);
    }
    std::ranges::reverse(result.criticalPath);

    std::map<KernelProgram::CorePipe, Bottleneck::PipeLoad> pipes;
    for (std::uint32_t lane = 0; lane < program.lanes.size(); ++lane)
        pipes[program.lanes[lane]].title = program.laneTitle(lane);
    for (const auto& [row, time] : std::views::enumerate(times)) {
        Bottleneck::PipeLoad& pipe = pipes[program.lanes[program.laneOf(row)]];
        const Ticks cycles = time ? time->length() : 0;
        ++pipe.instructions;
        pipe.busy += cycles;
        pipe.critical += result.steps[row].isCritical ? cycles : 0;
    }
    result.pipes.assign_range(pipes | std::views::values);
    return result;
}

} // namespace npuscope
