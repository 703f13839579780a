#pragma once

#include "core/analysis/critical_path/stream_index.h"

namespace npuscope::analysis {

/// An order between two units of a device that a profile shows by its times and never states.
struct ImpliedEdge {
    TaskId from;
    TaskId to;
    /// Set where `to` was already running, and could not end before `from` had.
    bool releases;
};

/// What each wait with no known signal waited for, and what held back each task that started later than its stream and
/// its launch allowed. Without these, a faster kernel would move nothing but its own stream.
std::vector<ImpliedEdge> inferStreamDependencies(const Scope& scope, const StreamIndex& index);

} // namespace npuscope::analysis
