#include "core/collective/communication.h"

#include "core/base/text.h"
#include "core/base/translation.h"

#include <set>

namespace npuscope::hccl {
namespace {

constexpr double slowShare = 0.8;

/// Finds operations among the timeline's collectives. Ranks share names, so the length decides, and then the start.
class TaskFinder {
public:
    TaskFinder(const Trace& trace, LaneKind kind) : m_trace(trace) {
        for (const LaneId lane : trace.laneIds())
            if (trace.lane(lane).kind == kind)
                for (const Task& task : trace.content(lane).tasks)
                    m_tasks[trace.text(StringId{task.name})].emplace(trace.clock().toNanoseconds(task.duration()),
                                                                     trace.idOf(lane, task));
    }

    std::optional<TaskId> find(const MeasuredOperation& operation) const {
        constexpr std::int64_t toleranceNs = 1000;
        const auto named = m_tasks.find(operation.name);
        if (named == m_tasks.end() || !operation.elapsedNs)
            return std::nullopt;
        const std::ranges::subrange near(named->second.lower_bound(*operation.elapsedNs - toleranceNs),
                                         named->second.upper_bound(*operation.elapsedNs + toleranceNs));
        const auto best = std::ranges::min_element(near, {}, [&](const auto& entry) {
            const auto start = static_cast<double>(m_trace.clock().toNanoseconds(m_trace.task(entry.second).start));
            return std::pair(std::abs(entry.first - *operation.elapsedNs),
                             std::abs(start - static_cast<double>(operation.startNs.value_or(0))));
        });
        return best == near.end() ? std::nullopt : std::optional(best->second);
    }

private:
    const Trace& m_trace;
    std::map<std::string_view, std::multimap<std::int64_t, TaskId>> m_tasks;
};

class Summariser {
public:
    Summariser(const CommunicationFiles& files, const Trace& trace)
        : m_finder(trace, files.drawsOperations ? LaneKind::Other : LaneKind::Collective) {
        for (const auto& file : files.files)
            m_files.push_back({file.get()});
    }

    Communication run() && {
        numberRanks();
        addOperations();
        findLateRanks();
        addLinks();
        compareLinks();
        m_result.ranks.append_range(m_ranks | std::views::values);
        remarkOnRanks();
        return std::move(m_result);
    }

private:
    struct RankFile {
        const CommunicationFile* file;
        std::int64_t rank = 0;
    };
    struct Sum {
        bool isCounted = false;
        double bytes = 0;
        std::int64_t transitNs = 0;
        std::int64_t longestNs = -1;
        std::optional<TaskId> task;
    };

    /// A rank's number in the group of all ranks is the highest that it has in any.
    void numberRanks() {
        std::map<std::filesystem::path, std::int64_t> byFolder;
        for (const auto& [file, rank] : m_files)
            for (const MeasuredLink& link : file->links)
                byFolder[file->folder] = std::max<std::int64_t>(byFolder[file->folder], link.source);
        bool isAssumed = false;
        for (auto& [file, rank] : m_files) {
            rank = file->rank ? *file->rank : byFolder.try_emplace(file->folder, std::ssize(byFolder)).first->second;
            isAssumed = isAssumed || !file->rank;
            m_ranks[rank].number = rank;
        }
        if (isAssumed)
            m_assumptions.emplace_back(
                Tr::translate("Where a folder does not name its rank, the number is inferred from its matrix."));
    }

    void addOperations() {
        std::ranges::stable_sort(m_files, {}, &RankFile::rank);
        for (const auto& [file, number] : m_files) {
            Communication::Rank& rank = m_ranks[number];
            for (const MeasuredOperation& measured : file->operations) {
                m_result.operations.push_back({measured, number, {}, m_finder.find(measured)});
                m_taskOf[{number, measured.name}] = m_result.operations.back().task;
                ++rank.operations;
                rank.elapsedNs = addSaturated(rank.elapsedNs, measured.elapsedNs.value_or(0));
                rank.transitNs = addSaturated(rank.transitNs, measured.transitNs.value_or(0));
                rank.waitNs = addSaturated(rank.waitNs, measured.waitNs.value_or(0));
            }
        }
    }

    /// The ranks leave a collective together, so the one that spent least time in it came last. That needs no common
    /// clock.
    void findLateRanks() {
        using Key = std::tuple<std::string_view, std::string_view, std::string_view>;
        std::map<Key, std::vector<Communication::Operation*>> collectives;
        for (Communication::Operation& operation : m_result.operations)
            if (const MeasuredOperation& own = operation.measured; !own.isPointToPoint && own.elapsedNs)
                collectives[{own.step, own.group, own.name}].push_back(&operation);
        std::map<std::int64_t, std::int64_t> worst;
        for (const auto& members : collectives | std::views::values) {
            const auto [last, first] =
                std::ranges::minmax(members, {}, [](auto* own) { return own->measured.elapsedNs; });
            const std::int64_t late = *first->measured.elapsedNs - *last->measured.elapsedNs;
            if (late == 0)
                continue;
            last->lateNs = late;
            Communication::Rank& rank = m_ranks[last->rank];
            ++rank.timesLast;
            rank.lateNs = addSaturated(rank.lateNs, late);
            if (late > worst[last->rank]) {
                worst[last->rank] = late;
                rank.task = last->task;
            }
        }
    }

    /// A file's links all start at its own number in their group, which tells the rank of that member.
    void addLinks() {
        std::map<std::pair<std::string_view, std::uint32_t>, std::int64_t> members;
        std::set<std::string_view> renumberedGroups;
        for (const auto& [file, rank] : m_files)
            for (const MeasuredLink& link : file->links) {
                members[{link.group, link.source}] = rank;
                if (std::cmp_not_equal(link.source, rank))
                    renumberedGroups.insert(link.group);
            }
        std::map<std::tuple<std::int64_t, std::optional<std::int64_t>, std::string_view>, Sum> sums;
        bool isAssumed = false;
        for (const auto& [file, rank] : m_files) {
            std::set<std::pair<std::string_view, std::string_view>> totalled;
            for (const MeasuredLink& link : file->links)
                if (link.scope == MeasuredLink::Scope::Total)
                    totalled.emplace(link.step, link.group);
            for (const MeasuredLink& link : file->links) {
                std::optional<std::int64_t> target;
                if (const auto member = members.find({link.group, link.target}); member != members.end())
                    target = member->second;
                else if (!renumberedGroups.contains(link.group))
                    target = link.target;
                isAssumed = isAssumed || (target && !m_ranks.contains(*target));
                const bool isRepeat =
                    link.scope == MeasuredLink::Scope::Sample ||
                    (link.scope == MeasuredLink::Scope::Operation && totalled.contains({link.step, link.group}));
                addTo(sums[{rank, target, link.transport}], link, rank, isRepeat);
            }
        }
        for (const auto& [key, sum] : sums)
            if (const auto& [source, target, transport] = key; sum.isCounted)
                m_result.links.push_back(
                    {source, target, std::string(transport), sum.bytes, sum.transitNs, {}, sum.task});
        if (isAssumed)
            m_assumptions.emplace_back(
                Tr::translate("A peer whose files are not open is taken to have its number in the group as its rank."));
        if (std::ranges::any_of(m_result.links, [](const Communication::Link& link) { return !link.target; }))
            m_assumptions.emplace_back(
                Tr::translate("Links to members of sub-groups whose files are not open are listed, and not mapped."));
    }

    void addTo(Sum& sum, const MeasuredLink& link, std::int64_t rank, bool isRepeat) const {
        if (!isRepeat) {
            sum.isCounted = true;
            sum.bytes += link.bytes;
            sum.transitNs = addSaturated(sum.transitNs, link.transitNs);
        }
        if (const auto task = m_taskOf.find({rank, link.operation});
            task != m_taskOf.end() && link.transitNs > sum.longestNs) {
            sum.longestNs = link.transitNs;
            sum.task = task->second;
        }
    }

    void compareLinks() {
        std::map<std::string_view, std::vector<Communication::Link*>> byTransport;
        for (Communication::Link& link : m_result.links)
            if (link.target != link.source && link.bytes >= Communication::leastComparedBytes &&
                link.gigabytesPerSecond())
                byTransport[link.transport].push_back(&link);
        const Communication::Link* slowest = nullptr;
        for (auto& links : byTransport | std::views::values) {
            if (links.size() < 2)
                continue;
            std::ranges::sort(links, {}, &Communication::Link::gigabytesPerSecond);
            const double median = *links[links.size() / 2]->gigabytesPerSecond();
            for (Communication::Link* link : links)
                link->shareOfMedian = *link->gigabytesPerSecond() / median;
            if (!slowest || links.front()->shareOfMedian < slowest->shareOfMedian)
                slowest = links.front();
        }
        if (slowest)
            m_result.remarks.push_back(Tr::translate(
                "{}: rank {} to {}, {:.1f} GB/s, {:.0f}% of the median over {}.",
                slowest->isSlow() ? Tr::translate("Slow link") : Tr::translate("No link stands out. The slowest"),
                slowest->source,
                slowest->target ? Tr::translate("rank {}", *slowest->target) : Tr::translate("an unknown rank"),
                *slowest->gigabytesPerSecond(), 100 * *slowest->shareOfMedian, slowest->transport));
    }

    void remarkOnRanks() {
        const auto latest = std::ranges::max_element(m_result.ranks, {}, &Communication::Rank::lateNs);
        if (latest->lateNs > 0)
            m_result.remarks.push_back(Tr::translate(
                "Slowest rank: {}, which came last to {} and kept the others waiting {:.3f} ms.", latest->number,
                Tr::translatePlural("{} collective", latest->timesLast), static_cast<double>(latest->lateNs) / 1e6));
        else if (m_result.ranks.size() < 2)
            m_result.remarks.emplace_back(Tr::translate("Open the other ranks too, to find the slow one."));
        m_result.remarks.append_range(m_assumptions);
    }

    TaskFinder m_finder;
    std::vector<RankFile> m_files;
    std::map<std::int64_t, Communication::Rank> m_ranks;
    std::map<std::pair<std::int64_t, std::string_view>, std::optional<TaskId>> m_taskOf;
    std::vector<std::string> m_assumptions;
    Communication m_result;
};

} // namespace

std::optional<double> Communication::Link::gigabytesPerSecond() const {
    return transitNs > 0 ? std::optional(bytes / static_cast<double>(transitNs)) : std::nullopt;
}

bool Communication::Link::isSlow() const {
    return shareOfMedian && *shareOfMedian < slowShare;
}

Result<Communication> Communication::of(const Document& document) {
    const auto files = document.annexes.find<CommunicationFiles>();
    if (!files)
        return fail(Tr::translate(
            "this needs the communication.json and communication_matrix.json of a capture; open the folder "
            "that holds all ranks"));
    return Summariser(*files, *document.trace).run();
}

} // namespace npuscope::hccl
