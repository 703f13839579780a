#include "core/importers/hccl/stub_task.h"

#include "core/collective/fields.h"

namespace npuscope::hccl {
namespace {

/// Empty if any of them is damaged.
std::vector<Slice> slicesIn(std::string_view text, std::uint32_t rank) {
    std::vector<Slice> slices;
    while (const auto rest = restAfter(text, "DataSlice[BufferType::")) {
        text = *rest;
        const std::size_t end = text.find(']');
        const std::string_view fields = text.substr(0, end);
        const auto buffer = parseBuffer(leadingWord(fields));
        const auto offset = numberField(fields, "offset");
        const auto size = numberField(fields, "size");
        if (!buffer || !offset || !size || end == std::string_view::npos)
            return {};
        slices.push_back({rank, *buffer, 0, *offset, *size});
    }
    return slices;
}

bool readTransfer(std::string_view name, std::string_view fields, std::uint32_t rank, Node& node,
                  TaskGraphBuilder& draft) {
    std::vector<Slice> slices = slicesIn(fields, rank);
    if (slices.size() < 2 || (slices.size() > 2 && name != "LocalBatchReduce"))
        return false;
    if (!name.starts_with("Local")) {
        slices.back().rank = idField(fields, "remoteRank");
        if (slices.back().rank == none)
            return false;
        if (name.starts_with("Read"))
            std::ranges::reverse(slices);
        node.protocol = draft.intern(wordField(fields, "prototyp"));
    }
    std::optional<ReduceOp> reduction;
    if (name.ends_with("Reduce")) {
        reduction = parseReduceOp(wordField(fields, "reduceOp"));
        node.dataType = draft.intern(dataTypeName(wordField(fields, "dataType")));
    }
    draft.addMoves(node, std::span(slices).first(slices.size() - 1), slices.back(), reduction);
    return true;
}

bool readSync(std::string_view name, std::string_view fields, std::uint32_t rank, bool isInCcu, Node& node,
              TaskGraphBuilder& draft) {
    const Role role = name.contains("Post") ? Role::Post : Role::Wait;
    const bool isLocal = name.starts_with("Local");
    Signal signal{.from = rank, .to = rank};
    if (!isLocal) {
        (role == Role::Post ? signal.to : signal.from) = idField(fields, "remoteRank");
        node.protocol = draft.intern(wordField(fields, "prototyp"));
        node.remark = draft.intern(wordField(fields, "tag"));
    }
    if (isInCcu) {
        const std::uint32_t mask = idField(fields, "topicId");
        if (mask > UINT16_MAX)
            return false;
        signal.kind = Signal::Kind::BareMask;
        signal.mask = static_cast<std::uint16_t>(mask);
        // A wait that several ranks feed names only one of them.
        if (!isLocal && role == Role::Wait)
            signal.from = none;
    } else if (isLocal) {
        signal.id = idField(fields, "topicId");
        if (!fieldOf(fields, "topicId"))
            return false;
    } else {
        signal.kind = Signal::Kind::Notify;
        signal.id = idField(fields, "notifyId");
        signal.type = draft.intern(wordField(fields, "notifyType"));
        signal.link = node.protocol;
    }
    return draft.setSignal(node, role, signal);
}

} // namespace

Node readStubTask(std::string_view text, std::uint32_t rank, bool isInCcu, std::uint32_t line,
                  TaskGraphBuilder& draft) {
    const std::string_view bare = text.substr(text.starts_with('[') ? 1 : 0);
    const std::string_view name = leadingWord(bare);
    const std::string_view fields = bare.substr(name.size());
    const auto isOneOf = [name](std::initializer_list<std::string_view> names) {
        return std::ranges::contains(names, name);
    };
    Node node{.line = line};
    if (bare.starts_with("CCU GRAPH") || name.starts_with("Aiv")) {
        node.role = name == "CCU" ? Role::CcuTask : Role::Opaque;
        node.remark = draft.intern(name == "CCU" ? fieldOf(bare, "GRAPH]").value_or(text) : text);
        return node;
    }
    if (!fields.substr(fields.starts_with("]:") ? 2 : 0).contains(']'))
        return draft.unreadable(text, line);
    bool isRead = false;
    if (isOneOf({"LocalPostTo", "LocalWaitFrom", "Post", "Wait"}))
        isRead = readSync(name, fields, rank, isInCcu, node, draft);
    else if (isOneOf({"LocalCopy", "LocalReduce", "LocalBatchReduce", "Read", "ReadReduce", "Write", "WriteReduce"}))
        isRead = readTransfer(name, fields, rank, node, draft);
    else if (isInCcu && isOneOf({"LoopStart", "LoopEnd"}))
        return {.role = name == "LoopStart" ? Role::LoopStart : Role::LoopEnd,
                .line = line,
                .loopGroup = idField(fields, "loopGroupIdx")};
    return isRead ? node : draft.unreadable(text, line);
}

} // namespace npuscope::hccl
