#include "core/base/text.h"
#include "core/base/translation.h"
#include "core/collective/fields.h"
#include "core/importers/hccl/dump_builder.h"
#include "core/importers/hccl/dumps.h"
#include "core/importers/hccl/log_lines.h"

namespace npuscope::hccl {
namespace {

constexpr std::string_view keyPrefix = "v3_";

/// "src{rank=0, type=INPUT,offset=0x0,len=0x2000}", or the same with "src0".
std::optional<Slice> sliceOf(std::string_view label, const std::string& side) {
    std::string_view fields =
        restAfter(label, side + "{").or_else([&] { return restAfter(label, side + "0{"); }).value_or("");
    fields = fields.substr(0, fields.find('}'));
    const std::uint32_t rank = idField(fields, "rank");
    const auto buffer = parseBuffer(wordField(fields, "type"));
    const auto offset = numberField(fields, "offset");
    const auto size = numberField(fields, "len");
    if (rank == none || !buffer || !offset || !size)
        return std::nullopt;
    return Slice{rank, *buffer, 0, *offset, *size};
}

bool readTransfer(std::string_view type, std::string_view label, Node& node, TaskGraphBuilder& draft) {
    const auto source = sliceOf(label, "src");
    const auto target = sliceOf(label, "dst");
    if (!source || !target)
        return false;
    std::optional<ReduceOp> reduction;
    if (type.ends_with("REDUCE")) {
        reduction = parseReduceOp(wordField(label, "op"));
        node.dataType = draft.intern(wordField(label, "dtype"));
    }
    // A reduction in the CCU's slots may have more sources than the one shown.
    node.isPartial = type.starts_with("BATCH") || (reduction && target->buffer == Buffer::Ms);
    const bool addsNothing = node.isPartial && reduction && source == target;
    draft.addMoves(node, std::span(&*source, addsNothing ? 0 : 1), *target, reduction);
    return true;
}

bool readSync(Role role, std::string_view label, Node& node, TaskGraphBuilder& draft) {
    Signal signal{.kind = Signal::Kind::Notify,
                  .from = idField(label, "srcRank"),
                  .to = idField(label, "dstRank"),
                  .id = idField(label, "notifyId")};
    if (fieldOf(label, "cke")) {
        signal.kind = Signal::Kind::Mask;
        signal.id = idField(label, "cke");
        // The checker prints a dash for 0xffff, which as a mask is a real value.
        signal.mask = static_cast<std::uint16_t>(idField(label, "mask"));
        // The label has the die of the task, which for a remote post is not that of the register.
        signal.die = role == Role::Post && signal.isRemote() ? none : idField(label, "die");
    }
    return signal.id != none && draft.setSignal(node, role, signal);
}

Result<> readNode(std::uint64_t key, std::string_view quoted, std::uint32_t line, DumpBuilder& draft) {
    std::string label(quoted.substr(0, quoted.find('"')));
    for (std::size_t at = label.find("\\n"); at != std::string::npos; at = label.find("\\n", at))
        label.replace(at, 2, ", ");
    const std::string_view type = wordField(label, "type");
    const std::string_view boundary = wordField(label, "boundary");
    const std::uint32_t rank = idField(label, "rank");
    if (rank == none) {
        if (boundary != "MAIN_GRAPH")
            draft.addGap(Tr::translate("a task's place could not be read, and the task was left out"), line);
        draft.addRoot(key);
        return {};
    }
    Node node{.role = roleOfMarker(type, boundary),
              .line = line,
              .number = idField(label, "nodeId"),
              .mission = idField(label, "mission"),
              .instruction = idField(label, "instr")};
    bool isRead = node.role != Role::Opaque;
    if (type.ends_with("TRANS_MEM") || type.ends_with("REDUCE")) {
        isRead = readTransfer(type, label, node, draft);
    } else if (type == "RECORD" || type == "WAIT") {
        isRead = readSync(type == "RECORD" ? Role::Post : Role::Wait, label, node, draft);
    } else if (type.starts_with("AIV") || boundary.starts_with("AIV")) {
        node.remark = draft.intern(fieldOf(label, "type").value_or(boundary));
        isRead = true;
    }
    return draft.addNode(key, isRead ? node : draft.unreadable(label, line), rank, idField(label, "stream"),
                         idField(label, "queue"));
}

/// "v3_1 -> v3_4 -> v3_7"
void readChain(std::string_view chain, DumpBuilder& draft) {
    std::optional<std::uint64_t> previous;
    while (const auto rest = restAfter(chain, keyPrefix)) {
        chain = *rest;
        const auto key = leadingNumber(chain);
        if (previous && key)
            draft.addEdge(*previous, *key);
        previous = key;
    }
}

} // namespace

Result<CheckerOutput> readDotDump(const InputFile& file, ImportContext& import, Diagnostics& diagnostics) {
    DumpBuilder draft(diagnostics);
    bool isClosed = false;
    const auto readLine = [&](std::string_view line, std::uint32_t number) -> Result<> {
        isClosed = isClosed || line.ends_with('}');
        const std::string_view head = line.substr(0, line.rfind(" ["));
        const auto key = restAfter(head, keyPrefix).and_then(leadingNumber);
        if (!key || line.starts_with("//"))
            return {};
        if (const auto label = restAfter(line, "[label=\"");
            label && !line.substr(0, line.size() - label->size()).contains("->"))
            return readNode(*key, *label, number, draft);
        readChain(head, draft);
        return {};
    };
    RETURN_IF_FAILED(readLogLines(file, readLine, diagnostics, import.job));
    if (!isClosed)
        draft.addGap(Tr::translate("the graph is cut short, so edges may be missing"));
    return std::move(draft).finish(file.location().stem().string());
}

} // namespace npuscope::hccl
