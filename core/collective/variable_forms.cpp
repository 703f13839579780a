#include "core/collective/variable_forms.h"

namespace npuscope::hccl {
namespace {

/// What one rank has of another's buffer.
struct Block {
    std::uint64_t offset;
    std::uint64_t size;
    std::uint32_t otherRank;
};

/// Whether the blocks fill a buffer from 0 to at least `leastEnd`, with no gap, no overlap and no rank twice.
VariableFit fitOfBuffer(std::vector<Block> blocks, std::uint64_t leastEnd, std::size_t rankCount) {
    std::ranges::sort(blocks, {}, &Block::offset);
    std::uint64_t reached = 0;
    for (const Block& block : blocks)
        if (std::exchange(reached, block.offset + block.size) != block.offset)
            return VariableFit::None;
    const bool isInOrder = std::ranges::is_sorted(blocks, {}, &Block::otherRank);
    std::ranges::sort(blocks, {}, &Block::otherRank);
    if (reached < leastEnd || std::ranges::adjacent_find(blocks, {}, &Block::otherRank) != blocks.end())
        return VariableFit::None;
    if (!isInOrder)
        return VariableFit::OutOfOrder;
    return blocks.size() < rankCount ? VariableFit::WithEmptyBlock : VariableFit::Full;
}

Block sourceOf(const Piece& piece) {
    return {piece.bytes.offset + piece.origins.runs.front().shift, piece.bytes.size, piece.bytes.rank};
}

VariableFit fitOfReduceScatter(const DataFlow& flow) {
    std::vector<Block> taken;
    for (const Piece& piece : flow.outputs | std::views::join) {
        const Origins& origins = piece.origins;
        if (piece.bytes.offset != 0 || origins.flaw != Origins::ReductionError::None || origins.runs.size() != 1 ||
            origins.runs.front().rankCount != flow.outputs.size())
            return VariableFit::None;
        taken.push_back(sourceOf(piece));
    }
    return fitOfBuffer(std::move(taken), std::ranges::max(flow.inputsRead), flow.outputs.size());
}

bool holdsTheSame(const Piece& left, const Piece& right) {
    return left.bytes.offset == right.bytes.offset && left.bytes.size == right.bytes.size &&
           left.origins == right.origins;
}

/// AllGatherV is the AllToAllV of rank 0 alone, which all others repeat.
VariableFit fitOfCopies(const DataFlow& flow, bool allGetTheSame) {
    const std::size_t rankCount = flow.outputs.size();
    VariableFit fit = VariableFit::Full;
    std::vector<std::vector<Block>> taken(rankCount);
    for (const std::vector<Piece>& pieces : flow.outputs) {
        if (allGetTheSame && &pieces != &flow.outputs.front()) {
            if (!std::ranges::equal(pieces, flow.outputs.front(), holdsTheSame))
                return VariableFit::None;
            continue;
        }
        std::vector<Block> received;
        for (const Piece& piece : pieces) {
            if (!piece.origins.isOfOneRank())
                return VariableFit::None;
            const std::uint32_t sender = piece.origins.runs.front().firstRank;
            received.push_back({piece.bytes.offset, piece.bytes.size, sender});
            taken[sender].push_back(sourceOf(piece));
        }
        fit = std::min(fit, fitOfBuffer(std::move(received), 0, rankCount));
    }
    for (std::size_t rank = 0; rank < rankCount; ++rank)
        fit = std::min(fit, fitOfBuffer(std::move(taken[rank]), flow.inputsRead[rank], allGetTheSame ? 1 : rankCount));
    return fit;
}

} // namespace

VariableFit fitOf(const DataFlow& flow, CollectiveKind kind) {
    if (std::ranges::all_of(flow.outputs, &std::vector<Piece>::empty))
        return VariableFit::None;
    return kind == CollectiveKind::ReduceScatterV ? fitOfReduceScatter(flow)
                                                  : fitOfCopies(flow, kind == CollectiveKind::AllGatherV);
}

} // namespace npuscope::hccl
