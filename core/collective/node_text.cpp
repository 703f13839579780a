#include "core/collective/node_text.h"

#include "core/base/text.h"
#include "core/base/translation.h"

#include <format>

namespace npuscope::hccl {
namespace {

std::string transferName(const TaskGraph& graph, NodeId id) {
    const Node& node = graph.nodes[id];
    const auto moves = graph.movesOf(node);
    const std::string batch = node.isPartial || moves.size() > 1 ? "Batch" : "";
    const bool reduces = !moves.empty() && moves.front().reduction;
    if (graph.peerOf(id) == none)
        return "Local" + batch + (reduces ? "Reduce" : "Copy");
    const bool targetsOwnRank = moves.front().target.rank == graph.rankOf(id);
    const char* const verb = targetsOwnRank ? "Read" : "Write";
    const char* const mirrorVerb = targetsOwnRank ? "BeingWritten" : "BeingRead";
    return batch + (node.role == Role::Mirror ? mirrorVerb : verb) + (reduces ? "Reduce" : "");
}

std::string syncName(const Node& node) {
    if (node.signal.isRemote())
        return node.role == Role::Post ? "Post" : "Wait";
    return std::string(node.role == Role::Post ? "LocalPostTo" : "LocalWaitFrom") +
           (node.maker == NodeOrigin::Shadow ? "Shadow" : "");
}

} // namespace

std::string nodeName(const TaskGraph& graph, NodeId node) {
    const Node& task = graph.nodes[node];
    switch (task.role) {
    case Role::Transfer:
    case Role::Mirror: return transferName(graph, node);
    case Role::Post:
    case Role::Wait: return syncName(task);
    case Role::CcuTask: return "CcuGraph";
    case Role::CcuStart: return "CcuStart";
    case Role::CcuEnd: return "CcuEnd";
    case Role::LoopStart: return "LoopStart";
    case Role::LoopEnd: return "LoopEnd";
    case Role::Opaque: break;
    }
    const std::string& text = graph.texts[task.remark];
    const std::size_t start = std::min(text.find_first_not_of('['), text.size());
    const std::string name = text.substr(start, text.find_first_of("[] ,", start) - start);
    return name.empty() ? "Task" : name;
}

std::string queueName(const TaskGraph& graph, const Queue& queue) {
    std::string name = std::format("{} {}", graph.dialect == Dialect::V3 ? "Stream" : "Queue", queue.stream);
    if (queue.ccuQueue > 0)
        name += std::format(".{}", queue.ccuQueue);
    switch (queue.use) {
    case Queue::Use::Listed: return name;
    case Queue::Use::Loop: return name + " (loop)";
    case Queue::Use::Transfer: return name + " (transfer)";
    case Queue::Use::Mirror: return std::format("{} (for rank {})", name, queue.peer);
    case Queue::Use::Virtual: return name + " (virtual)";
    }
    std::unreachable();
}

std::string nodeTitle(const TaskGraph& graph, NodeId node) {
    const NodeId placed = graph.nodes[node].mirrored == none ? node : graph.nodes[node].mirrored;
    const Node& task = graph.nodes[placed];
    const Queue& queue = graph.queues[task.listedQueue];
    std::string place =
        Tr::translate("rank {}, {} {}", queue.rank,
                      graph.dialect == Dialect::V3 ? Tr::translate("stream") : Tr::translate("queue"), queue.stream);
    if (task.ccuTask != none)
        place += Tr::translate(", CCU queue {}", queue.ccuQueue);
    if (task.number != none)
        place += Tr::translate(", node {}", task.number);
    else if (task.index != none)
        place += Tr::translate(", index {}", task.index);
    return std::format("{} ({})", nodeName(graph, node), place);
}

std::string signalName(const TaskGraph& graph, const Signal& signal) {
    const std::string& type = graph.texts[signal.type];
    switch (signal.kind) {
    case Signal::Kind::Topic: return signal.id == none ? "" : std::format("topic {}", signal.id);
    case Signal::Kind::Notify:
        return signal.id == none ? type : std::format("{} {}", type.empty() ? "notify" : type, signal.id);
    case Signal::Kind::Mask: return std::format("CKE {} mask {:#x}", signal.id, signal.mask);
    case Signal::Kind::BareMask: return std::format("mask {:#x}", signal.mask);
    }
    std::unreachable();
}

std::string signalText(const TaskGraph& graph, NodeId node) {
    const Node& task = graph.nodes[node];
    std::string text = signalName(graph, task.signal);
    if (const std::uint32_t peer = graph.peerOf(node); peer != none)
        text +=
            Tr::translate(" {} rank {}", task.role == Role::Post ? Tr::translate("to") : Tr::translate("from"), peer);
    if (task.signal.link != 0)
        text += Tr::translate(" over ") + graph.texts[task.signal.link];
    return text;
}

std::string nodeEffect(const TaskGraph& graph, NodeId node) {
    const Node& task = graph.nodes[node];
    if (task.isSync())
        return signalText(graph, node);
    const auto moves = graph.movesOf(task);
    if (moves.empty())
        return graph.texts[task.remark];
    std::string text = Tr::translate("{} to {}", moves.front().source.text(), moves.front().target.text());
    if (moves.size() > 1)
        text += Tr::translate(", and ") + Tr::translatePlural("{} more slice", moves.size() - 1);
    return task.isPartial ? text + Tr::translate(", and slices that are not listed") : text;
}

} // namespace npuscope::hccl
