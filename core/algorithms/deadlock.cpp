#include "core/algorithms/deadlock.h"

#include "core/base/buckets.h"

namespace npuscope {
namespace {

constexpr std::uint32_t noIndex = UINT32_MAX;

class StallFinder {
public:
    explicit StallFinder(const LaneProgram& program) : m_program(program), m_firstPending(program.keys().size()) {
        std::vector<Execution::StepAndKey> signals;
        for (std::uint32_t step = 0; step < program.steps().size(); ++step)
            for (const auto [key, waits] : program.operationsOf(step))
                if (!waits)
                    signals.push_back({step, key});
        m_signals = groupIntoBuckets(signals, program.keys().size(), [](auto signal) { return signal.key; });
    }

    /// Each blocked lane waits on one other, so following them ends in a cycle or at a starved wait.
    Deadlocks find(const Execution& execution) {
        Deadlocks stalls;
        std::vector<Deadlocks::Need> needs(m_program.laneCount(), {noIndex, noIndex, noIndex});
        for (const auto [step, key] : execution.blocked) {
            needs[laneOf(step)] = {step, key, pendingSignalOf(key, execution)};
            if (needs[laneOf(step)].signal == noIndex)
                stalls.starved.push_back({step, key});
        }
        std::vector<std::uint32_t> visitedFrom(needs.size(), noIndex);
        for (const auto [step, key] : execution.blocked) {
            std::uint32_t lane = laneOf(step);
            for (; visitedFrom[lane] == noIndex && needs[lane].signal != noIndex; lane = laneOf(needs[lane].signal))
                visitedFrom[lane] = step;
            if (visitedFrom[lane] != step)
                continue;
            Deadlocks::Cycle& cycle = stalls.cycles.emplace_back(1, needs[lane]);
            while (laneOf(cycle.back().signal) != lane)
                cycle.push_back(needs[laneOf(cycle.back().signal)]);
        }
        return stalls;
    }

private:
    std::uint32_t laneOf(std::uint32_t step) const { return m_program.steps()[step].lane; }

    std::uint32_t pendingSignalOf(std::uint32_t key, const Execution& execution) {
        const auto signals = m_signals[key];
        std::uint32_t& first = m_firstPending[key];
        while (first < signals.size() && execution.times[signals[first].step])
            ++first;
        return first < signals.size() ? signals[first].step : noIndex;
    }

    const LaneProgram& m_program;
    Buckets<Execution::StepAndKey> m_signals;
    std::vector<std::uint32_t> m_firstPending;
};

} // namespace

Deadlocks findDeadlocks(const LaneProgram& program, const Execution& execution) {
    return execution.blocked.empty() ? Deadlocks() : StallFinder(program).find(execution);
}

ForcedExecution executeThroughStalls(const LaneProgram& program) {
    std::optional<StallFinder> finder;
    Deadlocks all;
    Execution execution = execute(program, [&](const Execution& stalled) {
        if (!finder)
            finder.emplace(program);
        const Deadlocks stalls = finder->find(stalled);
        all.cycles.append_range(stalls.cycles);
        all.starved.append_range(stalls.starved);
        std::vector givenUp = stalls.starved;
        for (const Deadlocks::Cycle& cycle : stalls.cycles)
            givenUp.push_back({cycle.front().wait, cycle.front().key});
        return givenUp;
    });
    return {std::move(execution), std::move(all)};
}

} // namespace npuscope
