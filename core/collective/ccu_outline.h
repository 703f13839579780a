#pragma once

#include "core/collective/checked_log.h"

namespace npuscope::hccl {

/// A line of a tree that is listed depth first.
struct OutlineRow {
    int depth = 0;
    std::string title;
    std::string detail;
    NodeId node = none;
    /// Set where the row only points at a node that has its place elsewhere.
    bool isReference = false;
};

/// What a CCU task opens into: its queues with their loop groups, and under each wait the posts that feed it.
/// Where the log has only microcode: its launches, loops, masks and instructions.
std::vector<OutlineRow> outlineOf(const CheckedLog& log, NodeId ccuTask);

} // namespace npuscope::hccl
