#pragma once

#include "core/base/result.h"
#include "core/collective/task_graph.h"

namespace npuscope::hccl {

/// In the order in which they are tried.
enum class CollectiveKind : std::uint8_t {
    AllReduce,
    ReduceScatter,
    AllGather,
    AllToAll,
    Reduce,
    SendRecv,
    Broadcast,
    Scatter,
    ReduceScatterV,
    AllGatherV,
    AllToAllV,
};

std::string_view nameOf(CollectiveKind kind);
/// In any case, with or without underscores, and under the other names that HCCL uses.
std::optional<CollectiveKind> parseCollectiveKind(std::string_view name);

/// Whether each rank may have a count of its own.
constexpr bool isVariable(CollectiveKind kind) {
    return kind >= CollectiveKind::ReduceScatterV;
}

/// What is known of a collective. The rest is inferred from where the data goes.
struct Collective {
    std::optional<CollectiveKind> kind;
    /// Of one block: what one rank gives to, or gets from, one other.
    std::optional<std::uint64_t> bytes;
    /// For SendRecv, the sender.
    std::optional<std::uint32_t> root;
    std::optional<ReduceOp> reduction;

    /// "AllGather", or "Reduce,root=2,bytes=1024,op=max".
    static Result<Collective> parse(std::string_view text);
};

} // namespace npuscope::hccl
