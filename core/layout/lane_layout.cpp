#include "core/layout/lane_layout.h"

#include <QString>

namespace npuscope {
namespace {

constexpr std::int64_t counterRows = 2;

bool passesFilter(const Trace& trace, LaneId lane, const std::string& filter) {
    return filter.empty() || QString::fromStdString(trace.pathOf(lane))
                                 .contains(QString::fromStdString(filter).trimmed(), Qt::CaseInsensitive);
}

template <class Id>
std::vector<Id> orderOrDefault(const std::vector<Id>& order, std::size_t count) {
    return order.empty() ? idsBelow<Id>(count) | std::ranges::to<std::vector>() : order;
}

template <class Id>
void moveTo(std::vector<Id>& order, Id moved, Id target) {
    const auto place = std::ranges::find(order, target) - order.begin();
    std::erase(order, moved);
    order.insert(order.begin() + place, moved);
}

void sortByUtilisation(const Trace& trace, std::vector<LaneId>& lanes) {
    std::ranges::stable_sort(lanes, std::greater{}, [&](LaneId lane) { return trace.content(lane).totals.busy; });
}

} // namespace

struct LaneLayout::Tree {
    const Trace& trace;
    const LaneArrangement& arrangement;
    std::vector<std::vector<LaneId>> lanes;
    std::vector<std::vector<GroupId>> children;
};

LaneLayout::LaneLayout(const Trace& trace, const LaneArrangement& arrangement) : m_stripOfLane(trace.lanes().size()) {
    for (const LaneId lane : arrangement.pinned)
        if (!arrangement.hidden.contains(lane))
            addLane(trace, lane, {.isPinned = true});
    m_pinnedRows = rowCount();

    Tree tree{trace, arrangement, std::vector<std::vector<LaneId>>(trace.groups().size()),
              std::vector<std::vector<GroupId>>(trace.groups().size())};
    std::vector<LaneId> order = orderOrDefault(arrangement.laneOrder, trace.lanes().size());
    if (arrangement.sortsByUtilisation)
        sortByUtilisation(trace, order);
    for (const LaneId lane : order) {
        const bool isEmpty = trace.content(lane).tasks.empty() && trace.content(lane).samples.empty();
        if (!m_stripOfLane[indexOf(lane)] && !arrangement.hidden.contains(lane) &&
            !(isEmpty && arrangement.hidesEmpty) && passesFilter(trace, lane, arrangement.filter))
            tree.lanes[indexOf(trace.lane(lane).group)].push_back(lane);
    }
    std::vector<GroupId> roots;
    for (const GroupId group : orderOrDefault(arrangement.groupOrder, trace.groups().size()))
        (trace.group(group).parent ? tree.children[indexOf(*trace.group(group).parent)] : roots).push_back(group);
    for (const GroupId root : roots)
        addGroup(tree, root, 0, std::nullopt);
}

std::span<const Strip> LaneLayout::stripsIn(std::int64_t first, std::int64_t last) const {
    const auto begin =
        std::ranges::upper_bound(m_strips, first, {}, [](const Strip& strip) { return strip.top + strip.rows; });
    return {begin, std::ranges::lower_bound(begin, m_strips.end(), last, {}, &Strip::top)};
}

const Strip* LaneLayout::stripOf(LaneId lane) const {
    const auto index = m_stripOfLane[indexOf(lane)];
    return index ? &m_strips[*index] : nullptr;
}

void LaneLayout::addGroup(const Tree& tree, GroupId group, int depth, std::optional<std::uint32_t> collapsedInto) {
    const auto heading = static_cast<std::uint32_t>(m_strips.size());
    const auto firstLane = static_cast<std::uint32_t>(m_shownLanes.size());
    const bool hasHeading = !collapsedInto;
    if (hasHeading) {
        m_strips.push_back({.group = group,
                            .depth = depth,
                            .top = rowCount(),
                            .isCollapsed = tree.arrangement.collapsed.contains(group),
                            .firstLane = firstLane});
        if (m_strips.back().isCollapsed)
            collapsedInto = heading;
    }
    for (const LaneId lane : tree.lanes[indexOf(group)]) {
        if (collapsedInto) {
            m_stripOfLane[indexOf(lane)] = collapsedInto;
            m_shownLanes.push_back(lane);
        } else {
            addLane(tree.trace, lane, {.depth = depth + 1});
        }
    }
    for (const GroupId child : tree.children[indexOf(group)])
        addGroup(tree, child, depth + 1, collapsedInto);
    if (hasHeading && m_shownLanes.size() == firstLane)
        m_strips.pop_back();
    else if (hasHeading)
        m_strips[heading].laneCount = static_cast<std::uint32_t>(m_shownLanes.size()) - firstLane;
}

void LaneLayout::addLane(const Trace& trace, LaneId lane, Strip strip) {
    strip.group = trace.lane(lane).group;
    strip.lane = lane;
    strip.top = rowCount();
    strip.rows = trace.lane(lane).kind == LaneKind::Counter
                     ? counterRows
                     : std::max<std::int64_t>(1, static_cast<std::int64_t>(trace.content(lane).rowCount()));
    strip.firstLane = static_cast<std::uint32_t>(m_shownLanes.size());
    strip.laneCount = 1;
    m_stripOfLane[indexOf(lane)] = static_cast<std::uint32_t>(m_strips.size());
    m_strips.push_back(strip);
    m_shownLanes.push_back(lane);
}

void moveStrip(const Trace& trace, const Strip& moved, const Strip& target, LaneArrangement& arrangement) {
    if (moved.isPinned && target.isPinned) {
        moveTo(arrangement.pinned, *moved.lane, *target.lane);
    } else if (moved.isPinned || target.isPinned) {
        return;
    } else if (moved.lane && target.lane && moved.group == target.group) {
        arrangement.laneOrder = orderOrDefault(arrangement.laneOrder, trace.lanes().size());
        if (std::exchange(arrangement.sortsByUtilisation, false))
            sortByUtilisation(trace, arrangement.laneOrder);
        moveTo(arrangement.laneOrder, *moved.lane, *target.lane);
    } else if (!moved.lane) {
        // A heading that is dropped anywhere inside a sibling takes that sibling's place.
        std::optional sibling = target.group;
        while (sibling && trace.group(*sibling).parent != trace.group(moved.group).parent)
            sibling = trace.group(*sibling).parent;
        if (!sibling)
            return;
        arrangement.groupOrder = orderOrDefault(arrangement.groupOrder, trace.groups().size());
        moveTo(arrangement.groupOrder, moved.group, *sibling);
    }
}

void exposeLane(const Trace& trace, LaneId lane, LaneArrangement& arrangement) {
    arrangement.hidden.erase(lane);
    if (std::ranges::contains(arrangement.pinned, lane))
        return;
    if (!passesFilter(trace, lane, arrangement.filter))
        arrangement.filter.clear();
    for (std::optional group = trace.lane(lane).group; group; group = trace.group(*group).parent)
        arrangement.collapsed.erase(*group);
}

} // namespace npuscope
