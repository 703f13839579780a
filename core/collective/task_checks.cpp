#include "core/base/text.h"
#include "core/base/translation.h"
#include "core/collective/node_text.h"
#include "core/collective/review.h"

#include <format>

namespace npuscope::hccl {
namespace {

bool isLocal(const Node& node, Role role) {
    return node.role == role && !node.signal.isRemote();
}

bool isEmptyCopy(const TaskGraph& graph, const Node& node) {
    return node.role == Role::Transfer && !node.isPartial &&
           std::ranges::all_of(graph.movesOf(node), [](const Move& move) { return move.source.size == 0; });
}

/// Empty if nothing is wrong with it.
std::string faultOf(const Move& move, const Listing& listing) {
    for (const Slice& slice : {move.source, move.target}) {
        if (!slice.isAddressable())
            return Tr::translate("uses {}, which no buffer can hold", slice.text());
        if (const auto size = listing.bufferSizes.find({slice.rank, slice.buffer});
            size != listing.bufferSizes.end() && slice.size > 0 && slice.end() > size->second)
            return Tr::translate("uses {}, and the buffer has only {}", slice.text(),
                                 Tr::translatePlural("{} byte", size->second));
    }
    if (const auto overlap = move.source.overlapWith(move.target))
        return Tr::translate("has a source and a target that overlap in {}", overlap->text());
    if (move.source.size != move.target.size && move.source.buffer != Buffer::Ms && move.target.buffer != Buffer::Ms)
        return Tr::translate("moves {} to {}, which differ in size", move.source.text(), move.target.text());
    return {};
}

std::string describeCycle(const TaskGraph& graph, std::span<const UnmatchedSyncs::Need> cycle) {
    std::string text = Tr::translate("deadlock:");
    for (const auto& [wait, post, shortfall] : cycle) {
        text += Tr::translate(" {} needs {}", nodeTitle(graph, wait), nodeTitle(graph, post));
        if (graph.nodes[wait].role == Role::Wait && graph.nodes[post].role == Role::Post)
            text += Tr::translate(" for ") + signalName(graph, graph.nodes[wait].signal);
        if (shortfall > 0)
            text += Tr::translate(" (a signal with {} than posts)", Tr::translatePlural("{} more wait", shortfall));
        text += wait == cycle.back().wait ? Tr::translate(", which lies behind the first wait")
                                          : Tr::translate(", which lies behind the next wait;");
    }
    return text;
}

/// V3 lets only the post behind a transfer tell that the transfer is done.
bool endsTransfer(const TaskGraph& graph, NodeId post, std::span<const NodeId> parentOf,
                  const std::vector<bool>& isBeforePost) {
    NodeId node = isBeforePost[post] ? none : post;
    while (node != none && graph.nodes[node].role == Role::Post && graph.nodes[node].runs)
        node = parentOf[node];
    return node != none && graph.nodes[node].role == Role::Transfer;
}

/// A CCU leaves bits set on purpose, so most of its leftover posts are harmless.
void reportPosts(const TaskGraph& graph, std::span<const NodeId> posts, CheckResult& review) {
    std::vector<NodeId> parentOf(graph.nodes.size(), none);
    std::vector<bool> isBeforePost(parentOf.size());
    std::vector<bool> isPaired(parentOf.size());
    for (const Arc arc : graph.order) {
        if (graph.nodes[arc.from].queue != graph.nodes[arc.to].queue)
            continue;
        parentOf[arc.to] = arc.from;
        isBeforePost[arc.from] = graph.nodes[arc.to].role == Role::Post;
    }
    for (const Arc pair : graph.pairs)
        isPaired[pair.from] = true;
    for (const NodeId post : posts) {
        const bool isMask = graph.nodes[post].signal.isMask();
        const bool losesTransfer = isMask && graph.dialect == Dialect::V3 && !isPaired[post] &&
                                   endsTransfer(graph, post, parentOf, isBeforePost);
        review.add("unmatched_post", isMask && !losesTransfer ? Severity::Warning : Severity::Error,
                   (isPaired[post] ? Tr::translate("{} posts {}, and no wait takes all of it", nodeTitle(graph, post),
                                                   signalText(graph, post))
                                   : Tr::translate("{} posts {}, and no wait takes it", nodeTitle(graph, post),
                                                   signalText(graph, post))) +
                       (losesTransfer ? Tr::translate(", so nothing waits for the transfer before it") : ""),
                   std::array{post});
    }
}

} // namespace

void checkWorkerQueues(const TaskGraph& graph, CheckResult& review) {
    struct Ends {
        NodeId first = none;
        NodeId last = none;
    };
    std::vector<Ends> ends(graph.queues.size());
    for (NodeId id = 0; id < graph.nodes.size(); ++id) {
        const Node& node = graph.nodes[id];
        if (node.ccuTask != none || graph.queues[node.queue].stream == 0 || graph.queues[node.queue].ccuQueue > 0)
            continue;
        auto& [first, last] = ends[node.queue];
        if (first == none || node.index < graph.nodes[first].index)
            first = id;
        if (!isEmptyCopy(graph, node) && (last == none || node.index > graph.nodes[last].index))
            last = id;
    }
    const auto require = [&](NodeId id, Role role, std::string_view fault) {
        // An opaque task may hold the sync.
        if (id != none && !isLocal(graph.nodes[id], role) && graph.nodes[id].role != Role::Opaque)
            review.add("missing_sync", Severity::Error, std::format("{} {}", nodeTitle(graph, id), fault),
                       std::array{id});
    };
    for (const auto [first, last] : ends) {
        if (last == none)
            continue;
        require(first, Role::Wait, Tr::translate("begins a worker queue, which must begin with a local wait"));
        require(last, Role::Post, Tr::translate("ends a worker queue, which must end with a local post"));
    }
}

void checkSlices(const Listing& listing, CheckResult& review) {
    const TaskGraph& graph = listing.graph;
    std::vector<std::pair<NodeId, std::string>> faults;
    for (NodeId node = 0; node < graph.nodes.size(); ++node)
        for (const Move& move : graph.movesOf(graph.nodes[node]))
            if (std::string fault = faultOf(move, listing);
                !fault.empty() && (faults.empty() || faults.back().first != node))
                faults.emplace_back(node, std::move(fault));
    review.addFirstOf(faults.size(), "bad_slice", Severity::Error, [&](std::size_t index) {
        const auto& [node, fault] = faults[index];
        review.add("bad_slice", Severity::Error, std::format("{} {}", nodeTitle(graph, node), fault), std::array{node});
    });
    if (listing.bufferSizes.empty() && !graph.moves.empty())
        review.add("unstated_sizes", Severity::Notice,
                   Tr::translate("the listing gives no buffer sizes, so no slice was held against its buffer's end"),
                   {});
}

void reportLeftovers(const TaskGraph& graph, const UnmatchedSyncs& leftovers, CheckResult& review) {
    for (const std::vector<UnmatchedSyncs::Need>& cycle : leftovers.cycles) {
        std::vector<NodeId> nodes;
        for (const UnmatchedSyncs::Need& need : cycle)
            nodes.append_range(std::array{need.wait, need.post});
        review.add("deadlock", Severity::Error, describeCycle(graph, cycle), nodes);
    }
    for (const NodeId wait : leftovers.waits)
        review.add("unmatched_wait", Severity::Error,
                   Tr::translate("deadlock: {} waits for {}, and no post is left for it", nodeTitle(graph, wait),
                                 signalText(graph, wait)),
                   std::array{wait});
    reportPosts(graph, leftovers.posts, review);
}

} // namespace npuscope::hccl
