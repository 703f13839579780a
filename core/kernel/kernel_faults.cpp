#include "core/kernel/kernel_faults.h"

#include "core/algorithms/deadlock.h"
#include "core/algorithms/hazards.h"
#include "core/base/translation.h"
#include "core/cost_model/chip_catalog.h"
#include "core/kernel/buffer_use.h"

#include <format>

namespace npuscope {
namespace {

/// On a chip with separate cube and vector cores, the two share only the scalar, MTE2 and MTE3 pipes.
bool areOnSeparateCores(Pipe first, Pipe second) {
    const auto isOfCubeCore = [](Pipe pipe) { return pipe == Pipe::Cube || pipe == Pipe::Mte1 || pipe == Pipe::Fix; };
    return (first == Pipe::Vector && isOfCubeCore(second)) || (second == Pipe::Vector && isOfCubeCore(first));
}

class FaultFinder {
public:
    explicit FaultFinder(const KernelProgram& program) : m_program(program), m_priced(program.priced) {}

    std::vector<KernelFault> run(const JobContext& job) && {
        if (m_program.execution.blocked.empty()) {
            addUnusedFlags(m_program.execution);
        } else {
            const ForcedExecution forced = executeThroughStalls(m_program.program);
            addStalls(forced.stalls);
            // A wait that was given up leaves its set behind.
            if (forced.stalls.cycles.empty())
                addUnusedFlags(forced.execution);
        }
        addInvalidFlags();
        const HappensBefore order(m_program.program, m_program.execution);
        addRepeatedSets(order, job);
        addConflicts(order, job);
        addOverflows();
        for (const auto& [place, count] : m_seen | std::views::values)
            if (count > 1)
                m_faults[place].message += Tr::translate(" ({})", Tr::translatePlural("{} time", count));
        return std::move(m_faults);
    }

private:
    std::string describe(std::uint32_t row) const {
        return Tr::translate("{} at line {} on {}", m_priced.instructionOf(row).title(), m_priced.table().lines[row],
                             m_program.laneTitle(m_program.laneOf(row)));
    }
    std::string describeKey(std::uint32_t key) const {
        return std::format("{} {}", m_program.isFlag(key) ? Tr::translate("flag") : Tr::translate("tensor"),
                           m_program.keyLabels[key]);
    }

    void add(std::string_view kind, Severity severity, std::vector<std::uint32_t> rows,
             const std::function<std::string()>& explain) {
        const auto [entry, isNew] = m_seen.try_emplace(
            {kind, m_priced.unrolled.originOf(rows.front()), m_priced.unrolled.originOf(rows.back())}, m_faults.size(),
            0);
        ++entry->second.second;
        if (isNew)
            m_faults.push_back({kind, severity, explain(), std::move(rows)});
    }

    void addStalls(const Deadlocks& stalls) {
        for (const Deadlocks::Cycle& cycle : stalls.cycles)
            add("deadlock", Severity::Error, {std::from_range, cycle | std::views::transform(&Deadlocks::Need::wait)},
                [&] {
                    std::string text = Tr::translate("deadlock");
                    for (const auto& [wait, key, signal] : cycle)
                        text += Tr::translate("{} {} needs {} from line {}, which is held up",
                                              wait == cycle.front().wait ? Tr::translate(":") : Tr::translate(";"),
                                              describe(wait), describeKey(key), m_priced.table().lines[signal]);
                    return text;
                });
        for (const auto& [step, key] : stalls.starved)
            add("unmatched_wait", Severity::Error, {step}, [&] {
                return Tr::translate(
                    "{} waits forever: {}", describe(step),
                    m_program.isFlag(key)
                        ? Tr::translate("no SET_FLAG is left for ") + describeKey(key)
                        : Tr::translate("nothing writes {}; list it under reads_ready if it is ready at the start",
                                        describeKey(key)));
            });
    }

    void addUnusedFlags(const Execution& execution) {
        for (const auto& [step, key] : execution.unusedSignals)
            add("unmatched_post", Severity::Warning, {step}, [&] {
                return Tr::translate("{} sets {}, and nothing waits for it", describe(step), describeKey(key));
            });
    }

    /// Flags between cores are another mechanism, with counters and ids of its own.
    bool isFlagWithinCore(std::uint32_t row) const {
        const Instruction& instruction = m_priced.instructionOf(row);
        return (instruction.setsFlag() || instruction.waitsForFlag()) && instruction.flagSource &&
               instruction.flagDestination &&
               m_priced.rows[row].flagSourceCore == m_priced.rows[row].flagDestinationCore;
    }

    void addInvalidFlags() {
        const ChipModel& model = *m_priced.model;
        const ChipSpecification* chip = findChipOrFamily(model.targetName());
        if (!chip)
            return;
        for (std::uint32_t row = 0; row < m_priced.rows.size(); ++row) {
            const Instruction& flag = m_priced.instructionOf(row);
            if (!flag.setsFlag() || !isFlagWithinCore(row))
                continue;
            if (flag.flagId < 0 || flag.flagId >= chip->eventIdCount)
                add("invalid_event_id", Severity::Error, {row}, [&] {
                    return Tr::translate("{} has event id {}, but the {} has only the ids 0 to {}", describe(row),
                                         flag.flagId, model.targetName(), chip->eventIdCount - 1);
                });
            if (!chip->hasUnifiedCores() && areOnSeparateCores(*flag.flagSource, *flag.flagDestination))
                add("invalid_pipe_pair", Severity::Error, {row}, [&] {
                    return Tr::translate(
                        "{} signals from {} to {}, but no core of the {} has both pipes; name the two cores "
                        "under flag_src_core and flag_dst_core",
                        describe(row), shortNameOf(*flag.flagSource), shortNameOf(*flag.flagDestination),
                        model.targetName());
                });
        }
    }

    /// A flag is one bit, so a set is lost unless the wait for the set before it has already run.
    void addRepeatedSets(const HappensBefore& order, const JobContext& job) {
        std::vector<Execution::Pair> pairs(
            std::from_range, m_program.execution.pairs | std::views::filter([this](const Execution::Pair& pair) {
                                 return m_program.isFlag(pair.key) && isFlagWithinCore(pair.signalStep);
                             }));
        std::ranges::sort(pairs, {}, [](const Execution::Pair& pair) { return std::pair(pair.key, pair.signalStep); });
        std::vector<HappensBefore::Link> questions;
        std::vector<std::uint32_t> keys;
        for (const auto& [pair, next] : pairs | std::views::pairwise) {
            if (pair.key == next.key) {
                questions.push_back({pair.waitStep, next.signalStep});
                keys.push_back(pair.key);
            }
        }
        const std::vector<std::uint8_t> answers = order.answer(questions, job);
        for (const auto& [question, key, isOrdered] : std::views::zip(questions, keys, answers))
            // A set that is issued after the wait overtakes it only if its pipe runs ahead.
            if (!isOrdered)
                add("flag_set_twice", question.to < question.from ? Severity::Error : Severity::Warning,
                    {question.to, question.from}, [&] {
                        return Tr::translate("{} can set {} again before {} has cleared it, and one set would be lost",
                                             describe(question.to), describeKey(key), describe(question.from));
                    });
    }

    void addConflicts(const HappensBefore& order, const JobContext& job) {
        std::vector<MemoryAccess> accesses;
        for (const auto [row, key, writes] : m_program.accesses)
            if (m_program.execution.times[row])
                accesses.push_back({row, key, 0, 1, writes});
        if (accesses.empty())
            return;
        for (const auto [one, other] : findHazards(order, accesses, job)) {
            const MemoryAccess& earlier = accesses[std::min(one, other)];
            const MemoryAccess& later = accesses[std::max(one, other)];
            add("memory_conflict", Severity::Error, {later.step, earlier.step}, [&] {
                return Tr::translate("{} {} {}, and no flag orders it after {}, which {} it", describe(later.step),
                                     later.writes ? Tr::translate("writes") : Tr::translate("reads"),
                                     describeKey(later.buffer), describe(earlier.step),
                                     earlier.writes ? Tr::translate("writes") : Tr::translate("reads"));
            });
        }
    }

    void addOverflows() {
        for (std::uint32_t row = 0; row < m_priced.rows.size(); ++row)
            if (const std::string_view memory = m_priced.prices[row].overfilled; !memory.empty())
                add("buffer_overflow", Severity::Warning, {row}, [&] {
                    return Tr::translate("{} has an operand that is larger than {}, which holds {}", describe(row),
                                         memory, Tr::translatePlural("{} byte", *m_priced.model->capacityOf(memory)));
                });
        for (const BufferUse& use : bufferUseOf(m_program))
            if (use.overflows() && m_priced.prices[use.row].overfilled != use.memory)
                add("buffer_overflow", Severity::Warning, {use.row}, [&] {
                    return Tr::translate("{} holds {}, but {} in use take {} once {} starts", use.memory,
                                         Tr::translatePlural("{} byte", *use.capacity),
                                         Tr::translatePlural("{} tensor", use.tensors),
                                         Tr::translatePlural("{} byte", use.peakBytes), describe(use.row));
                });
    }

    const KernelProgram& m_program;
    const KernelEstimate& m_priced;
    std::vector<KernelFault> m_faults;
    /// By kind and written rows: the fault's place, and how often it occurs.
    std::map<std::tuple<std::string_view, std::size_t, std::size_t>, std::pair<std::size_t, std::uint64_t>> m_seen;
};

} // namespace

std::vector<KernelFault> findFaults(const KernelProgram& program, const JobContext& job) {
    return FaultFinder(program).run(job);
}

} // namespace npuscope
