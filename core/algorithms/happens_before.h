#pragma once

#include "core/algorithms/lane_execution.h"
#include "core/base/job_context.h"

namespace npuscope {

/// Which steps must end before which others start: the closure of each lane's own order and of links between steps.
///
/// A clock for each step would not fit in memory, so questions are answered in batches, by one sweep over the links
/// for each block of lanes that is asked about.
class HappensBefore {
public:
    struct Link {
        std::uint32_t from;
        std::uint32_t to;
        auto operator<=>(const Link&) const = default;
    };

    /// A lane runs its steps in the order of their numbers. The links must close no cycle, as an execution's pairs
    /// never do.
    HappensBefore(std::vector<std::uint32_t> laneOfStep, std::vector<Link> links);
    HappensBefore(const LaneProgram& program, const Execution& execution);

    std::uint32_t laneOf(std::uint32_t step) const { return m_laneOfStep[step]; }
    /// The step's place in one order that agrees with all lanes and links.
    std::uint32_t rankOf(std::uint32_t step) const { return m_ranks[step]; }
    /// The steps by rank.
    std::span<const std::uint32_t> order() const { return m_order; }

    /// For each question, 1 if `from` happens before `to`. No step happens before itself.
    std::vector<std::uint8_t> answer(std::span<const Link> questions, const JobContext& job = {}) const;
    /// The numbers of the links that order nothing new. All of them can be dropped together.
    std::vector<std::uint32_t> redundantLinks(const JobContext& job = {}) const;

private:
    enum class Paths { Any, Indirect };

    /// What a sweep does at a step that has links.
    struct Event {
        enum class Kind : std::uint32_t { FirstMerge, Merge, Save };

        Kind kind;
        std::uint32_t rank;
        std::uint32_t lane;
        /// Where the clock of the link's source is kept, and that source's rank.
        std::uint32_t slot;
        std::uint32_t sourceRank;
    };
    class Sweep;

    std::vector<std::uint8_t> answer(std::span<const Link> questions, Paths paths, const JobContext& job) const;

    std::vector<std::uint32_t> m_laneOfStep;
    std::vector<Link> m_links;
    std::size_t m_laneCount = 0;
    std::vector<std::uint32_t> m_ranks;
    std::vector<std::uint32_t> m_order;
    std::vector<Event> m_events;
    std::uint32_t m_slotCount = 0;
};

} // namespace npuscope
