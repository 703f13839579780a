#pragma once

#include "core/collective/listing.h"
#include "core/model/diagnostics.h"

namespace npuscope::hccl {

/// What every reader needs to make a listing: its texts, moves and queues, and a note of what is missing.
class TaskGraphBuilder {
public:
    TaskGraphBuilder(Dialect dialect, Diagnostics& diagnostics);

    Listing listing;

    std::uint32_t intern(std::string_view text);
    std::uint32_t queueAt(std::uint32_t rank, std::uint32_t stream, std::uint32_t ccuQueue);
    void noteRank(std::uint32_t rank);

    /// Appends to the latest transfer. A source of a reduction that is its target too is not added to itself.
    void addMoves(Node& node, std::span<const Slice> sources, const Slice& target, std::optional<ReduceOp> reduction);
    /// Makes the node a post or a wait. False if the signal lacks a rank that it needs.
    bool setSignal(Node& node, Role role, const Signal& signal);
    /// A task that could not be read keeps its place.
    Node unreadable(std::string_view text, std::uint32_t line);
    /// Warns, and keeps the listing from passing.
    void addGap(const std::string& reason, std::uint32_t line = none);

    /// Call it once for each task that is added.
    Result<> countTask();

private:
    Diagnostics& m_diagnostics;
    std::map<std::string, std::uint32_t, std::less<>> m_texts;
    std::map<std::array<std::uint32_t, 3>, std::uint32_t> m_queues;
    std::uint64_t m_rankCount = 0;
    std::size_t m_taskCount = 0;
};

/// The size of an element, from the checker's number or name for its type; 0 if unknown.
std::uint64_t elementBytes(std::string_view dataType);
/// "fp16" for the checker's 3. A name stays as it is.
std::string_view dataTypeName(std::string_view dataType);

/// What a summary of the operation says. Its count is a block's only for some collectives.
Collective statedCollective(std::optional<CollectiveKind> kind, std::string_view dataType, std::uint64_t count,
                            ReduceOp reduction, std::uint32_t root);

} // namespace npuscope::hccl
