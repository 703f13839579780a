#include "core/analysis/operator_profile/profile_summary.h"

#include "core/analysis/operator_profile/block_statistics.h"
#include "core/cost_model/device_chip.h"

#include <cmath>

namespace npuscope::analysis {
namespace {

constexpr std::size_t maxListedLaunchCount = 6;
/// A pipe that is busy for less than this fraction of the time is not what limits a block.
constexpr double minLimitingFraction = 0.6;
constexpr double minImbalanceFraction = 0.1;

struct SelectedLaunch {
    const BoardProfile::Launch* launch;
    /// From 1, in the order of the profile.
    std::size_t number;
    TaskId task;
    Ticks duration;
};

class ProfileSummarizer {
public:
    ProfileSummarizer(const Scope& scope, const TimeFormat& format)
        : m_scope(scope), m_format(format), m_chip(resolveChip(*scope.document())) {}

    Summary summarize() && {
        std::vector<SelectedLaunch> launches = selectLaunches();
        if (launches.empty())
            return {Tr::translate("There are no tasks in {}.", m_scope.title())};
        if (launches.size() > 1)
            addSentence(Tr::translate("The profile has {} launches, each measured alone.", launches.size()));
        if (launches.size() > maxListedLaunchCount) {
            std::ranges::stable_sort(launches, std::greater{}, &SelectedLaunch::duration);
            launches.resize(maxListedLaunchCount);
            addSentence(Tr::translate("These are the {} longest.", launches.size()));
        }
        for (const SelectedLaunch& launch : launches)
            describeLaunch(launch);

        const SelectedLaunch longest = std::ranges::max(launches, {}, &SelectedLaunch::duration);
        const BlockStatistics statistics = computeLimitingBlockStatistics(*longest.launch);
        checkBlockCount(longest);
        checkPipes(longest, statistics);
        checkBalance(longest, statistics);
        std::ranges::stable_sort(m_summary.advice, std::greater{}, &Advice::impact);
        m_summary.caveat =
            Tr::translate("An operator profile has no start times, so it shows no idle time or critical path.");
        return std::move(m_summary);
    }

private:
    std::vector<SelectedLaunch> selectLaunches() const {
        const Trace& trace = m_scope.trace();
        std::vector<SelectedLaunch> launches;
        for (std::size_t number = 0; const auto& launch : m_scope.document()->annexes.find<BoardProfile>()->launches) {
            ++number;
            const TaskId id = *trace.taskOf(launch.record);
            if (const Task& task = trace.task(id); m_scope.range().touches(task.range()))
                launches.push_back({&launch, number, id, task.duration()});
        }
        return launches;
    }

    void addSentence(const std::string& sentence) {
        m_summary.headline.append(m_summary.headline.empty() ? "" : " ").append(sentence);
    }

    void addFinding(const SelectedLaunch& selected, std::string title, std::string text, double fraction) {
        m_summary.advice.push_back({.title = std::move(title),
                                    .text = std::move(text),
                                    .impact = std::llround(fraction * static_cast<double>(selected.duration)),
                                    .task = selected.task});
    }

    void describeLaunch(const SelectedLaunch& selected) {
        const BoardProfile::Launch& launch = *selected.launch;
        const std::string duration = m_format.brief(selected.duration);
        const std::string blocks = Tr::translatePlural("{} block", launch.blockCount.value_or(0));
        if (!launch.microseconds)
            addSentence(Tr::translate("Launch {} ({}) has {} and takes at least {}.", selected.number,
                                      launch.operatorName, blocks, duration));
        else if (launch.blockCount)
            addSentence(Tr::translate("Launch {} ({}) has {} and takes {}.", selected.number, launch.operatorName,
                                      blocks, duration));
        else
            addSentence(Tr::translate("Launch {} ({}) takes {}.", selected.number, launch.operatorName, duration));
    }

    void checkBlockCount(const SelectedLaunch& selected) {
        const BoardProfile::Launch& launch = *selected.launch;
        if (!launch.blockCount || launch.coreType == CoreType::Unknown)
            return;
        const std::int64_t blockCount = *launch.blockCount;
        const std::int64_t coreCount = m_chip.getCoreCount(launch.coreType);
        const std::string cores = m_chip.areCoreCountsAssumed ? Tr::translate("an assumed {} cores", coreCount)
                                                              : Tr::translatePlural("{} core", coreCount);
        if (blockCount > coreCount)
            addSentence(Tr::translate("On {}, the blocks of launch {} run in {} waves.", cores, selected.number,
                                      (blockCount - 1) / coreCount + 1));
        else if (2 * blockCount <= coreCount)
            addFinding(
                selected, Tr::translate("Few blocks"),
                Tr::translate("Launch {} has {} for {}, so at least half of the cores are idle. Split the work into "
                              "more blocks.",
                              selected.number, Tr::translatePlural("{} block", blockCount), cores),
                1 - static_cast<double>(blockCount) / static_cast<double>(coreCount));
    }

    void checkPipes(const SelectedLaunch& selected, const BlockStatistics& statistics) {
        if (!statistics.busiestPipe)
            return;
        const std::string_view pipe = statistics.busiestPipe->title;
        const double fraction = statistics.busiestPipeFraction;
        const std::string_view blocks =
            statistics.slowest->isCube() ? Tr::translate("cube blocks") : Tr::translate("vector blocks");
        if (fraction >= minLimitingFraction)
            addFinding(
                selected, Tr::translate("Limited by the {} pipe", pipe),
                Tr::translate("In launch {}, the {} take longest, and their {} pipe is busy for {:.0f}% of their time.",
                              selected.number, blocks, pipe, 100 * fraction),
                fraction);
        else
            addFinding(
                selected, Tr::translate("Low pipe utilization"),
                Tr::translate("In launch {}, the {} take longest, and the busiest pipe that the files give for them, "
                              "{}, is busy for only {:.0f}% of their time. Run msprof op simulator to see what the "
                              "pipes wait for.",
                              selected.number, blocks, pipe, 100 * fraction),
                1 - fraction);
    }

    /// With more blocks than cores, a core that ends early takes the next block.
    void checkBalance(const SelectedLaunch& selected, const BlockStatistics& statistics) {
        if (statistics.count < 2 || statistics.totalMicroseconds <= 0 ||
            selected.launch->blockCount > m_chip.getCoreCount(selected.launch->coreType))
            return;
        const double ratio = statistics.slowest->microseconds() / statistics.meanMicroseconds();
        if (ratio - 1 >= minImbalanceFraction)
            addFinding(selected, Tr::translate("Load imbalance"),
                       Tr::translate("In launch {}, {} takes {:.0f}% longer than the mean of its kind.",
                                     selected.number, statistics.slowest->title(), 100 * (ratio - 1)),
                       1 - 1 / ratio);
    }

    const Scope& m_scope;
    const TimeFormat& m_format;
    ResolvedChip m_chip;
    Summary m_summary;
};

} // namespace

bool isOperatorProfile(const Document& document) {
    return document.annexes.find<BoardProfile>() != nullptr;
}

Summary summarizeOperatorProfile(const Scope& scope, const TimeFormat& format) {
    return ProfileSummarizer(scope, format).summarize();
}

} // namespace npuscope::analysis
