#include "core/collective/outcome.h"

#include "core/base/text.h"
#include "core/base/translation.h"
#include "core/collective/variable_forms.h"

#include <map>
#include <set>

namespace npuscope::hccl {
namespace {

using enum CollectiveKind;

bool hasBlockForEachRank(CollectiveKind kind) {
    return kind == AllGather || kind == AllToAll;
}

/// How many bytes of result the rank must end with.
std::uint64_t extentOn(const Pattern& pattern, std::uint32_t rank) {
    if ((pattern.kind == Reduce && rank != pattern.root) || (pattern.kind == SendRecv && rank != pattern.receiver))
        return 0;
    return pattern.blockBytes * (hasBlockForEachRank(pattern.kind) ? pattern.rankCount : 1);
}

Origins expectedAt(const Pattern& pattern, std::uint32_t rank, std::uint64_t offset) {
    const auto size = static_cast<std::int64_t>(pattern.blockBytes);
    const auto block = static_cast<std::uint32_t>(offset / pattern.blockBytes);
    const auto reduced = [&](std::int64_t shift) {
        return Origins{{{shift, 0, pattern.rankCount}},
                       pattern.rankCount > 1 ? std::optional(pattern.reduction) : std::nullopt};
    };
    switch (pattern.kind) {
    case ReduceScatter: return reduced(size * rank);
    case AllGather: return {{{-size * block, block}}};
    case AllToAll: return {{{size * rank - size * block, block}}};
    case Scatter: return {{{size * rank, pattern.root}}};
    case SendRecv:
    case Broadcast: return {{{0, pattern.root}}};
    default: return reduced(0);
    }
}

const std::vector<std::vector<Piece>>& writtenIn(const DataFlow& flow, Buffer buffer) {
    return buffer == Buffer::Input ? flow.inputs : flow.outputs;
}

/// Calls `visit(piece, first, last, isRight)` for the ranges of one rank. The piece is null for a gap.
void compareRank(const Pattern& pattern, std::uint32_t rank, std::span<const Piece> pieces, auto visit) {
    const std::uint64_t extent = extentOn(pattern, rank);
    const bool hasItAlready =
        pattern.kind == Broadcast && rank == pattern.root && (pattern.buffer == Buffer::Input || pieces.empty());
    std::uint64_t reached = 0;
    const auto visitGap = [&](std::uint64_t last) {
        if (reached < std::min(last, extent) && !hasItAlready)
            visit(nullptr, reached, std::min(last, extent), false);
    };
    for (const Piece& piece : pieces) {
        visitGap(piece.bytes.offset);
        // What comes from one rank can be right in that rank's block only.
        const bool isInBlock = hasBlockForEachRank(pattern.kind) && !piece.origins.runs.empty();
        const std::uint64_t blockStart = isInBlock ? pattern.blockBytes * piece.origins.runs.front().firstRank : 0;
        const std::uint64_t blockEnd = std::min(blockStart + pattern.blockBytes, extent);
        reached = piece.bytes.offset;
        for (const std::uint64_t cut : {blockStart, blockEnd, extent, piece.bytes.end()}) {
            const std::uint64_t last = std::min(cut, piece.bytes.end());
            if (reached >= last)
                continue;
            visit(&piece, reached, last,
                  blockStart <= reached && last <= blockEnd && piece.origins == expectedAt(pattern, rank, reached));
            reached = last;
        }
    }
    visitGap(extent);
}

/// Tries patterns on a flow, and keeps the best.
class PatternSearch {
public:
    PatternSearch(const DataFlow& flow, const Collective& known)
        : m_flow(flow), m_known(known), m_rankCount(static_cast<std::uint32_t>(flow.outputs.size())) {}

    void tryKind(CollectiveKind kind, Buffer buffer) {
        Votes senders;
        Votes holders;
        for (const std::vector<Piece>& pieces : writtenIn(m_flow, buffer))
            for (const Piece& piece : pieces) {
                holders[piece.bytes.rank] += static_cast<double>(piece.bytes.size);
                if (piece.origins.isOfOneRank())
                    senders[piece.origins.runs.front().firstRank] += static_cast<double>(piece.bytes.size);
            }
        Pattern pattern{
            .kind = kind,
            .rankCount = m_rankCount,
            .root = m_known.root.value_or(static_cast<std::uint32_t>(winnerOf(kind == Reduce ? holders : senders))),
            .receiver = static_cast<std::uint32_t>(winnerOf(holders)),
            .reduction = m_known.reduction.value_or(m_flow.reduction.value_or(ReduceOp::Sum)),
            .buffer = buffer};
        if (kind == SendRecv && pattern.root == pattern.receiver && !m_known.kind)
            return;
        for (const std::uint64_t size : likelySizes(kind, buffer)) {
            pattern.blockBytes = size;
            if (size > 0 && size <= largestAddress / m_rankCount)
                tryPattern(pattern);
        }
    }

    const std::optional<Pattern>& best() const { return m_best; }
    bool isExact() const { return m_best && m_bestScore.isExact; }
    /// Whether all that was written is right, although something may be missing.
    bool lacksOnly() const { return m_best && m_bestScore.wrong == 0; }

    void compare(const Pattern& pattern, auto visit) const {
        for (std::uint32_t rank = 0; rank < m_rankCount; ++rank)
            // The others may use their OUTPUT as they like, but unless told we take that for a broken AllReduce.
            if (pattern.kind != Reduce || rank == pattern.root || !m_known.kind)
                compareRank(pattern, rank, writtenIn(m_flow, pattern.buffer)[rank], std::bind_front(visit, rank));
    }

private:
    using Votes = std::map<std::uint64_t, double>;
    struct Score {
        bool isExact = false;
        double right = 0;
        double wrong = 0;
        double missing = 0;

        auto merit() const { return std::tuple(isExact, right, -(wrong + missing)); }
    };

    static std::uint64_t winnerOf(const Votes& votes) {
        return votes.empty() ? 0 : std::ranges::max_element(votes, {}, &Votes::value_type::second)->first;
    }

    /// From how far the results reach, and from how far their bytes have moved.
    std::set<std::uint64_t> likelySizes(CollectiveKind kind, Buffer buffer) const {
        if (m_known.bytes)
            return {*m_known.bytes};
        const bool isOwnBlock = kind == ReduceScatter || kind == Scatter || kind == AllToAll;
        Votes extents;
        Votes strides;
        for (const std::vector<Piece>& pieces : writtenIn(m_flow, buffer)) {
            if (!pieces.empty())
                ++extents[pieces.back().bytes.end() / (hasBlockForEachRank(kind) ? m_rankCount : 1)];
            for (const Piece& piece : pieces) {
                if (piece.origins.runs.size() != 1)
                    continue;
                const Origins::Run run = piece.origins.runs.front();
                const std::int64_t blocks = (isOwnBlock ? std::int64_t{piece.bytes.rank} : 0) -
                                            (hasBlockForEachRank(kind) ? std::int64_t{run.firstRank} : 0);
                if (blocks != 0 && run.shift % blocks == 0 && run.shift / blocks > 0)
                    strides[run.shift / blocks] += static_cast<double>(piece.bytes.size);
            }
        }
        return {winnerOf(extents), extents.empty() ? 0 : extents.rbegin()->first, winnerOf(strides)};
    }

    void tryPattern(const Pattern& pattern) {
        Score score;
        compare(pattern, [&](std::uint32_t, const Piece* piece, std::uint64_t first, std::uint64_t last, bool isRight) {
            double& wrongKind = piece ? score.wrong : score.missing;
            (isRight ? score.right : wrongKind) += static_cast<double>(last - first);
        });
        score.isExact = score.right > 0 && score.wrong + score.missing == 0;
        if (!m_best || score.merit() > m_bestScore.merit()) {
            m_best = pattern;
            m_bestScore = score;
        }
    }

    const DataFlow& m_flow;
    const Collective& m_known;
    std::uint32_t m_rankCount;
    std::optional<Pattern> m_best;
    Score m_bestScore;
};

CollectiveKind plainFormOf(CollectiveKind kind) {
    switch (kind) {
    case ReduceScatterV: return ReduceScatter;
    case AllGatherV: return AllGather;
    case AllToAllV: return AllToAll;
    default: return kind;
    }
}

std::optional<CollectiveKind> variableFormOf(const DataFlow& flow, const Collective& known,
                                             const PatternSearch& plain) {
    if (known.reduction && flow.reduction && known.reduction != flow.reduction)
        return std::nullopt;
    if (known.kind)
        return isVariable(*known.kind) && fitOf(flow, *known.kind) != VariableFit::None ? known.kind : std::nullopt;
    if (plain.isExact())
        return std::nullopt;
    for (const CollectiveKind kind : {ReduceScatterV, AllGatherV, AllToAllV}) {
        const VariableFit fit = fitOf(flow, kind);
        // A plain collective that lost its last transfer also covers each INPUT once, as far as anyone can see.
        const bool mayBeCutShort = plain.lacksOnly() && (fit == VariableFit::WithEmptyBlock || kind == AllToAllV);
        if (fit > VariableFit::OutOfOrder && !mayBeCutShort)
            return kind;
    }
    return std::nullopt;
}

} // namespace

std::string Pattern::text() const {
    std::string text(nameOf(kind));
    if (isVariable(kind))
        return text;
    text += Tr::translate(" of ") + Tr::translatePlural("{} byte", blockBytes);
    switch (kind) {
    case AllReduce: return text;
    case AllToAll: return text + Tr::translate(" for each pair of ranks");
    case Reduce: return Tr::translate("{} to rank {}", text, root);
    case SendRecv: return Tr::translate("{} from rank {} to rank {}", text, root, receiver);
    case Broadcast:
        return Tr::translate("{} from rank {}{}", text, root,
                             buffer == Buffer::Input ? Tr::translate(", in place") : "");
    case Scatter: return Tr::translate("{} for each rank, from rank {}", text, root);
    default: return text + Tr::translate(" for each rank");
    }
}

std::string VerificationResult::shouldHold(const Range& range) const {
    const Slice& bytes = range.piece.bytes;
    if (range.isRight)
        return range.holds();
    if (bytes.offset >= extentOn(pattern, bytes.rank))
        return Tr::translate("nothing");
    const std::uint64_t firstBlock = bytes.offset / pattern.blockBytes;
    const std::uint64_t lastBlock = (bytes.end() - 1) / pattern.blockBytes;
    return firstBlock == lastBlock ? expectedAt(pattern, bytes.rank, bytes.offset).text(bytes)
                                   : Tr::translate("the blocks from ranks {}-{}", firstBlock, lastBlock);
}

std::optional<VerificationResult> judge(const DataFlow& flow, const Collective& known) {
    if (flow.outputs.empty())
        return std::nullopt;
    PatternSearch search(flow, known);
    for (const CollectiveKind kind :
         {AllReduce, ReduceScatter, AllGather, AllToAll, Reduce, SendRecv, Broadcast, Scatter}) {
        if (known.kind && plainFormOf(*known.kind) != kind)
            continue;
        search.tryKind(kind, Buffer::Output);
        if (kind == Broadcast)
            search.tryKind(kind, Buffer::Input);
    }
    VerificationResult outcome;
    if (const auto kind = variableFormOf(flow, known, search)) {
        outcome.pattern = {.kind = *kind, .rankCount = static_cast<std::uint32_t>(flow.outputs.size())};
        for (const Piece& piece : flow.outputs | std::views::join)
            outcome.ranges.push_back({piece, true});
        return outcome;
    }
    if (!search.best())
        return std::nullopt;
    outcome.pattern = *search.best();
    search.compare(outcome.pattern, [&](std::uint32_t rank, const Piece* piece, std::uint64_t first, std::uint64_t last,
                                        bool isRight) {
        VerificationResult::Range& range = outcome.ranges.emplace_back(piece ? *piece : Piece(), isRight);
        range.piece.bytes = {rank, outcome.pattern.buffer, 0, first, last - first};
    });
    return outcome;
}

} // namespace npuscope::hccl
