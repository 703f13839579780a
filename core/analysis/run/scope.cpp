#include "core/analysis/run/scope.h"

#include "core/base/translation.h"
#include "core/model/trace_metadata.h"

#include <format>

namespace npuscope::analysis {
namespace {

/// Whether anything waits for the lane, or it for anything. Its first tasks speak for what comes in.
bool takesPart(const Trace& trace, LaneId lane) {
    constexpr std::size_t sampledTasks = 64;
    const auto orders = [](const Edge& edge) { return edge.kind != EdgeKind::Flow; };
    const std::size_t first = indexOf(trace.firstTaskOf(lane));
    const std::size_t count = trace.content(lane).tasks.size();
    for (std::size_t index = 0; index < std::min(count, sampledTasks); ++index)
        if (std::ranges::any_of(trace.edges().to(idAt<TaskId>(first + index)), orders))
            return true;
    return std::ranges::any_of(trace.edges().from(idAt<TaskId>(first), idAt<TaskId>(first + count)), orders);
}

} // namespace

Scope::Scope(DocumentPtr document, const std::optional<TimeSelection>& area, std::string title)
    : m_document(std::move(document)),
      m_title(area ? std::move(title) : Tr::translate("the run")),
      m_isWhole(!area),
      m_range(area ? area->range : trace().focus()) {
    std::vector<LaneId> wanted = area ? area->lanes : TimeSelection::wholeOf(trace()).lanes;
    std::ranges::sort(wanted);
    findParts();
    chooseLanes(wanted);
    findDevices(wanted);
    measureSpan();
}

std::string Scope::fullTitle() const {
    std::filesystem::path path = m_document->paths.empty() ? std::filesystem::path() : m_document->paths.front();
    if (!path.has_filename())
        path = path.parent_path();
    const std::string name = (path.parent_path().filename() / path.filename()).string();
    return m_isWhole ? name : std::format("{}, {}", name, m_title);
}

std::vector<LaneId> Scope::lanesWhere(bool (*isWanted)(LaneKind)) const {
    std::vector<LaneId> lanes = m_lanes;
    std::erase_if(lanes, [&](LaneId lane) { return !isWanted(kindOf(lane)); });
    return lanes;
}

void Scope::findParts() {
    std::vector<std::uint32_t> partOfGroup(trace().groups().size());
    for (std::uint32_t part = 0; part < m_document->parts.size(); ++part)
        if (const auto group = m_document->parts[part].group; group && indexOf(*group) < partOfGroup.size())
            partOfGroup[indexOf(*group)] = part;
    for (std::size_t group = 0; group < partOfGroup.size(); ++group)
        if (const auto parent = trace().groups()[group].parent; parent && partOfGroup[group] == 0)
            partOfGroup[group] = partOfGroup[indexOf(*parent)];
    for (const Lane& lane : trace().lanes())
        m_partOfLane.push_back(partOfGroup[indexOf(lane.group)]);
}

/// Beside cores or streams, a lane that no edge joins to them is commentary: a scheduler's phases, a profiler's marks.
void Scope::chooseLanes(std::span<const LaneId> wanted) {
    const auto mayComment = [this](LaneId lane) {
        return kindOf(lane) == LaneKind::AiCpu || kindOf(lane) == LaneKind::Other;
    };
    const auto worksOnDevice = [this](LaneId lane) {
        return isOnDevice(kindOf(lane)) && holdsOwnWork(kindOf(lane)) && trace().content(lane).totals.tasks > 0;
    };
    const bool hasMainWork =
        std::ranges::any_of(wanted, [&](LaneId lane) { return worksOnDevice(lane) && !mayComment(lane); });
    for (const LaneId lane : wanted)
        if (holdsOwnWork(kindOf(lane)) && (!hasMainWork || !mayComment(lane) || takesPart(trace(), lane)))
            m_lanes.push_back(lane);
    m_hasDeviceWork = std::ranges::any_of(m_lanes, worksOnDevice);
}

void Scope::findDevices(std::span<const LaneId> wanted) {
    std::map<DeviceId, std::uint32_t> indexOfDevice;
    m_deviceOfLane.resize(trace().lanes().size());
    for (const auto& [kind, list] : {std::pair(LaneKind::Stream, &DeviceLanes::streams),
                                     {LaneKind::Collective, &DeviceLanes::collectives},
                                     {LaneKind::Plane, &DeviceLanes::planes}}) {
        for (const LaneId lane : wanted) {
            const std::optional<DeviceId> id = trace().lane(lane).device;
            if (kindOf(lane) != kind || !id || (kind == LaneKind::Plane && !indexOfDevice.contains(*id)))
                continue;
            const auto [entry, isNew] = indexOfDevice.try_emplace(*id, m_devices.size());
            if (isNew)
                m_devices.push_back({.id = *id, .part = partOf(lane)});
            (m_devices[entry->second].*list).push_back(lane);
            m_deviceOfLane[indexOf(lane)] = entry->second;
        }
    }

    std::map<std::string, int> uses;
    for (DeviceLanes& device : m_devices) {
        const std::string& label = trace().metadata().devices[indexOf(device.id)].label;
        device.name = label.empty() ? Tr::translate("Device") : label;
        if (m_document->parts.size() > 1) {
            const std::string& part = m_document->parts[device.part].name;
            const bool isAlone = std::ranges::count(m_devices, device.part, &DeviceLanes::part) == 1;
            device.name = isAlone ? part : std::format("{} / {}", part, device.name);
        }
        if (const int use = ++uses[device.name]; use > 1)
            device.name += std::format(" ({})", use);
    }
}

void Scope::measureSpan() {
    const auto widen = [this](TimeRange by) { m_span = m_span.value_or(by).unitedWith(by); };
    for (const LaneId lane : m_lanes) {
        const auto whole = trace().content(lane).totals.span;
        if (whole && whole->clippedTo(m_range) == *whole)
            widen(*whole);
        else
            forEachTask(lane, [&](TaskId, const Task&, TimeRange clipped) { widen(clipped); });
    }
}

} // namespace npuscope::analysis
