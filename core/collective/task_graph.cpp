#include "core/collective/task_graph.h"

#include "core/base/buckets.h"
#include "core/base/text.h"
#include "core/base/translation.h"

#include <format>

namespace npuscope::hccl {
namespace {

constexpr auto bufferNames =
    std::to_array<std::string_view>({"INPUT", "OUTPUT", "INPUT_CCL", "OUTPUT_CCL", "CCL", "SCRATCH", "INPUT_AIV",
                                     "OUTPUT_AIV", "AIV_COMMINFO", "USERBUF_AIV", "AIV_UB", "AIV_COMM", "MS"});
constexpr auto reduceOpNames = std::to_array<std::string_view>({"sum", "product", "max", "min", "reduction"});

} // namespace

std::string_view nameOf(Buffer buffer) {
    return bufferNames[std::to_underlying(buffer)];
}

std::optional<Buffer> parseBuffer(std::string_view name) {
    const auto* const found = std::ranges::find(bufferNames, name == "MS_CCU" ? "MS" : name);
    return found == bufferNames.end() ? std::nullopt : std::optional(static_cast<Buffer>(found - bufferNames.begin()));
}

std::string_view nameOf(ReduceOp op) {
    return reduceOpNames[std::to_underlying(op)];
}

ReduceOp parseReduceOp(std::string_view text) {
    constexpr auto words = std::to_array<std::string_view>({"SUM", "PROD", "MAX", "MIN"});
    if (const auto number = parseNumber<std::size_t>(text))
        return static_cast<ReduceOp>(std::min(*number, words.size()));
    const std::string upper = upperCased(text);
    const auto isEnd = [&](std::string_view word) { return upper.ends_with(word); };
    return static_cast<ReduceOp>(std::ranges::find_if(words, isEnd) - words.begin());
}

std::optional<Slice> Slice::overlapWith(const Slice& other) const {
    const std::uint64_t first = std::max(offset, other.offset);
    const std::uint64_t last = std::min(end(), other.end());
    if (!sharesBufferWith(other) || first >= last)
        return std::nullopt;
    return Slice{rank, buffer, iteration, first, last - first};
}

std::string Slice::text() const {
    return isAddressable() ? std::format("rank {} {} [{}, {})", rank, nameOf(buffer), offset, end())
                           : Tr::translate("rank {} {}, {} bytes at {}", rank, nameOf(buffer), size, offset);
}

void sortUniquely(std::vector<Arc>& arcs) {
    const auto endsOf = [](Arc arc) { return std::uint64_t{arc.from} << 32 | arc.to; };
    std::ranges::sort(arcs, {}, endsOf);
    arcs.erase(std::ranges::unique(arcs, {}, endsOf).begin(), arcs.end());
}

std::uint32_t TaskGraph::peerOf(NodeId node) const {
    const Node& task = nodes[node];
    if (task.isSync()) {
        const std::uint32_t other = task.role == Role::Post ? task.signal.to : task.signal.from;
        return task.signal.isRemote() ? other : none;
    }
    for (const Move& move : movesOf(task))
        for (const std::uint32_t rank : {move.source.rank, move.target.rank})
            if (rank != rankOf(node))
                return rank;
    return none;
}

std::vector<Arc> TaskGraph::allArcs() const {
    std::vector<Arc> arcs = order;
    arcs.append_range(pairs);
    sortUniquely(arcs);
    return arcs;
}

std::vector<std::uint32_t> TaskGraph::steps() const {
    std::vector<Arc> arcs = order;
    arcs.append_range(pairs);
    return findDepths(nodes.size(), arcs).ofNode;
}

std::vector<NodeId> TaskGraph::runningOrder() const {
    const std::vector<std::uint32_t> stepOf = steps();
    const auto byStep = groupIntoBuckets(std::views::iota(NodeId{0}, static_cast<NodeId>(nodes.size())), nodes.size(),
                                         [&](NodeId node) { return stepOf[node]; });
    std::vector<NodeId> running(byStep.items.begin(), byStep.items.end());
    std::erase_if(running, [this](NodeId node) { return !nodes[node].runs; });
    return running;
}

} // namespace npuscope::hccl
