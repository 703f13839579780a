#include "core/analysis/statistics/kernels.h"

#include "core/base/buckets.h"
#include "core/base/translation.h"
#include "core/cost_model/chip_model.h"
#include "core/cost_model/device_chip.h"
#include "core/cost_model/lower_bound.h"
#include "core/model/trace_metadata.h"

#include <tsl/robin_map.h>

#include <cmath>
#include <format>

namespace npuscope::analysis {
namespace {

/// One text attribute of every task, under whichever of its keys the file has.
class TextColumn {
public:
    TextColumn(const Scope& scope, std::span<const std::string> keys) : m_trace(scope.trace()) {
        for (const std::string_view key : keys)
            scope.forEachValue(key, [&](TaskId task, const Value& value) {
                const auto* text = std::get_if<std::string_view>(&value);
                if (!text || *text == "N/A")
                    return;
                if (m_texts.empty())
                    m_texts = PodVector<StringId>(m_trace.taskCount(), StringId{});
                m_texts[indexOf(task)] = *m_trace.strings().find(*text);
            });
    }

    StringId operator[](TaskId task) const { return m_texts.empty() ? StringId{} : m_texts[indexOf(task)]; }

private:
    const Trace& m_trace;
    PodVector<StringId> m_texts;
};

constexpr std::uint32_t noSignature = UINT32_MAX;
/// The fewest cube cores of any 910B, which stand in where a capture does not tell its chip.
constexpr std::int64_t minAssumedCoreCount = 20;

/// By task: an index into `KernelTable::signatures`. Empty if the table is.
PodVector<std::uint32_t> indexSignatures(const Trace& trace) {
    const KernelTable& table = trace.metadata().kernels;
    PodVector<std::uint32_t> signatures(table.rows.empty() ? 0 : trace.taskCount(), noSignature);
    for (const auto [record, signature] : table.rows)
        if (const auto task = trace.taskOf(record))
            signatures[indexOf(*task)] = signature;
    return signatures;
}

tsl::robin_map<TaskId, StringId> indexCollectiveNames(const Trace& trace) {
    tsl::robin_map<TaskId, StringId> names;
    for (const auto [record, name] : trace.metadata().collectives.participants)
        if (const auto task = trace.taskOf(record))
            names[*task] = name;
    return names;
}

/// Whether it leaves more than half of its cores idle.
bool hasFewBlocks(const KernelSignature& signature, const ResolvedChip& chip) {
    const std::int64_t coreCount = chip.areCoreCountsAssumed ? std::min(minAssumedCoreCount, chip.cubeCoreCount)
                                                             : chip.getCoreCount(signature.coreType);
    return signature.blockCount && signature.coreType != CoreType::AiCpu &&
           2 * std::int64_t{*signature.blockCount} < coreCount;
}

struct ClassKey {
    StringId name;
    std::uint32_t signature;
    /// These two are of tasks on cores, which have no signature.
    StringId shape;
    StringId hash;
    bool isCollective;

    bool operator==(const ClassKey&) const = default;
};

struct ClassKeyHash {
    std::size_t operator()(const ClassKey& key) const {
        std::uint64_t hash = key.signature;
        for (const StringId id : {key.name, key.shape, key.hash})
            hash = (hash + indexOf(id)) * 0x9e3779b97f4a7c15;
        return hash >> 32;
    }
};

using GroupKey = std::tuple<bool, std::string_view, std::string_view>;

struct GroupKeyHash {
    std::size_t operator()(const GroupKey& key) const { return hashText(std::get<1>(key), hashText(std::get<2>(key))); }
};

GroupKey keyOf(const KernelGroup& group, KernelGrouping grouping) {
    return std::tuple(group.isCollective, grouping == KernelGrouping::Name ? group.name : group.type,
                      grouping == KernelGrouping::Shape ? group.shape : std::string_view());
}

/// The kernels of a class share one bound. It cannot hold where they took less.
std::optional<Ticks> boundOf(const KernelGroup& kernels, const OperatorBounds& bounds, const Clock& clock) {
    const auto bound = bounds.of(kernels.longest);
    if (!bound || kernels.isCollective)
        return std::nullopt;
    const double ticks =
        bound->microseconds() * 1e-6 * static_cast<double>(clock.hertz) * static_cast<double>(kernels.count);
    return ticks <= static_cast<double>(kernels.total) ? std::optional<Ticks>(std::llround(ticks)) : std::nullopt;
}

Ticks atPercentile(std::span<Ticks> lengths, std::size_t percent) {
    const auto nth = lengths.begin() + static_cast<std::ptrdiff_t>((percent * lengths.size() + 99) / 100 - 1);
    std::ranges::nth_element(lengths, nth);
    return *nth;
}

} // namespace

std::string_view nameOf(KernelFlag flag) {
    constexpr std::array names{Tr::markForTranslation("AI CPU"), Tr::markForTranslation("cast"),
                               Tr::markForTranslation("layout change"), Tr::markForTranslation("few blocks"),
                               Tr::markForTranslation("fused communication")};
    return Tr::translate(names[std::to_underlying(flag)]);
}

std::string KernelGroup::title(KernelGrouping grouping) const {
    if (grouping == KernelGrouping::Shape && !shape.empty())
        return std::format("{} {}", type, shape);
    return std::string(grouping == KernelGrouping::Name ? name : type);
}

KernelIndex::KernelIndex(const Scope& scope, const JobContext& job)
    : m_classOfTask(scope.trace().taskCount(), noClass) {
    classify(scope);
    collectLengths(scope);
    addPipes(scope, job);
    if (!OperatorBounds::hasShapes(scope.trace()))
        return;
    const OperatorBounds bounds(*scope.document());
    for (Class& each : m_classes) {
        each.sums.bound = boundOf(each.sums, bounds, scope.trace().clock());
        if (each.sums.bound && m_boundChipDescription.empty())
            m_boundChipDescription = describeBoundChip(*bounds.of(each.sums.longest));
    }
}

bool KernelIndex::knows(KernelGrouping grouping) const {
    return grouping == KernelGrouping::Name || std::ranges::any_of(m_classes, [grouping](const Class& each) {
               return grouping == KernelGrouping::Type ? each.sums.type != each.sums.name : !each.sums.shape.empty();
           });
}

std::vector<KernelGroup> KernelIndex::groupBy(KernelGrouping grouping) const {
    tsl::robin_map<GroupKey, std::uint32_t, GroupKeyHash> numbers;
    PodVector<std::uint32_t> groupOfClass;
    for (const Class& each : m_classes)
        groupOfClass.push_back(numbers.try_emplace(keyOf(each.sums, grouping), numbers.size()).first->second);
    const auto members = groupIntoBuckets(numbersBelow(m_classes.size()), numbers.size(),
                                          [&](std::uint32_t each) { return groupOfClass[each]; });
    const auto classesOf = [&](std::uint32_t group) {
        return members[group] | std::views::transform([this](std::uint32_t each) { return &m_classes[each]; });
    };

    // Groups are large, so their order is found before they are made.
    std::vector<std::pair<Ticks, std::uint32_t>> order;
    for (const std::uint32_t group : numbersBelow(members.size()))
        order.emplace_back(
            -std::ranges::fold_left(classesOf(group), Ticks{0},
                                    [](Ticks sum, const Class* each) { return addSaturated(sum, each->sums.total); }),
            group);
    std::ranges::sort(order);
    PodVector<std::uint32_t> places(order.size());
    std::vector<std::pair<GroupKey, std::uint32_t>> tied;
    std::uint32_t place = 0;
    for (const auto equals :
         order | std::views::chunk_by([](auto one, auto next) { return one.first == next.first; })) {
        tied.clear();
        for (const std::uint32_t group : equals | std::views::values)
            tied.emplace_back(keyOf(classesOf(group).front()->sums, grouping), group);
        std::ranges::sort(tied);
        for (const std::uint32_t group : tied | std::views::values)
            places[group] = place++;
    }

    std::vector<KernelGroup> groups(order.size());
    std::vector<const Class*> classes;
    PodVector<Ticks> lengths;
    for (const std::uint32_t group : numbersBelow(members.size())) {
        classes.assign_range(classesOf(group));
        groups[places[group]] = sumUp(classes, lengths);
    }
    return groups;
}

std::vector<TaskId> KernelIndex::tasksOf(const KernelGroup& group, KernelGrouping grouping) const {
    return tasksWhere([&](const Class& each) { return keyOf(each.sums, grouping) == keyOf(group, grouping); });
}

std::vector<TaskId> KernelIndex::tasksWith(KernelFlag flag) const {
    return tasksWhere([flag](const Class& each) { return each.flags[std::to_underlying(flag)]; });
}

void KernelIndex::classify(const Scope& scope) {
    const Trace& trace = scope.trace();
    const TextColumn shapes(scope, {&trace.conventions().shapeKey, 1});
    const TextColumn hashes(scope, trace.conventions().kernelHashKeys);
    const PodVector<std::uint32_t> signatures = indexSignatures(trace);
    const tsl::robin_map<TaskId, StringId> collectiveNames = indexCollectiveNames(trace);
    std::map<std::optional<DeviceId>, ResolvedChip> chips;

    const auto addClass = [&](const ClassKey& key, std::optional<DeviceId> device) {
        const std::string_view name = trace.text(key.name);
        Class added{{name, name, trace.text(key.shape), trace.text(key.hash), key.isCollective}};
        if (key.signature != noSignature) {
            const KernelSignature& signature = trace.metadata().kernels.signatures[key.signature];
            const OperatorClass operatorClass = signature.operatorClass;
            if (!chips.contains(device))
                chips[device] = resolveChip(*scope.document(), device);
            if (!key.isCollective || operatorClass == OperatorClass::FusedCommunication)
                added.sums.type = trace.text(signature.operatorType);
            if (signature.inputShapes != StringId{})
                added.sums.shape = trace.text(signature.inputShapes);
            added.sums.isScheduler = operatorClass == OperatorClass::Scheduler;
            const bool isPlainKernel = !key.isCollective && !added.sums.isScheduler;
            added.flags = {isPlainKernel && signature.coreType == CoreType::AiCpu, operatorClass == OperatorClass::Cast,
                           operatorClass == OperatorClass::LayoutChange,
                           isPlainKernel && hasFewBlocks(signature, chips[device]),
                           operatorClass == OperatorClass::FusedCommunication};
        }
        m_classes.push_back(std::move(added));
    };
    tsl::robin_map<ClassKey, std::uint32_t, ClassKeyHash> known;
    for (const LaneId lane : scope.lanes())
        scope.forEachTask(lane, [&, kind = scope.kindOf(lane)](TaskId id, const Task& task, TimeRange range) {
            const bool isCollective = Scope::isCollective(kind, task);
            if (!isCollective && !scope.isKernel(kind, task))
                return;
            const auto baseName = isCollective ? collectiveNames.find(id) : collectiveNames.end();
            const ClassKey key{baseName == collectiveNames.end() ? StringId{task.name} : baseName->second,
                               signatures.empty() ? noSignature : signatures[indexOf(id)], shapes[id], hashes[id],
                               isCollective};
            const auto [entry, isNew] = known.try_emplace(key, m_classes.size());
            if (isNew)
                addClass(key, trace.lane(lane).device);
            Class& own = m_classes[m_classOfTask[indexOf(id)] = entry->second];
            ++own.sums.count;
            own.sums.total = addSaturated(own.sums.total, range.length());
            if (range.length() > own.longestLength) {
                own.longestLength = range.length();
                own.sums.longest = id;
            }
        });
}

void KernelIndex::collectLengths(const Scope& scope) {
    std::size_t count = 0;
    for (Class& each : m_classes)
        each.end = std::exchange(count, count + each.sums.count);
    m_lengths.resize(count);
    for (const LaneId lane : scope.lanes())
        scope.forEachTask(lane, [&](TaskId id, const Task&, TimeRange range) {
            if (const std::uint32_t own = m_classOfTask[indexOf(id)]; own != noClass)
                m_lengths[m_classes[own].end++] = range.length();
        });
}

void KernelIndex::addPipes(const Scope& scope, const JobContext& job) {
    const Trace& trace = scope.trace();
    for (const PipeMetric& pipe : trace.metadata().kernels.pipes) {
        if (job.isCancelled())
            return;
        m_pipes.push_back(pipe.name);
        scope.forEachValue(pipe.ratioKey, [&](TaskId task, const Value& value) {
            // A fraction above 1 comes from a counter that overflowed.
            const auto ratio = toReal(value);
            if (m_classOfTask[indexOf(task)] == noClass || !(ratio >= 0 && ratio <= 1))
                return;
            auto& times = m_classes[m_classOfTask[indexOf(task)]].pipeTimes;
            times.resize(m_pipes.size());
            const auto duration = static_cast<double>(trace.task(task).range().clippedTo(scope.range()).length());
            times.back().busy += *ratio * duration;
            times.back().measured += duration;
        });
    }
}

KernelGroup KernelIndex::sumUp(std::span<const Class* const> classes, PodVector<Ticks>& lengths) const {
    KernelGroup group = std::ranges::max(classes, {}, &Class::longestLength)->sums;
    group.count = 0;
    group.total = 0;
    group.bound = 0;
    lengths.clear();
    std::vector<PipeTime> pipeTimes(m_pipes.size());
    for (const Class* each : classes) {
        const KernelGroup& sums = each->sums;
        for (const auto text : {&KernelGroup::name, &KernelGroup::type, &KernelGroup::shape, &KernelGroup::hash})
            if (group.*text != sums.*text)
                group.*text = {};
        group.isScheduler &= sums.isScheduler;
        group.count += sums.count;
        group.total = addSaturated(group.total, sums.total);
        group.bound = group.bound && sums.bound ? std::optional(addSaturated(*group.bound, *sums.bound)) : std::nullopt;
        for (std::size_t flag = 0; flag < each->flags.size(); ++flag)
            group.flagged[flag] = addSaturated(group.flagged[flag], each->flags[flag] ? sums.total : 0);
        for (auto [sum, time] : std::views::zip(pipeTimes, each->pipeTimes))
            sum = {sum.busy + time.busy, sum.measured + time.measured};
        lengths.append(std::span(m_lengths).subspan(each->end - sums.count, sums.count));
    }
    group.p50 = atPercentile(lengths, 50);
    group.p95 = atPercentile(lengths, 95);
    if (const auto busiest = std::ranges::max_element(pipeTimes, {}, &PipeTime::busy);
        busiest != pipeTimes.end() && busiest->busy > 0) {
        group.busiestPipe = m_pipes[busiest - pipeTimes.begin()];
        group.pipeShare = busiest->busy / busiest->measured;
    }
    return group;
}

std::vector<TaskId> KernelIndex::tasksWhere(const std::function<bool(const Class&)>& isWanted) const {
    std::vector<bool> wanted;
    wanted.reserve(m_classes.size());
    for (const Class& each : m_classes)
        wanted.push_back(isWanted(each));
    std::vector<TaskId> tasks;
    for (std::size_t task = 0; task < m_classOfTask.size(); ++task)
        if (m_classOfTask[task] != noClass && wanted[m_classOfTask[task]])
            tasks.push_back(idAt<TaskId>(task));
    return tasks;
}

} // namespace npuscope::analysis
