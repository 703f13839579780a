#include "core/importers/sync/alignment.h"

#include "core/base/text.h"
#include "core/base/translation.h"

#include <map>
#include <numeric>
#include <queue>

namespace npuscope {
namespace {

/// Notifies bound an offset from both sides. Where the bounds lie further apart, no wait ever blocked in one direction.
constexpr std::int64_t widestTightBoundsNs = 200'000;
/// Wall clocks are taken to disagree only if the parts lie this many times their length apart, and a minute.
constexpr Ticks unrelatedDistance = 100;
/// A later time in nanoseconds counts from the epoch.
constexpr std::int64_t minEpochTimeNs = 100'000'000'000'000'000;

using PartPair = std::pair<std::uint32_t, std::uint32_t>;

/// An estimate of what to add to the second part's times to bring them to the first one's clock.
struct Link {
    /// Best first. Ranks that run the same ungrouped collectives may be in different pipeline stages.
    enum class Basis { Notifies, Collectives, Transfers, UngroupedCollectives, LooseNotifies };

    PartPair parts;
    Ticks shift;
    Basis basis;
    Ticks uncertainty;
    std::size_t samples;
};

void addNotifyLinks(std::span<const NotifyChannel> channels, const Clock& clock, std::vector<Link>& links) {
    struct Direction {
        Ticks shortestDelay = std::numeric_limits<Ticks>::max();
        std::size_t samples = 0;
    };
    std::map<PartPair, Direction> directions;
    for (const NotifyChannel& channel : channels) {
        if (!channel.isBalanced())
            continue;
        Direction& direction = directions[{channel.records.front().part, channel.waits.front().part}];
        for (const auto& [record, wait] : std::views::zip(channel.records, channel.waits))
            direction.shortestDelay = std::min(direction.shortestDelay, wait.task.end - record.task.start);
        direction.samples += channel.waits.size();
    }
    for (const auto& [parts, there] : directions) {
        const auto back = directions.find({parts.second, parts.first});
        if (parts.first >= parts.second || back == directions.end())
            continue;
        const Ticks shift = std::midpoint(back->second.shortestDelay, -there.shortestDelay);
        const Ticks uncertainty = std::abs(std::midpoint(back->second.shortestDelay, there.shortestDelay));
        const bool isTight = uncertainty <= clock.fromNanoseconds(widestTightBoundsNs) / 2;
        if (isTight || std::abs(shift) > uncertainty)
            links.push_back({parts, shift, isTight ? Link::Basis::Notifies : Link::Basis::LooseNotifies, uncertainty,
                             there.samples + back->second.samples});
    }
}

using EndDifferences = std::map<std::pair<PartPair, Link::Basis>, std::vector<Ticks>>;

/// Where one rank's capture starts or stops between other collectives than its peer's: the index in `longer` at which
/// `shorter` starts, if one index fits the intervals between the ends far better than any other.
std::optional<std::size_t> findSequenceOffset(std::span<const Ticks> longer, std::span<const Ticks> shorter) {
    constexpr std::size_t maxOffset = 64;
    constexpr std::size_t minSampleCount = 3;
    constexpr std::size_t maxSampleCount = 64;
    constexpr Ticks minSpreadRatio = 10;
    const std::size_t surplus = longer.size() - shorter.size();
    if (shorter.size() < minSampleCount || surplus > maxOffset)
        return std::nullopt;
    const auto sample = shorter.first(std::min(shorter.size(), maxSampleCount));
    std::vector<std::pair<Ticks, std::size_t>> spreads;
    for (std::size_t offset = 0; offset <= surplus; ++offset) {
        const auto [min, max] =
            std::ranges::minmax(std::views::zip_transform(std::minus(), longer.subspan(offset), sample));
        spreads.emplace_back(max - min, offset);
    }
    std::ranges::sort(spreads);
    return spreads[0].first < spreads[1].first / minSpreadRatio ? std::optional(spreads[0].second) : std::nullopt;
}

/// Compares each part with the first that has the same key, so the work is linear in the number of ranks.
void compareEnds(std::span<const CollectiveTask> family, Link::Basis basis, auto getKey, EndDifferences& differences) {
    std::map<StringId, std::map<std::uint32_t, std::vector<Ticks>>> ends;
    for (const CollectiveTask& task : family)
        ends[getKey(task)][task.part].push_back(task.range.end);
    for (auto& endsOfPart : ends | std::views::values) {
        // Among more than two ranks, it is unknown which of them a transfer joins.
        if (basis == Link::Basis::Transfers && endsOfPart.size() != 2)
            continue;
        for (auto& times : endsOfPart | std::views::values)
            std::ranges::sort(times);
        const auto& [firstPart, firstEnds] = *endsOfPart.begin();
        for (const auto& [part, times] : endsOfPart | std::views::drop(1)) {
            std::span<const Ticks> left = firstEnds;
            std::span<const Ticks> right = times;
            if (left.size() != right.size()) {
                auto& longer = left.size() > right.size() ? left : right;
                const auto offset = findSequenceOffset(longer, left.size() > right.size() ? right : left);
                if (!offset)
                    continue;
                longer = longer.subspan(*offset);
            }
            differences[{{firstPart, part}, basis}].append_range(std::views::zip_transform(std::minus(), left, right));
        }
    }
}

/// All ranks leave a synchronizing collective at about the same time, and so do both ends of a transfer.
void addCollectiveLinks(std::span<const CollectiveTask> collectives, std::vector<Link>& links) {
    EndDifferences differences;
    const auto isSameFamily = [](const CollectiveTask& left, const CollectiveTask& right) {
        return left.family == right.family;
    };
    for (const std::span<const CollectiveTask> family : collectives | std::views::chunk_by(isSameFamily)) {
        const CollectiveKind kind = family.front().kind;
        if (kind == CollectiveKind::Synchronizing)
            compareEnds(
                family, family.front().hasUnknownGroup ? Link::Basis::UngroupedCollectives : Link::Basis::Collectives,
                [](const CollectiveTask& task) { return task.name; }, differences);
        else if (kind == CollectiveKind::SendReceive ||
                 (isPointToPoint(kind) &&
                  !std::ranges::all_of(family, [kind](const auto& task) { return task.kind == kind; })))
            compareEnds(family, Link::Basis::Transfers, [](const CollectiveTask&) { return StringId{}; }, differences);
    }
    for (auto& [key, values] : differences) {
        std::ranges::sort(values);
        const std::size_t last = values.size() - 1;
        links.push_back({key.first, std::midpoint(values[last / 2], values[last - last / 2]), key.second,
                         values[last - last / 4] / 2 - values[last / 4] / 2, values.size()});
    }
}

std::string describe(const Link& link, const std::string& other, const Clock& clock) {
    if (link.basis != Link::Basis::Notifies && link.basis != Link::Basis::LooseNotifies)
        return Tr::translate("estimated from the ends of {} shared with {}",
                             Tr::translatePlural("{} collective", link.samples), other);
    return Tr::translate("estimated from {} to and from {}, within {} us",
                         Tr::translatePlural("{} notify", link.samples, "{} notifies"), other,
                         static_cast<double>(clock.toNanoseconds(link.uncertainty)) / 1000);
}

/// For a part that nothing joins to the parts before it. It stays where its times show that it shares a clock with the
/// first part: they overlap, or they are wall-clock times that lie close and are not ranks, which run together.
Alignment assumeAlignment(const PartLanes& part, const PartLanes& first, std::optional<TimeRange> firstRange,
                          TraceBuilder& builder) {
    if (const auto range = findWorkRange(part, builder); range && firstRange) {
        const Ticks gap = std::max(range->start - firstRange->end, firstRange->start - range->end);
        const bool areWallClocks =
            builder.clock.hertz == nanosecondsPerSecond && std::min(range->start, firstRange->start) >= minEpochTimeNs;
        const bool isFar =
            gap / 60 > builder.clock.hertz && gap / unrelatedDistance > std::max(range->length(), firstRange->length());
        const bool mayBeSuccessive = areWallClocks && (!part.rank || !first.rank || part.rank == first.rank);
        if (mayBeSuccessive ? isFar : gap > 0)
            return {firstRange->start - range->start,
                    Tr::translate("assumed to start with {}, since no notify or collective joins their clocks",
                                  first.name)};
    }
    return {0, Tr::translate("assumed as recorded; no notify or collective joins it to {}", first.name)};
}

} // namespace

std::optional<TimeRange> findWorkRange(const PartLanes& part, TraceBuilder& builder) {
    std::optional<TimeRange> range;
    for (const LaneId lane : part.lanes)
        for (const Task& task : builder.tasks(lane))
            if (task.kind == TaskKind::Work && task.start != 0)
                range = range.value_or(task.range()).unitedWith(task.range());
    return range;
}

std::vector<Alignment> alignParts(std::span<const PartLanes> parts, std::span<const NotifyChannel> channels,
                                  std::span<const CollectiveTask> collectives, TraceBuilder& builder) {
    if (parts.size() == 1)
        return {{0, Tr::translate("as recorded")}};
    std::vector<Link> links;
    addNotifyLinks(channels, builder.clock, links);
    addCollectiveLinks(collectives, links);
    std::vector<std::vector<Link>> linksFrom(parts.size());
    for (Link link : links) {
        linksFrom[link.parts.first].push_back(link);
        link.parts = {link.parts.second, link.parts.first};
        link.shift = -link.shift;
        linksFrom[link.parts.first].push_back(link);
    }

    // Grows a tree from each part that is not yet placed, always by the surest link.
    const auto isWorse = [](const Link& left, const Link& right) {
        return std::tie(left.basis, left.uncertainty, left.parts) >
               std::tie(right.basis, right.uncertainty, right.parts);
    };
    std::priority_queue<Link, std::vector<Link>, decltype(isWorse)> frontier;
    std::vector<Alignment> alignments(parts.size());
    const auto place = [&](std::size_t part, Alignment alignment) {
        alignments[part] = std::move(alignment);
        for (const Link& link : linksFrom[part])
            frontier.push(link);
    };
    const auto firstRange = findWorkRange(parts.front(), builder);
    for (std::size_t root = 0; root < parts.size(); ++root) {
        if (alignments[root].method.empty()) {
            Alignment alignment = root == 0 ? Alignment{0, Tr::translate("the reference")}
                                            : assumeAlignment(parts[root], parts.front(), firstRange, builder);
            alignment.domain = static_cast<std::uint32_t>(root);
            place(root, std::move(alignment));
        }
        while (!frontier.empty()) {
            const Link link = frontier.top();
            frontier.pop();
            if (const auto [from, to] = link.parts; alignments[to].method.empty())
                place(to, {addSaturated(alignments[from].shift, link.shift),
                           describe(link, parts[from].name, builder.clock), alignments[from].domain});
        }
    }
    return alignments;
}

} // namespace npuscope
