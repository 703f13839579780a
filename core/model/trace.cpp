#include "core/model/trace.h"

#include "core/base/parallel.h"
#include "core/model/focus_range.h"

#include <format>

namespace npuscope {
namespace {

LaneContent shifted(const LaneContent& content, Ticks shift) {
    LaneContent copy{PodVector<Task>(std::span(content.tasks)), content.rowOffsets,
                     PodVector<std::uint32_t>(std::span(content.parents)),
                     PodVector<CounterSample>(std::span(content.samples)), content.totals};
    mapTimes(copy.tasks, copy.samples, [shift](Ticks time) { return time + shift; });
    if (auto& span = copy.totals.span)
        span = TimeRange{span->start + shift, span->end + shift};
    return copy;
}

} // namespace

Trace Trace::withClock(Clock clock) const {
    Trace derived = *this;
    derived.m_clock = clock;
    return derived;
}

Trace Trace::withShifts(std::span<const Ticks> shifts) const {
    Trace derived = *this;
    parallelFor(m_contents.size(), [&](std::size_t lane) {
        if (shifts[lane] != 0)
            derived.m_contents[lane] = std::make_shared<LaneContent>(shifted(*m_contents[lane], shifts[lane]));
    });
    derived.measureRanges();
    return derived;
}

std::string Trace::pathOf(GroupId id) const {
    const Group& own = group(id);
    return own.parent ? std::format("{} / {}", pathOf(*own.parent), own.name) : own.name;
}

std::string Trace::pathOf(LaneId id) const {
    return std::format("{} / {}", pathOf(lane(id).group), lane(id).name);
}

const Task& Trace::task(TaskId id) const {
    if (const auto lane = laneOf(id))
        return content(*lane).tasks[indexOf(id) - indexOf(firstTaskOf(*lane))];
    return m_shared->untimed[indexOf(id) - timedTaskCount()];
}

std::optional<LaneId> Trace::laneOf(TaskId id) const {
    if (indexOf(id) >= timedTaskCount())
        return std::nullopt;
    return idAt<LaneId>(std::ranges::upper_bound(m_laneOffsets, indexOf(id)) - m_laneOffsets.begin() - 1);
}

std::size_t Trace::rowOf(TaskId id) const {
    const auto lane = laneOf(id);
    if (!lane)
        return 0;
    const auto& offsets = content(*lane).rowOffsets;
    return std::ranges::upper_bound(offsets, indexOf(id) - indexOf(firstTaskOf(*lane))) - offsets.begin() - 1;
}

std::optional<TaskId> Trace::parentOf(TaskId id) const {
    const auto lane = laneOf(id);
    if (!lane || content(*lane).parents.empty())
        return std::nullopt;
    const std::uint32_t first = indexOf(firstTaskOf(*lane));
    const std::uint32_t parent = content(*lane).parents[indexOf(id) - first];
    return parent == LaneContent::noParent ? std::nullopt : std::optional(TaskId{first + parent});
}

std::vector<Attribute> Trace::attributesOf(TaskId id) const {
    const RecordId record = task(id).record;
    std::vector<Attribute> found;
    attributes().collect(record, strings(), found);
    for (const Attachment& attachment : attachmentsOf(record))
        attributes().collect(attachment.extra, strings(), found);
    // Columns are in order of first use within a block, which depends on how the file was cut.
    std::ranges::stable_sort(found, {}, &Attribute::key);
    found.erase(std::ranges::unique(found).begin(), found.end());
    return found;
}

std::optional<Value> Trace::attributeOf(TaskId id, std::string_view key) const {
    const auto keyId = strings().find(key);
    if (!keyId)
        return std::nullopt;
    const RecordId record = task(id).record;
    if (const auto value = attributes().find(record, *keyId, strings()))
        return value;
    for (const Attachment& attachment : attachmentsOf(record))
        if (const auto value = attributes().find(attachment.extra, *keyId, strings()))
            return value;
    return std::nullopt;
}

void Trace::measureRanges() {
    std::optional<TimeRange> span;
    std::optional<TimeRange> extent;
    const auto widen = [](std::optional<TimeRange>& range, TimeRange by) { range = range.value_or(by).unitedWith(by); };
    for (const auto& content : m_contents) {
        if (content->totals.span)
            widen(span, *content->totals.span);
        for (std::size_t row = 0; row < content->rowCount(); ++row)
            widen(extent, {content->row(row).front().start, content->row(row).back().end});
        if (!content->samples.empty())
            widen(extent, {content->samples[0].time, content->samples.back().time});
    }
    m_extent = extent.value_or(TimeRange{});
    m_span = span.value_or(m_extent);
    m_focus = findFocus(*this);
}

std::span<const Attachment> Trace::attachmentsOf(RecordId record) const {
    return std::ranges::equal_range(m_shared->attachments, record, {}, &Attachment::owner);
}

} // namespace npuscope
