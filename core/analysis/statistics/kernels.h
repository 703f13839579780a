#pragma once

#include "core/analysis/run/scope.h"

namespace npuscope::analysis {

enum class KernelGrouping { Name, Type, Shape };

/// Signs of time that a better mapping would not spend, and of time that includes waiting for other ranks.
enum class KernelFlag { AiCpu, Cast, Layout, FewBlocks, FusedCommunication };
constexpr std::array allKernelFlags{KernelFlag::AiCpu, KernelFlag::Cast, KernelFlag::Layout, KernelFlag::FewBlocks,
                                    KernelFlag::FusedCommunication};

std::string_view nameOf(KernelFlag flag);

/// The kernels or collectives of one name, one type, or one type and shape. Texts are views into the trace, and each is
/// empty unless all the kernels agree on it. Lengths are clipped to the scope.
struct KernelGroup {
    std::string_view name;
    std::string_view type;
    std::string_view shape;
    /// Of the kernel's body, which stays the same when it is renamed.
    std::string_view hash;
    bool isCollective = false;
    /// It runs for as long as the kernels that it dispatches.
    bool isScheduler = false;
    std::uint64_t count = 0;
    Ticks total = 0;
    Ticks p50 = 0;
    Ticks p95 = 0;
    TaskId longest{};
    /// Empty without pipe counters.
    std::string_view busiestPipe;
    /// Of the time of those kernels that have the counter.
    double pipeShare = 0;
    /// The sum of the operators' lower bounds, if each has one.
    std::optional<Ticks> bound;
    /// By flag, the time of the kernels that have it.
    std::array<Ticks, allKernelFlags.size()> flagged{};

    /// What the grouping goes by.
    std::string title(KernelGrouping grouping) const;
};

/// Sorts the scope's kernels into classes once, for any grouping.
class KernelIndex {
public:
    explicit KernelIndex(const Scope& scope, const JobContext& job = {});

    /// Whether the grouping differs from that by name.
    bool knows(KernelGrouping grouping) const;
    /// By falling total.
    std::vector<KernelGroup> groupBy(KernelGrouping grouping) const;
    std::vector<TaskId> tasksOf(const KernelGroup& group, KernelGrouping grouping) const;
    std::vector<TaskId> tasksWith(KernelFlag flag) const;
    /// A sentence on the chip that the lower bounds rest on, with what is assumed. Empty if there is no bound.
    const std::string& boundChipDescription() const { return m_boundChipDescription; }

private:
    static constexpr std::uint32_t noClass = UINT32_MAX;

    struct PipeTime {
        /// The sum of each duration times the pipe's ratio, and of those durations.
        double busy = 0;
        double measured = 0;
    };

    /// Kernels that agree on all four texts and on their flags.
    struct Class {
        KernelGroup sums;
        Ticks longestLength = -1;
        /// Where its lengths end.
        std::size_t end = 0;
        std::array<bool, allKernelFlags.size()> flags{};
        std::vector<PipeTime> pipeTimes;
    };

    void classify(const Scope& scope);
    void collectLengths(const Scope& scope);
    void addPipes(const Scope& scope, const JobContext& job);
    /// `lengths` is room to work in.
    KernelGroup sumUp(std::span<const Class* const> classes, PodVector<Ticks>& lengths) const;
    std::vector<TaskId> tasksWhere(const std::function<bool(const Class&)>& isWanted) const;

    std::vector<Class> m_classes;
    PodVector<std::uint32_t> m_classOfTask;
    /// Class by class.
    PodVector<Ticks> m_lengths;
    std::vector<std::string_view> m_pipes;
    std::string m_boundChipDescription;
};

} // namespace npuscope::analysis
