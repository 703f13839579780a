#pragma once

#include "core/model/trace.h"

#include <set>

namespace npuscope {

/// How the user has arranged the lane tree.
struct LaneArrangement {
    std::set<GroupId> collapsed;
    std::set<LaneId> hidden;
    /// From the top.
    std::vector<LaneId> pinned;
    /// Every lane, or every group, in the user's order; empty for the trace's own. Only the order of siblings matters.
    std::vector<LaneId> laneOrder;
    std::vector<GroupId> groupOrder;
    /// Keeps the lanes whose path holds this text, in any case.
    std::string filter;
    bool sortsByUtilisation = false;
    bool hidesEmpty = false;

    bool operator==(const LaneArrangement&) const = default;
};

/// A lane, or the heading of a group. Heights are in rows, so that a layout serves any size of picture.
struct Strip {
    GroupId group{};
    /// Empty for a heading.
    std::optional<LaneId> lane;
    int depth = 0;
    std::int64_t top = 0;
    std::int64_t rows = 1;
    bool isPinned = false;
    bool isCollapsed = false;
    /// A heading's lanes, as a range of `LaneLayout::shownLanes`.
    std::uint32_t firstLane = 0;
    std::uint32_t laneCount = 0;
};

/// The lane tree as it is shown: pinned lanes first, and then the groups.
class LaneLayout {
public:
    LaneLayout(const Trace& trace, const LaneArrangement& arrangement);

    std::span<const Strip> strips() const { return m_strips; }
    std::int64_t rowCount() const { return m_strips.empty() ? 0 : m_strips.back().top + m_strips.back().rows; }
    std::int64_t pinnedRowCount() const { return m_pinnedRows; }
    /// The strips that hold any of the rows [first, last).
    std::span<const Strip> stripsIn(std::int64_t first, std::int64_t last) const;
    /// The lane's strip, or the collapsed heading that stands for it. Null if it is hidden or filtered out.
    const Strip* stripOf(LaneId lane) const;

    /// Every lane that is not hidden, from the top, those in collapsed groups too.
    std::span<const LaneId> shownLanes() const { return m_shownLanes; }
    /// A lane's strip gives that lane, and a heading all the lanes beneath it.
    std::span<const LaneId> lanesOf(const Strip& strip) const {
        return shownLanes().subspan(strip.firstLane, strip.laneCount);
    }

private:
    struct Tree;

    void addGroup(const Tree& tree, GroupId group, int depth, std::optional<std::uint32_t> collapsedInto);
    void addLane(const Trace& trace, LaneId lane, Strip strip);

    std::vector<Strip> m_strips;
    std::vector<LaneId> m_shownLanes;
    std::vector<std::optional<std::uint32_t>> m_stripOfLane;
    std::int64_t m_pinnedRows = 0;
};

/// Moves a strip's lane or group to where its sibling `target` is. Nothing changes if they are not siblings.
void moveStrip(const Trace& trace, const Strip& moved, const Strip& target, LaneArrangement& arrangement);

/// Undoes whatever keeps the lane from having a strip of its own.
void exposeLane(const Trace& trace, LaneId lane, LaneArrangement& arrangement);

} // namespace npuscope
