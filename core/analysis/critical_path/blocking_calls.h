#pragma once

#include "core/analysis/critical_path/stream_index.h"

namespace npuscope::analysis {

/// Tells which device work the host of one part waited for. Host and device clocks differ a little, so it goes by what
/// had been launched, which is on the host's clock, and not by times alone.
class BlockingCalls {
public:
    BlockingCalls(const Scope& scope, const StreamIndex& index, std::uint32_t part);

    /// For a task of category `Wait`, or the first call of a polling loop that ends at `loopEnd`.
    std::vector<TaskId> findAwaited(TaskId call, Ticks loopEnd) const;

    struct Block {
        TaskId source;
        /// How long the call works before it blocks.
        Ticks leadTime = 0;
    };
    /// For a call that launches work and may block in doing so: on its own copy, or on a full queue.
    std::optional<Block> findLaunchBlock(TaskId call) const;
    /// For any other long interval of a thread: the task with which a busy stream ran empty just before it ended.
    /// If `isGraphLaunch`, the end of an earlier replay counts too.
    std::optional<TaskId> findDrainedStream(TimeRange interval, bool isGraphLaunch) const;

    /// For a call that makes the stream of `nextLaunch` wait for an event: what that event most likely follows.
    std::optional<TaskId> findEventSource(TaskId call, TaskId nextLaunch) const;

private:
    struct Lane {
        LaneId id;
        std::uint32_t device;
    };
    struct Candidate {
        TaskId task;
        Ticks end;
        Ticks launchTime;
        const Lane* lane;
        /// Nothing else that was launched on its lane before the call is left.
        bool isDrained;
    };

    /// It bounds how long after a call has returned the task that it waited for may seem to end.
    Ticks findMinLatency(const Lane& lane, Ticks time) const {
        return m_index.launchLatencies()[lane.device].minAt(time);
    }
    bool endsWithinCall(const Lane& lane, const Task& copy, const Task& call) const;
    void findLaunchBlocks(const Lane& lane);
    std::vector<Candidate> findCandidates(TimeRange call, bool allowsMaxSkew) const;
    void rewindToSignal(Candidate& candidate, Ticks earliestEnd) const;
    std::optional<TaskId> findStatedSource(TaskId call) const;
    Ticks toTicks(std::int64_t nanoseconds) const { return m_trace.clock().fromNanoseconds(nanoseconds); }

    const Trace& m_trace;
    const StreamIndex& m_index;
    std::vector<Lane> m_lanes;
    tsl::robin_map<TaskId, Block> m_launchBlocks;
};

} // namespace npuscope::analysis
