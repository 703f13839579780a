#pragma once

#include "core/collective/task_graph.h"
#include "tests/support/collective_logs.h"

namespace npuscope::test {

/// One CCU task on each rank, as each of the checker's formats would give it.
struct CcuCollective {
    struct Step {
        enum class Mark { None, LoopStart, LoopEnd };

        /// The topic of a post or wait is its mask.
        ListedTask task;
        int cke = 0;
        Mark mark = Mark::None;
    };

    std::vector<std::vector<Step>> ranks;
    std::int64_t blockBytes = 0;

    /// Each rank writes its block to all peers, and copies it for itself through MS, a slot in each loop of one group.
    static CcuCollective allGather(int rankCount, int loops);

    std::string legacyLog() const;
    /// `hasQueues` is false for a build that prints only the CCU tasks themselves.
    std::string vmLog(bool hasQueues = true) const;
};

/// A line of the checker in hccl_vm's log.
std::string vmLine(std::string_view text);

/// hccl_vm's dumps of a V3 graph whose transfers have one move each.
std::string dotDumpOf(const hccl::TaskGraph& graph);
std::string insightDumpOf(const hccl::TaskGraph& graph);

} // namespace npuscope::test
