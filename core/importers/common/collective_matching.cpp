#include "core/importers/common/collectives.h"

#include <set>

namespace npuscope {
namespace {

/// The error that remains between aligned clocks.
constexpr std::int64_t clockErrorNs = 200'000;
/// Where nothing aligned two clocks, only ends that agree this well are evidence of one operation.
constexpr std::int64_t maxUnalignedEndDistanceNs = 50'000;
/// Bounds the search for a peer among the transfers that end next.
constexpr std::size_t maxPeerCandidates = 64;
/// Bounds the search for the group of a rank.
constexpr std::size_t maxGroupCount = 128;

class CollectiveMatcher {
public:
    CollectiveMatcher(std::span<const PartClock> clocks, const Clock& clock)
        : m_clocks(clocks),
          m_clockError(clock.fromNanoseconds(clockErrorNs)),
          m_maxUnalignedEndDistance(clock.fromNanoseconds(maxUnalignedEndDistanceNs)) {}

    void matchFamily(std::span<CollectiveTask> tasks) {
        const bool isTransfer = isPointToPoint(tasks.front().kind);
        if (matchInSequence(tasks, isTransfer))
            return;
        std::ranges::stable_sort(tasks, {}, [](const CollectiveTask& task) { return task.range.end; });
        isTransfer ? matchPairs(tasks) : matchByOverlap(tasks);
    }

    CollectiveTable table;

private:
    static bool isSameRank(const CollectiveTask& left, const CollectiveTask& right) {
        return left.part == right.part && left.device == right.device;
    }

    static bool areOppositeEnds(const CollectiveTask& left, const CollectiveTask& right) {
        return !isSameRank(left, right) && (left.kind != right.kind || left.kind == CollectiveKind::SendReceive);
    }

    /// Whether both ran at the same time, give or take `tolerance`.
    bool areConcurrent(const CollectiveTask& left, const CollectiveTask& right, Ticks tolerance) const {
        if (m_clocks[left.part].domain != m_clocks[right.part].domain)
            return m_clocks[left.part].shift == m_clocks[right.part].shift &&
                   std::abs(left.range.end - right.range.end) <= m_maxUnalignedEndDistance;
        return std::max(left.range.start, right.range.start) - tolerance < std::min(left.range.end, right.range.end);
    }

    void addParticipant(const CollectiveTask& task) { table.participants.push_back({task.record, task.baseName}); }
    void endInstance() { table.instanceEnds.push_back(static_cast<std::uint32_t>(table.participants.size())); }

    using RankTasks = std::span<const CollectiveTask>;

    /// Whether both ranks have equally many tasks, and their times bear out that the k-th of each is one instance.
    bool areInSequence(RankTasks left, RankTasks right, bool isTransfer) const {
        if (left.size() != right.size())
            return false;
        std::size_t mismatchCount = 0;
        for (const auto& [first, second] : std::views::zip(left, right)) {
            mismatchCount += areConcurrent(first, second, m_clockError) ? 0 : 1;
            if (10 * mismatchCount > left.size() || (isTransfer && !areOppositeEnds(first, second)))
                return false;
        }
        return true;
    }

    /// Splits the ranks into groups that are in sequence: a custom all-reduce kernel names no process group, and each
    /// pipeline stage runs its own. Fails if that leaves one of several ranks without a peer.
    bool matchInSequence(std::span<const CollectiveTask> tasks, bool isTransfer) {
        const auto ranks = tasks | std::views::chunk_by(isSameRank) | std::ranges::to<std::vector<RankTasks>>();
        if (isTransfer && ranks.size() > 2)
            return false;
        std::vector<std::vector<RankTasks>> groups;
        for (const RankTasks rank : ranks) {
            const auto group = std::ranges::find_if(
                groups, [&](const auto& each) { return areInSequence(each.front(), rank, isTransfer); });
            if (group != groups.end())
                group->push_back(rank);
            else if (groups.size() < maxGroupCount)
                groups.push_back({rank});
            else
                return false;
        }
        if (ranks.size() > 1 && std::ranges::any_of(groups, [](const auto& group) { return group.size() == 1; }))
            return false;
        for (const std::vector<RankTasks>& group : groups) {
            for (std::size_t index = 0; index < group.front().size(); ++index) {
                for (const RankTasks rank : group)
                    addParticipant(rank[index]);
                endInstance();
            }
        }
        return true;
    }

    /// For ranks that captured different steps, or that number their collectives differently.
    void matchByOverlap(std::span<const CollectiveTask> tasks) {
        std::set<std::pair<std::uint32_t, std::optional<DeviceId>>> ranks;
        const CollectiveTask* first = tasks.data();
        for (const CollectiveTask& task : tasks) {
            if (&task != first && (ranks.contains({task.part, task.device}) || !areConcurrent(*first, task, 0))) {
                endInstance();
                ranks.clear();
                first = &task;
            }
            ranks.emplace(task.part, task.device);
            addParticipant(task);
        }
        endInstance();
    }

    /// Both ends of a transfer finish together, so the closest ends pair first.
    void matchPairs(std::span<const CollectiveTask> tasks) {
        std::vector<std::tuple<Ticks, std::size_t, std::size_t>> candidates;
        for (std::size_t first = 0; first < tasks.size(); ++first)
            for (std::size_t second = first + 1; second < std::min(tasks.size(), first + maxPeerCandidates); ++second)
                if (areOppositeEnds(tasks[first], tasks[second]) && areConcurrent(tasks[first], tasks[second], 0))
                    candidates.emplace_back(tasks[second].range.end - tasks[first].range.end, first, second);
        std::ranges::sort(candidates);
        std::vector<bool> isPaired(tasks.size());
        for (const auto& [distance, first, second] : candidates) {
            if (isPaired[first] || isPaired[second] || distance > m_clockError)
                continue;
            isPaired[first] = isPaired[second] = true;
            addParticipant(tasks[first]);
            addParticipant(tasks[second]);
            endInstance();
        }
        for (std::size_t index = 0; index < tasks.size(); ++index) {
            if (!isPaired[index]) {
                addParticipant(tasks[index]);
                endInstance();
            }
        }
    }

    std::span<const PartClock> m_clocks;
    Ticks m_clockError;
    Ticks m_maxUnalignedEndDistance;
};

} // namespace

CollectiveTable matchCollectives(std::vector<CollectiveTask> tasks, std::span<const PartClock> clocks,
                                 const Clock& clock) {
    for (CollectiveTask& task : tasks)
        task.range = {task.range.start + clocks[task.part].shift, task.range.end + clocks[task.part].shift};
    CollectiveMatcher matcher(clocks, clock);
    const auto isSameFamily = [](const CollectiveTask& left, const CollectiveTask& right) {
        return left.family == right.family;
    };
    for (const std::span<CollectiveTask> family : std::span(tasks) | std::views::chunk_by(isSameFamily))
        matcher.matchFamily(family);
    return std::move(matcher.table);
}

} // namespace npuscope
