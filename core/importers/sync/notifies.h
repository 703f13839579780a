#pragma once

#include "core/model/diagnostics.h"
#include "core/model/trace_builder.h"

namespace npuscope {

/// The record of a notify, or a wait for one.
struct Notify {
    std::uint64_t id;
    std::uint32_t part;
    bool isWait;
    Task task;
    /// Where `task` is on a plane, the same task on its stream.
    std::optional<RecordId> twin;
    std::optional<std::int64_t> sourceRank;
    std::optional<std::int64_t> targetRank;
};

/// One notify's records, all of one part, and its waits, all of one part, each in time order.
struct NotifyChannel {
    std::vector<Notify> records;
    std::vector<Notify> waits;
    /// Set where several hosts use the id, so that it took the ranks to tell them apart.
    bool isIdShared = false;

    /// Whether the k-th record releases the k-th wait.
    bool isBalanced() const { return !records.empty() && records.size() == waits.size(); }
};

/// The notifies on one part's streams and planes.
std::vector<Notify> findNotifies(std::span<const LaneId> lanes, std::uint32_t part, TraceBuilder& builder);

std::vector<NotifyChannel> groupNotifies(std::vector<Notify> notifies);

/// Adds an edge into each wait: on its plane, and again on its stream. `shifts` bring the parts to one clock.
void linkNotifies(std::span<const NotifyChannel> channels, std::span<const Ticks> shifts, TraceBuilder& builder,
                  Diagnostics& diagnostics);

} // namespace npuscope
