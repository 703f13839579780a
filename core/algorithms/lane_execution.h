#pragma once

#include "core/model/time.h"

#include <functional>
#include <optional>
#include <span>
#include <vector>

namespace npuscope {

/// Lanes that run their steps in order, one at a time, and synchronise through numbered keys.
/// Pipes and flags, streams and events, queues and notifies are all this.
class LaneProgram {
public:
    enum class KeyKind {
        /// The nth signal releases the nth wait.
        Counting,
        /// The first signal to end releases every wait.
        Latch,
    };
    struct Step {
        std::uint32_t lane;
        Ticks length;
        std::uint32_t firstOperation;
    };
    struct Operation {
        std::uint32_t key;
        bool waits;
    };

    std::uint32_t addKey(KeyKind kind);
    /// Appends a step to its lane. Steps are numbered in the order added.
    void addStep(std::uint32_t lane, Ticks length);
    /// The latest step starts only once `key` is signalled.
    void waitFor(std::uint32_t key) { m_operations.push_back({key, true}); }
    /// The latest step signals `key` as it ends.
    void signal(std::uint32_t key) { m_operations.push_back({key, false}); }

    std::span<const KeyKind> keys() const { return m_keys; }
    std::span<const Step> steps() const { return m_steps; }
    std::span<const Operation> operationsOf(std::uint32_t step) const;
    std::size_t laneCount() const { return m_laneCount; }

private:
    std::vector<KeyKind> m_keys;
    std::vector<Step> m_steps;
    std::vector<Operation> m_operations;
    std::size_t m_laneCount = 0;
};

struct Execution {
    struct Pair {
        std::uint32_t signalStep;
        std::uint32_t waitStep;
        std::uint32_t key;
    };
    struct StepAndKey {
        std::uint32_t step;
        std::uint32_t key;
    };

    /// Empty for a step that never ran.
    std::vector<std::optional<TimeRange>> times;
    std::vector<Pair> pairs;
    /// For each lane that could not finish, in lane order: where it stopped. Any entry means a deadlock.
    std::vector<StepAndKey> blocked;
    /// Signals of counting keys that no wait took.
    std::vector<StepAndKey> unusedSignals;
};

/// Is shown an execution that has stalled, and returns those of its blocked waits that are to be given up.
using StallHandler = std::function<std::vector<Execution::StepAndKey>(const Execution&)>;

/// Runs the lanes from time 0, each step as early as its lane and its waits allow, and pairs signals with waits.
Execution execute(const LaneProgram& program, const StallHandler& onStall = {});

} // namespace npuscope
