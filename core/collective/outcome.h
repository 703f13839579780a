#pragma once

#include "core/collective/collective.h"
#include "core/collective/data_flow.h"

namespace npuscope::hccl {

/// A collective in full, which says what every byte of the result must hold.
struct Pattern {
    CollectiveKind kind = CollectiveKind::AllReduce;
    std::uint32_t rankCount = 1;
    std::uint64_t blockBytes = 1;
    std::uint32_t root = 0;
    std::uint32_t receiver = 0;
    ReduceOp reduction = ReduceOp::Sum;
    /// A Broadcast may leave its result in INPUT.
    Buffer buffer = Buffer::Output;

    /// "AllGather of 1,024 bytes for each rank"
    std::string text() const;
};

/// The result that a graph leaves, set against the collective that it is or should be.
struct VerificationResult {
    struct Range {
        /// With no origins where nothing was written.
        Piece piece;
        bool isRight = false;

        std::string holds() const { return piece.origins.text(piece.bytes); }
    };

    Pattern pattern;
    /// By rank and address: all that was written, and all that should have been.
    std::vector<Range> ranges;

    std::string shouldHold(const Range& range) const;
};

/// Takes the pattern that most bytes match among those that `known` allows. Empty if there is none to take, since
/// nothing was written and no size is known.
std::optional<VerificationResult> judge(const DataFlow& flow, const Collective& known);

} // namespace npuscope::hccl
