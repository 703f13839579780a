#include "core/importers/hccl/vm_log.h"

#include "core/base/text.h"
#include "core/base/translation.h"
#include "core/collective/fields.h"
#include "core/importers/hccl/dump_builder.h"

#include <format>

namespace npuscope::hccl {
namespace {

/// Each "rank 0, INPUT, [0x0,0x2000)". Empty if any of them is damaged.
std::vector<Slice> slicesIn(std::string_view text) {
    std::vector<Slice> slices;
    while (const auto rest = restAfter(text, "rank ")) {
        text = *rest;
        const std::string_view own = text.substr(0, text.find(')'));
        const std::size_t nameStart = std::min(own.find_first_not_of("0123456789, "), own.size());
        const auto rank = leadingNumber(own);
        const auto buffer = parseBuffer(leadingWord(own.substr(nameStart)));
        const std::string_view range = restAfter(own, "[").value_or("");
        const auto first = leadingNumber(range);
        const auto last = restAfter(range, ",").transform(trimmed).and_then(leadingNumber);
        if (!rank || *rank >= none || !buffer || !first || !last || own.size() == text.size())
            return {};
        slices.push_back({static_cast<std::uint32_t>(*rank), *buffer, 0, *first, *last - *first});
    }
    return slices;
}

bool readLoggedTransfer(std::string_view kind, std::string_view fields, Node& node, TaskGraphBuilder& draft) {
    const std::vector<Slice> slices = slicesIn(fields);
    if (slices.size() < 2 || !(fields.contains("dst=") || fields.contains("dst0=")))
        return false;
    std::optional<ReduceOp> reduction;
    if (kind.ends_with("Reduce")) {
        reduction = parseReduceOp(wordField(fields, "reduceOp"));
        node.dataType = draft.intern(dataTypeName(wordField(fields, "dataType")));
    }
    node.isPartial = kind.contains("Batch") && idField(fields, "pairCount") != 1;
    // The first source of a batch may be its target, which then has nothing listed to add.
    const bool addsNothing = node.isPartial && reduction && slices.front() == slices.back();
    draft.addMoves(node, std::span(slices).first(addsNothing ? 0 : slices.size() - 1), slices.back(), reduction);
    return true;
}

bool readSync(std::string_view kind, std::string_view fields, Node& node, TaskGraphBuilder& draft) {
    Signal signal{
        .kind = Signal::Kind::Notify, .from = idField(fields, "recordRank"), .to = idField(fields, "waitRank")};
    signal.id = idField(fields, kind.ends_with("CCU") ? "ckeId" : "notifyId");
    if (kind.ends_with("CCU")) {
        const std::uint32_t mask = idField(fields, "ckeMask");
        if (mask > UINT16_MAX)
            return false;
        signal.kind = Signal::Kind::Mask;
        signal.mask = static_cast<std::uint16_t>(mask);
        signal.die = idField(fields, "dieId");
    }
    return signal.id != none && draft.setSignal(node, kind.contains("Record") ? Role::Post : Role::Wait, signal);
}

/// "[TaskTransMem] node=7, rank=0, ..."
Node readNode(std::string_view text, std::uint32_t line, TaskGraphBuilder& draft) {
    const std::string_view kind = leadingWord(text.substr(1));
    const std::string_view fields = text.substr(0, text.find(", ccuTrace="));
    const std::string_view trace = text.substr(fields.size());
    Node node{.line = line,
              .number = idField(fields, "node"),
              .protocol = draft.intern(wordField(fields, "protocol")),
              .mission = idField(trace, "missionId"),
              .instruction = idField(trace, "instrId")};
    bool isRead = true;
    if (kind.ends_with("TransMem") || kind.ends_with("Reduce")) {
        isRead = readLoggedTransfer(kind, fields, node, draft);
    } else if (kind.starts_with("TaskRecord") || kind.starts_with("TaskWait")) {
        isRead = readSync(kind, fields, node, draft);
    } else if (kind == "TaskCcuGraph" || kind.starts_with("TaskAiv")) {
        node.role = kind == "TaskCcuGraph" ? Role::CcuTask : Role::Opaque;
        node.remark =
            draft.intern(text.substr(node.role == Role::CcuTask ? std::min(text.find("queueNum"), text.size()) : 0));
    } else {
        node.role = roleOfMarker(upperCased(kind.substr(4)), wordField(fields, "boundary"));
        node.loopGroup = node.instruction;
        isRead = node.role != Role::Opaque;
    }
    return isRead ? node : draft.unreadable(text, line);
}

} // namespace

Result<> VmLogReader::read(std::string_view line, std::uint32_t number) {
    constexpr std::size_t longestReason = 300;
    m_line = number;
    const auto text = restAfter(line, "[HCCL-VM-CHECKER]");
    if (!text) {
        m_microcode.read(line);
        return {};
    }
    if (!line.substr(0, line.size() - text->size()).contains("[error]"))
        return readCheckerLine(trimmed(*text));
    if (m_draft && m_draft->listing.checker.reason.empty())
        m_draft->listing.checker.reason = text->substr(0, longestReason);
    return {};
}

void VmLogReader::finish() {
    closeOperation();
    m_microcode.finish(m_output, m_listings, m_diagnostics);
}

Result<> VmLogReader::readCheckerLine(std::string_view text) {
    const std::size_t nodeStart = text.find("[Task");
    const bool isInStream = text.starts_with("rankIdx:");
    const bool isHead = text.starts_with("streamId=") && text.contains("head[");
    if (nodeStart != std::string_view::npos && (isInStream || isHead || text.starts_with("[0x"))) {
        if (isHead)
            startCcuQueue(text);
        const std::string_view nodeText = text.substr(nodeStart);
        QueueBuilder& graph = draft();
        Node node = readNode(nodeText, m_line, graph);
        const std::uint32_t rank = idField(text, "rankIdx");
        const std::uint32_t stream = idField(nodeText, "stream");
        if (isInStream ? rank == none || stream == none : graph.blocks.empty()) {
            graph.addGap(Tr::translate("a task's place could not be read, and the task was left out"), m_line);
        } else if (isInStream) {
            node.index = static_cast<std::uint32_t>(graph.tasksOf(rank, stream).size());
            graph.tasksOf(rank, stream).push_back(node);
        } else if (node.role != Role::CcuStart && node.role != Role::CcuEnd) {
            graph.blocks.back().queues[m_ccuQueue].push_back(node);
        }
        return graph.countTask();
    }
    if (text.contains("Op summary")) {
        openOperation(text);
    } else if (const auto layout = restAfter(text, "[Init MemLayout] rank")) {
        constexpr std::array buffers{Buffer::Input, Buffer::Output, Buffer::Ccl};
        const auto rank = static_cast<std::uint32_t>(leadingNumber(*layout).value_or(none));
        if (const std::uint32_t type = idField(*layout, "bufType"); type < buffers.size()) {
            std::uint64_t& size = m_bufferSizes[{rank, buffers[type]}];
            size = std::max(size, numberField(*layout, "globalOffset").value_or(0) +
                                      numberField(*layout, "size").value_or(0));
        }
    } else if (text.starts_with("rankId is")) {
        m_rank = idField(text, "is");
        draft().announce(m_rank);
    } else if (text.starts_with("streamIdx :")) {
        draft().announce(m_rank, idField(text, "streamIdx"), idField(text, "taskNum"));
    } else if (m_draft && text.starts_with("op[") && text.contains("] Checker ")) {
        m_draft->listing.checker.passed = upperCased(text).contains("SUCCESS");
        closeOperation();
    }
    return {};
}

void VmLogReader::openOperation(std::string_view summary) {
    closeOperation();
    QueueBuilder& graph = draft();
    const std::string_view type = wordField(summary, "collectiveType");
    graph.listing.name = std::format("op {} {}", wordField(summary, "opIndex"), type);
    graph.listing.bufferSizes = std::exchange(m_bufferSizes, {});
    graph.listing.stated = statedCollective(parseCollectiveKind(type), wordField(summary, "dataType"),
                                            numberField(summary, "elementCount").value_or(0),
                                            parseReduceOp(wordField(summary, "reduceType")),
                                            std::min(idField(summary, "root"), idField(summary, "srcRank")));
    if (!graph.listing.stated.kind)
        graph.listing.gaps.push_back(Tr::translate("there is no rule for the result of \"{}\"", type));
    if (const std::uint32_t ranks = idField(summary, "rankCount"); ranks > 0 && ranks <= mostRanks)
        graph.noteRank(ranks - 1);
}

void VmLogReader::closeOperation() {
    if (!m_draft)
        return;
    CheckerVerdict& checker = m_draft->listing.checker;
    if (!checker.passed.has_value())
        m_draft->addGap(Tr::translate("an operation has no verdict, so its listing may be cut short"), m_draftLine);
    if (checker.passed == true)
        checker.reason.clear();
    m_listings.push_back(m_output.listings.size());
    const Listing& listing = m_output.listings.emplace_back(std::move(*m_draft).finish());
    m_output.cases.push_back({listing.name, m_draftLine, {}, listing.checker, m_listings.back()});
    m_draft.reset();
}

void VmLogReader::startCcuQueue(std::string_view head) {
    QueueBuilder& graph = draft();
    const std::uint32_t rank = idField(head, "rank");
    const std::uint32_t stream = idField(head, "streamId");
    const std::uint32_t previous = std::exchange(m_ccuQueue, idField(head, "queueId"));
    if (graph.blocks.empty() || graph.blocks.back().rank != rank || graph.blocks.back().stream != stream ||
        m_ccuQueue <= previous)
        graph.blocks.push_back({rank, stream});
}

QueueBuilder& VmLogReader::draft() {
    if (!m_draft) {
        m_draft.emplace(Dialect::V3, m_diagnostics);
        m_draft->listing.name = "operation";
        m_draftLine = m_line;
    }
    return *m_draft;
}

} // namespace npuscope::hccl
