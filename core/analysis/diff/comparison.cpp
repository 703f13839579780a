#include "core/analysis/diff/comparison.h"

#include "core/analysis/run/steps.h"
#include "core/analysis/run/table_builder.h"
#include "core/base/parallel.h"
#include "core/base/shown_name.h"
#include "core/base/translation.h"
#include "core/kernel/board_profile.h"
#include "core/model/limitations.h"

#include <cmath>
#include <format>
#include <set>

namespace npuscope::analysis {
namespace {

std::string_view nameOf(Match match) {
    constexpr std::array names{Tr::markForTranslation("by hand"),        Tr::markForTranslation("hash"),
                               Tr::markForTranslation("name"),           Tr::markForTranslation("type"),
                               Tr::markForTranslation("type and shape"), Tr::markForTranslation("guess"),
                               Tr::markForTranslation("only in A"),      Tr::markForTranslation("only in B")};
    return Tr::translate(names[std::to_underlying(match)]);
}

/// Takes kernels from both sides as it pairs them.
class Matcher {
public:
    explicit Matcher(Comparison& comparison) : m_comparison(comparison) {
        parallelFor(m_left.size(), [&](std::size_t side) {
            const ComparedRun& run = side == 0 ? *comparison.before : *comparison.after;
            m_left[side].assign_range(run.kernels.groupBy(comparison.grouping));
        });
        comparison.pairs.reserve(std::max(m_left[0].size(), m_left[1].size()));
    }

    Result<> pairByHand(const HandPair& titles) {
        std::array<std::optional<KernelGroup>, 2> found;
        for (const std::size_t side : {0, 1}) {
            const std::string& title = side == 0 ? titles.first : titles.second;
            if (title.empty())
                continue;
            const auto group = std::ranges::find_if(m_left[side], [&](const std::optional<KernelGroup>& each) {
                return each && each->title(m_comparison.grouping) == title;
            });
            if (group == m_left[side].end())
                return fail(Tr::translate("run {} has no unpaired kernel \"{}\"", side == 0 ? 'A' : 'B', title));
            found[side] = std::exchange(*group, {});
        }
        if (!found[0] && !found[1])
            return fail(Tr::translate("a pair must name a kernel"));
        add(found[0], found[1], Match::ByHand);
        return {};
    }

    /// Pairs the kernels whose key, if they have one, occurs once on each side.
    void pairBy(Match match, const std::function<std::string(const KernelGroup&)>& keyOf) {
        struct Holders {
            std::array<std::optional<KernelGroup>*, 2> last{};
            bool isRepeated = false;
        };
        StringPool keys;
        std::vector<Holders> byKey;
        for (const std::size_t side : {0, 1}) {
            for (std::optional<KernelGroup>& group : m_left[side]) {
                const StringId key = group ? keys.intern(keyOf(*group)) : StringId{};
                if (key == StringId{})
                    continue;
                byKey.resize(keys.size());
                Holders& holders = byKey[indexOf(key)];
                holders.isRepeated |= std::exchange(holders.last[side], &group) != nullptr;
            }
        }
        for (const auto& [last, isRepeated] : byKey)
            if (last[0] && last[1] && !isRepeated)
                add(std::exchange(*last[0], {}), std::exchange(*last[1], {}), match);
    }

    void addTheRest() {
        for (const std::optional<KernelGroup>& group : m_left[0])
            if (group)
                add(group, {}, Match::OnlyBefore);
        for (const std::optional<KernelGroup>& group : m_left[1])
            if (group)
                add({}, group, Match::OnlyAfter);
    }

private:
    void add(const std::optional<KernelGroup>& before, const std::optional<KernelGroup>& after, Match match) {
        if (!before || !after)
            match = before ? Match::OnlyBefore : Match::OnlyAfter;
        m_comparison.pairs.push_back({before, after, match,
                                      m_comparison.after->clock().toNanoseconds(after ? after->total : 0) -
                                          m_comparison.before->clock().toNanoseconds(before ? before->total : 0)});
    }

    Comparison& m_comparison;
    std::array<std::vector<std::optional<KernelGroup>>, 2> m_left;
};

/// Pairs are large, so each is copied only once.
std::vector<KernelPair> byFallingChange(std::span<const KernelPair> pairs) {
    std::vector<std::pair<std::int64_t, const KernelPair*>> order;
    order.reserve(pairs.size());
    for (const KernelPair& pair : pairs)
        order.emplace_back(-std::abs(pair.changeNs), &pair);
    std::ranges::sort(order);
    return {std::from_range, order | std::views::transform([](const auto& entry) { return *entry.second; })};
}

/// "from 2 ms to 1.5 ms (-25.0%)"
std::string describeChange(std::int64_t beforeNs, std::int64_t afterNs) {
    const TimeFormat format;
    const auto change = shareOf(afterNs - beforeNs, beforeNs);
    return Tr::translate("from {} to {}{}", format.brief(beforeNs), format.brief(afterNs),
                         change ? std::format(" ({:+.1f}%)", 100 * *change) : "");
}

std::vector<std::int64_t> listRanks(const ComparedRun& run) {
    std::set<std::int64_t> ranks;
    for (const Part& part : run.scope.document()->parts)
        if (part.rank)
            ranks.insert(*part.rank);
    return {std::from_range, ranks};
}

Ticks measureLongestDomainSpan(const Scope& scope) {
    const std::vector<Part>& parts = scope.document()->parts;
    const auto hasAssumedOffset = [](const Part& part) { return part.rank && part.clockDomain != 0; };
    if (std::ranges::none_of(parts, hasAssumedOffset))
        return scope.span().length();
    std::map<std::uint32_t, TimeRange> spans;
    for (const LaneId lane : scope.lanes())
        scope.forEachTask(lane,
                          [&, domain = parts[scope.partOf(lane)].clockDomain](TaskId, const Task&, TimeRange range) {
                              TimeRange& span = spans.try_emplace(domain, range).first->second;
                              span = span.unitedWith(range);
                          });
    return std::ranges::max(spans | std::views::values, {}, &TimeRange::length).length();
}

/// The span of an operator profile is the sum of its launches. 0 for any other run.
std::size_t countLaunches(const ComparedRun& run) {
    const auto profile = run.scope.document()->annexes.find<BoardProfile>();
    return profile ? profile->launches.size() : 0;
}

bool hasHostLanes(const ComparedRun& run) {
    return std::ranges::any_of(run.scope.lanes(),
                               [&](LaneId lane) { return run.scope.kindOf(lane) == LaneKind::Host; });
}

bool hasDeviceLanes(const ComparedRun& run) {
    return std::ranges::any_of(run.scope.lanes(), [&](LaneId lane) { return isOnDevice(run.scope.kindOf(lane)); });
}

} // namespace

Result<ComparedRunPtr> ComparedRun::of(Scope scope, const JobContext& job) {
    const std::string file = scope.document()->paths.front().string();
    if (scope.trace().clock().kind == TimeKind::Order)
        return fail(Tr::translate("it has an order but no times, so it cannot be compared"), file);
    if (scope.isEmpty())
        return fail(Tr::translate("there are no tasks in {}", scope.title()), file);
    KernelIndex kernels(scope, job);
    std::optional<TimeRange> work;
    for (const LaneId lane : scope.lanes())
        scope.forEachTask(lane, [&, kind = scope.kindOf(lane)](TaskId, const Task& task, TimeRange range) {
            if (scope.isKernel(kind, task) || Scope::isCollective(kind, task))
                work = work.value_or(range).unitedWith(range);
        });
    const TimeRange span = scope.span();
    const Ticks spanLength = measureLongestDomainSpan(scope);
    return std::make_shared<const ComparedRun>(std::move(scope), std::move(kernels), work.value_or(span), spanLength);
}

std::optional<double> Comparison::spanChange() const {
    if (!before->hasSpan() || !after->hasSpan())
        return std::nullopt;
    return shareOf(after->spanNs() - before->spanNs(), before->spanNs());
}

bool Comparison::isSlowerByMoreThan(double percent) const {
    // In whole nanoseconds, so that a run that is slower by exactly the limit passes.
    return after->spanNs() - before->spanNs() >
           std::llround(std::min(static_cast<double>(before->spanNs()) * percent / 100, 9e18));
}

std::string Comparison::describe() const {
    std::array<std::int64_t, 2> totals{};
    for (const KernelPair& pair : pairs) {
        totals[0] = addSaturated(totals[0], pair.before ? before->clock().toNanoseconds(pair.before->total) : 0);
        totals[1] = addSaturated(totals[1], pair.after ? after->clock().toNanoseconds(pair.after->total) : 0);
    }
    const bool hasSpans = before->hasSpan() && after->hasSpan();
    std::string text = hasSpans
                           ? Tr::translate("The span goes {}.", describeChange(before->spanNs(), after->spanNs()))
                           : Tr::translate("The start times are unusable, so only the kernels' totals are compared.");
    if (hasSpans && (before->work != before->scope.span() || after->work != after->scope.span()))
        text += Tr::translate(" From the first kernel to the last, it goes {}.",
                              describeChange(before->clock().toNanoseconds(before->work.length()),
                                             after->clock().toNanoseconds(after->work.length())));
    text += Tr::translate(" The kernels' time goes {}.", describeChange(totals[0], totals[1]));
    const auto countOf = [this](Match match) { return std::ranges::count(pairs, match, &KernelPair::match); };
    if (countOf(Match::OnlyBefore) + countOf(Match::OnlyAfter) > 0)
        text += Tr::translate(" Unmatched kernels: {} in A and {} in B.", countOf(Match::OnlyBefore),
                              countOf(Match::OnlyAfter));
    if (countOf(Match::Guess) > 0)
        text += Tr::translate(" One kernel was left on each side, so pairing those is a guess.");
    if (before->clock().kind != after->clock().kind)
        text += Tr::translate(" A is {} and B is {}.", shownName(before->clock().kind), shownName(after->clock().kind));
    return text;
}

std::vector<std::string> Comparison::describeLimitations() const {
    std::vector<std::string> sentences;
    for (const auto& [name, run] : {std::pair('A', before), {'B', after}})
        for (const std::string& sentence : npuscope::describeLimitations(*run->scope.document()))
            sentences.push_back(Tr::translate("Run {}: {}", name, sentence));
    return sentences;
}

std::vector<std::string> Comparison::findMismatches() const {
    std::vector<std::string> sentences;
    if (before->clock().kind != after->clock().kind)
        sentences.push_back(Tr::translate("The time of A is {}, and that of B is {}.", shownName(before->clock().kind),
                                          shownName(after->clock().kind)));
    const std::array partCounts{before->scope.document()->parts.size(), after->scope.document()->parts.size()};
    const std::array ranks{listRanks(*before), listRanks(*after)};
    if (partCounts[0] > 1 || partCounts[1] > 1) {
        if (!ranks[0].empty() && !ranks[1].empty() && ranks[0] != ranks[1])
            sentences.push_back(Tr::translate("The runs have different ranks: {} in A, and {} in B.",
                                              formatRankRanges(ranks[0]), formatRankRanges(ranks[1])));
        else if (partCounts[0] != partCounts[1])
            sentences.push_back(Tr::translate("The runs have different numbers of timelines: {} in A, and {} in B.",
                                              partCounts[0], partCounts[1]));
    }
    if (const std::array launchCounts{countLaunches(*before), countLaunches(*after)};
        launchCounts[0] != launchCounts[1])
        sentences.push_back(
            Tr::translate("The runs have different numbers of operator profile launches: {} in A, and {} in B.",
                          launchCounts[0], launchCounts[1]));
    if (hasDeviceLanes(*before) != hasDeviceLanes(*after))
        sentences.push_back(Tr::translate("Only {} has device tasks.", hasDeviceLanes(*before) ? 'A' : 'B'));
    else if (hasHostLanes(*before) != hasHostLanes(*after))
        sentences.push_back(Tr::translate("Only the span of {} includes host tasks; select the device's lanes in both.",
                                          hasHostLanes(*before) ? 'A' : 'B'));
    if (before->scope.coversRun() && after->scope.coversRun()) {
        const std::array stepCounts{findSteps(before->scope.document()).size(),
                                    findSteps(after->scope.document()).size()};
        if (stepCounts[0] > 0 && stepCounts[1] > 0 && stepCounts[0] != stepCounts[1])
            sentences.push_back(
                Tr::translate("The runs have different numbers of steps: {} in A, and {} in B; compare one step.",
                              stepCounts[0], stepCounts[1]));
    }
    return sentences;
}

Result<std::shared_ptr<const Comparison>> compareRuns(const ComparedRunPtr& before, const ComparedRunPtr& after,
                                                      KernelGrouping grouping, std::span<const HandPair> byHand) {
    Comparison comparison{before, after, grouping};
    Matcher matcher(comparison);
    for (const HandPair& pair : byHand)
        RETURN_IF_FAILED(matcher.pairByHand(pair));
    const auto titleOf = [grouping](const KernelGroup& group) { return " " + group.title(grouping); };
    if (grouping == KernelGrouping::Name) {
        // Generated names are numbered anew by each compilation, so the same body counts for more than the same name.
        matcher.pairBy(Match::Hash, [](const KernelGroup& group) { return std::string(group.hash); });
        matcher.pairBy(Match::Name, titleOf);
        matcher.pairBy(Match::TypeAndShape, [](const KernelGroup& group) {
            return group.type.empty() || group.shape.empty() ? "" : group.title(KernelGrouping::Shape);
        });
    } else {
        matcher.pairBy(grouping == KernelGrouping::Shape ? Match::TypeAndShape : Match::Type, titleOf);
    }
    matcher.pairBy(Match::Guess, [](const KernelGroup&) { return "any"; });
    matcher.addTheRest();
    comparison.pairs = byFallingChange(comparison.pairs);
    return std::make_shared<const Comparison>(std::move(comparison));
}

Table comparisonTable(const std::shared_ptr<const Comparison>& comparison) {
    using Side = std::optional<KernelGroup> KernelPair::*;
    constexpr Side a = &KernelPair::before;
    constexpr Side b = &KernelPair::after;
    const auto titleOn = [grouping = comparison->grouping](Side side) {
        return [=](const KernelPair& pair) { return pair.*side ? (pair.*side)->title(grouping) : ""; };
    };
    const auto countOn = [](Side side) {
        return [side](const KernelPair& pair) {
            return (pair.*side).transform([](const KernelGroup& own) { return own.count; });
        };
    };
    const auto lengthOn = [&](Side side, Ticks KernelGroup::* length) {
        return [side, length,
                clock = (side == a ? comparison->before : comparison->after)->clock()](const KernelPair& pair) {
            return (pair.*side).transform([&](const KernelGroup& own) { return clock.toNanoseconds(own.*length); });
        };
    };
    const auto totalOfA = lengthOn(a, &KernelGroup::total);
    return TableBuilder(comparison, comparison->pairs, Clock{})
        .text("name_a", Tr::translate("Kernel in A"), titleOn(a))
        .text("name_b", Tr::translate("Kernel in B"), titleOn(b))
        .text("match", Tr::translate("Match"), [](const KernelPair& pair) { return nameOf(pair.match); })
        .length("change_ns", Tr::translate("Change"), &KernelPair::changeNs)
        .share("change_share", Tr::translate("Of A"),
               [=](const KernelPair& pair) {
                   return pair.after ? shareOf(pair.changeNs, totalOfA(pair).value_or(0)) : std::nullopt;
               })
        .length("total_a_ns", Tr::translate("Total A"), totalOfA)
        .length("total_b_ns", Tr::translate("Total B"), lengthOn(b, &KernelGroup::total))
        .count("count_a", Tr::translate("Count A"), countOn(a))
        .count("count_b", Tr::translate("Count B"), countOn(b))
        .length("p50_a_ns", "p50 A", lengthOn(a, &KernelGroup::p50))
        .length("p50_b_ns", "p50 B", lengthOn(b, &KernelGroup::p50))
        .length("p95_a_ns", "p95 A", lengthOn(a, &KernelGroup::p95))
        .length("p95_b_ns", "p95 B", lengthOn(b, &KernelGroup::p95))
        .finish();
}

} // namespace npuscope::analysis
