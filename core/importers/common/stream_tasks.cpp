#include "core/importers/common/stream_tasks.h"

#include "core/base/translation.h"
#include "core/importers/ascend/task_types.h"
#include "core/importers/common/kernel_table_builder.h"
#include "core/importers/common/record_column.h"

#include <tsl/robin_map.h>

namespace npuscope {
namespace {

/// What the name and the type of a task tell, where it has no operator record.
struct Evidence {
    TaskCategory category = TaskCategory::Unknown;
    /// It ran on a core, but is named after its type, since the profiler has no record of its operator.
    bool isAnonymousKernel = false;
};

bool isSpelledLikeType(std::string_view name) {
    return std::ranges::none_of(name, [](char c) { return c >= 'a' && c <= 'z'; }) &&
           name.find_first_of("_ ") != std::string_view::npos;
}

/// `formatHasTypes` is false for a writer that gives no task a type, and so lists operators only.
Evidence weighEvidence(std::string_view name, std::string_view type, bool formatHasTypes) {
    if (ascend::parseCoreType(name) != CoreType::Unknown)
        return {.isAnonymousKernel = true};
    const ascend::TaskType* byName = ascend::findTaskType(name);
    if (ascend::parseCoreType(type) != CoreType::Unknown && !(byName && isSpelledLikeType(name)))
        return {TaskCategory::Kernel};
    if (const ascend::TaskType* known = byName ? byName : ascend::findTaskType(type))
        return {known->category};
    // The profiler takes a task's name from its operator, and else from its type.
    const bool hasOperatorName = name != type && !isSpelledLikeType(name);
    if (name.starts_with("aclnn") || (hasOperatorName && (!type.empty() || !formatHasTypes)))
        return {TaskCategory::Kernel};
    return {};
}

class StreamClassifier {
public:
    StreamClassifier(TraceBuilder& builder, const BuilderMark& mark, std::span<const LaneId> lanes)
        : m_builder(builder), m_lanes(lanes), m_kernels(builder, mark), m_types(m_kernels.taskTypes()) {
        forEachTask(LaneKind::Stream,
                    [this](const Task& task) { m_formatHasTypes |= m_types.text(task.record) != StringId{}; });
    }

    void classify(Diagnostics& diagnostics) {
        forEachTask(LaneKind::Plane, [this](Task& task) {
            if (const TaskCategory category = findEvidence(task).category;
                task.category == TaskCategory::Unknown && category != TaskCategory::Kernel)
                task.category = category;
        });
        bool hasKernels = false;
        forEachTask(LaneKind::Stream, [&](Task& task) {
            if (task.category == TaskCategory::Unknown)
                task.category =
                    m_kernels.hasOperatorRecord(task.record) ? TaskCategory::Kernel : findEvidence(task).category;
            hasKernels |= task.category == TaskCategory::Kernel;
        });
        std::uint64_t anonymousCount = 0;
        std::uint64_t unknownCount = 0;
        forEachTask(LaneKind::Stream, [&](Task& task) {
            if (task.category == TaskCategory::Unknown && task.counts()) {
                const bool isAnonymous = findEvidence(task).isAnonymousKernel;
                // A capture with no operator record at all has no better evidence than the type.
                if (isAnonymous && !hasKernels)
                    task.category = TaskCategory::Kernel;
                else
                    ++(isAnonymous ? anonymousCount : unknownCount);
            }
            if (task.category == TaskCategory::Kernel || task.category == TaskCategory::Communication)
                if (m_kernels.add(task).isCommunication)
                    task.category = TaskCategory::Communication;
        });
        std::move(m_kernels).finish();
        demoteCollectiveParts();
        diagnostics.notice(Tr::translate("a device task has no operator record, so it does not count as computing"), {},
                           anonymousCount);
        diagnostics.notice(Tr::translate("a device task is of an unknown type, so it does not count as computing"), {},
                           unknownCount);
    }

private:
    struct PairHash {
        std::size_t operator()(std::uint64_t pair) const { return pair * 0x9e3779b97f4a7c15 >> 32; }
    };

    void forEachTask(LaneKind kind, auto visit) {
        for (const LaneId lane : m_lanes)
            if (m_builder.lane(lane).kind == kind)
                for (Task& task : m_builder.tasks(lane))
                    visit(task);
    }

    Evidence findEvidence(const Task& task) {
        const StringId type = m_types.text(task.record);
        const auto [entry, isNew] = m_evidence.try_emplace(std::uint64_t{indexOf(task.name)} << 32 | indexOf(type));
        if (isNew)
            entry.value() = weighEvidence(m_builder.strings()[task.name], m_builder.strings()[type], m_formatHasTypes);
        return entry->second;
    }

    /// A kernel that carries out a collective which a group's lane shows is a part of it, and not a second one.
    void demoteCollectiveParts() {
        std::map<std::optional<DeviceId>, std::vector<TimeRange>> collectives;
        for (const LaneId lane : m_lanes)
            if (m_builder.lane(lane).kind == LaneKind::Collective)
                collectives[m_builder.lane(lane).device].append_range(m_builder.tasks(lane) |
                                                                      std::views::transform(&Task::range));
        for (auto& ranges : collectives | std::views::values) {
            std::ranges::sort(ranges, {}, &TimeRange::start);
            for (std::size_t index = 1; index < ranges.size(); ++index)
                ranges[index].end = std::max(ranges[index].end, ranges[index - 1].end);
        }
        const KernelTable& kernels = m_builder.metadata().kernels;
        for (const LaneId lane : m_lanes) {
            const auto found = collectives.find(m_builder.lane(lane).device);
            if (m_builder.lane(lane).kind != LaneKind::Stream || found == collectives.end())
                continue;
            for (Task& task : m_builder.tasks(lane)) {
                if (task.category != TaskCategory::Communication ||
                    kernels.findSignature(task.record)->operatorClass == OperatorClass::FusedCommunication)
                    continue;
                const auto after = std::ranges::lower_bound(found->second, task.end, {}, &TimeRange::start);
                if (after != found->second.begin() && std::prev(after)->end > task.start)
                    task.category = TaskCategory::Control;
            }
        }
    }

    TraceBuilder& m_builder;
    std::span<const LaneId> m_lanes;
    KernelTableBuilder m_kernels;
    const RecordColumn& m_types;
    bool m_formatHasTypes = false;
    /// By name and type.
    tsl::robin_map<std::uint64_t, Evidence, PairHash> m_evidence;
};

} // namespace

void classifyStreamTasks(TraceBuilder& builder, const BuilderMark& mark, Diagnostics& diagnostics) {
    const std::vector<LaneId> lanes = builder.lanesSince(mark);
    const auto isStreamOrPlane = [&](LaneId lane) {
        return builder.lane(lane).kind == LaneKind::Stream || builder.lane(lane).kind == LaneKind::Plane;
    };
    if (std::ranges::any_of(lanes, isStreamOrPlane))
        StreamClassifier(builder, mark, lanes).classify(diagnostics);
}

} // namespace npuscope
