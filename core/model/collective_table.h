#pragma once

#include "core/base/pod_vector.h"
#include "core/model/ids.h"

#include <vector>

namespace npuscope {

enum class CollectiveKind : std::uint8_t {
    /// No rank can finish before all have arrived: all-reduce, all-gather, reduce-scatter, all-to-all, barrier.
    Synchronizing,
    /// Some ranks may finish before others arrive: broadcast, reduce, or an operation of unknown kind.
    Rooted,
    Send,
    Receive,
    /// A batch of sends and receives.
    SendReceive,
};

constexpr bool isPointToPoint(CollectiveKind kind) {
    return kind >= CollectiveKind::Send;
}

/// Every communication task, grouped by the operation that it took part in. A point-to-point transfer is a pair.
struct CollectiveTable {
    struct Participant {
        RecordId record;
        /// The task's name without the counters that number its instances: "hcom_allReduce__271".
        StringId name;
    };

    /// Instance by instance. An instance whose peers were not captured has one participant.
    PodVector<Participant> participants;
    /// Where each instance ends in `participants`.
    std::vector<std::uint32_t> instanceEnds;

    std::size_t instanceCount() const { return instanceEnds.size(); }
    std::span<const Participant> instance(std::size_t index) const {
        return {participants.begin() + (index == 0 ? 0 : instanceEnds[index - 1]),
                participants.begin() + instanceEnds[index]};
    }
};

} // namespace npuscope
