#include "core/algorithms/lane_execution.h"

#include "core/base/buckets.h"

#include <queue>

namespace npuscope {
namespace {

class Executor {
public:
    explicit Executor(const LaneProgram& program)
        : m_program(program),
          m_keys(program.keys().size()),
          m_lanes(program.laneCount()),
          m_stepsByLane(groupIntoBuckets(std::views::iota(0U, static_cast<std::uint32_t>(program.steps().size())),
                                         program.laneCount(),
                                         [&](std::uint32_t step) { return program.steps()[step].lane; })) {
        m_result.times.resize(program.steps().size());
    }

    Execution run(const StallHandler& onStall) && {
        for (std::uint32_t lane = 0; lane < m_lanes.size(); ++lane)
            advance(lane);
        do {
            while (!m_running.empty()) {
                const std::uint32_t step = m_running.top().second;
                m_running.pop();
                finish(step);
            }
            listBlocked();
        } while (onStall && !m_result.blocked.empty() && giveUp(onStall(m_result)));
        listUnusedSignals();
        return std::move(m_result);
    }

private:
    struct KeyState {
        std::vector<std::uint32_t> signals;
        std::size_t taken = 0;
        std::vector<std::uint32_t> waitingLanes;
    };
    struct LaneState {
        std::size_t head = 0;
        /// How many of the head's operations are dealt with.
        std::size_t operation = 0;
        Ticks earliestStart = 0;
    };

    /// Takes what signals the lane's head waits for, and starts it if it has them all.
    void advance(std::uint32_t laneIndex) {
        LaneState& lane = m_lanes[laneIndex];
        if (lane.head == m_stepsByLane[laneIndex].size())
            return;
        const std::uint32_t step = m_stepsByLane[laneIndex][lane.head];
        for (const auto operations = m_program.operationsOf(step); lane.operation < operations.size();
             ++lane.operation) {
            const auto [keyIndex, waits] = operations[lane.operation];
            if (!waits)
                continue;
            KeyState& key = m_keys[keyIndex];
            if (key.taken == key.signals.size()) {
                key.waitingLanes.push_back(laneIndex);
                return;
            }
            const std::uint32_t signal = key.signals[key.taken];
            key.taken += m_program.keys()[keyIndex] == LaneProgram::KeyKind::Counting ? 1 : 0;
            lane.earliestStart = std::max(lane.earliestStart, m_result.times[signal]->end);
            m_result.pairs.push_back({signal, step, keyIndex});
        }
        const Ticks end = lane.earliestStart + m_program.steps()[step].length;
        m_result.times[step] = {lane.earliestStart, end};
        m_running.emplace(end, step);
    }

    void finish(std::uint32_t step) {
        for (const auto [keyIndex, waits] : m_program.operationsOf(step)) {
            if (waits)
                continue;
            m_keys[keyIndex].signals.push_back(step);
            for (const std::uint32_t lane : std::exchange(m_keys[keyIndex].waitingLanes, {}))
                advance(lane);
        }
        const std::uint32_t lane = m_program.steps()[step].lane;
        m_lanes[lane] = {m_lanes[lane].head + 1, 0, m_result.times[step]->end};
        advance(lane);
    }

    bool giveUp(const std::vector<Execution::StepAndKey>& waits) {
        for (const auto [step, key] : waits) {
            const std::uint32_t lane = m_program.steps()[step].lane;
            std::erase(m_keys[key].waitingLanes, lane);
            ++m_lanes[lane].operation;
            advance(lane);
        }
        return !waits.empty();
    }

    void listBlocked() {
        m_result.blocked.clear();
        for (const auto& [index, lane] : std::views::enumerate(m_lanes)) {
            if (lane.head == m_stepsByLane[index].size())
                continue;
            const std::uint32_t step = m_stepsByLane[index][lane.head];
            m_result.blocked.push_back({step, m_program.operationsOf(step)[lane.operation].key});
        }
    }

    void listUnusedSignals() {
        for (std::uint32_t key = 0; key < m_keys.size(); ++key)
            if (m_program.keys()[key] == LaneProgram::KeyKind::Counting)
                for (const std::uint32_t signal : m_keys[key].signals | std::views::drop(m_keys[key].taken))
                    m_result.unusedSignals.push_back({signal, key});
    }

    using EndAndStep = std::pair<Ticks, std::uint32_t>;

    const LaneProgram& m_program;
    std::vector<KeyState> m_keys;
    std::vector<LaneState> m_lanes;
    Buckets<std::uint32_t> m_stepsByLane;
    std::priority_queue<EndAndStep, std::vector<EndAndStep>, std::greater<>> m_running;
    Execution m_result;
};

} // namespace

std::uint32_t LaneProgram::addKey(KeyKind kind) {
    m_keys.push_back(kind);
    return static_cast<std::uint32_t>(m_keys.size() - 1);
}

void LaneProgram::addStep(std::uint32_t lane, Ticks length) {
    m_steps.push_back({lane, length, static_cast<std::uint32_t>(m_operations.size())});
    m_laneCount = std::max<std::size_t>(m_laneCount, lane + 1);
}

std::span<const LaneProgram::Operation> LaneProgram::operationsOf(std::uint32_t step) const {
    const std::size_t end = step + 1 < m_steps.size() ? m_steps[step + 1].firstOperation : m_operations.size();
    return std::span(m_operations).first(end).subspan(m_steps[step].firstOperation);
}

Execution execute(const LaneProgram& program, const StallHandler& onStall) {
    return Executor(program).run(onStall);
}

} // namespace npuscope
