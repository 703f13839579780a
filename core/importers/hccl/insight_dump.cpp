#include "core/base/translation.h"
#include "core/importers/hccl/dump_builder.h"
#include "core/importers/hccl/dumps.h"
#include "core/io/json_tree.h"

#include <format>

namespace npuscope::hccl {
namespace {

const Json& fieldAt(const Json& object, const char* key) {
    static const Json absent;
    const auto found = object.find(key);
    return found == object.end() ? absent : *found;
}

std::optional<std::uint64_t> numberAt(const Json& object, const char* key) {
    const Json& value = fieldAt(object, key);
    return value.is_number_integer() ? std::optional(value.get<std::uint64_t>()) : std::nullopt;
}

std::uint32_t idOf(const Json& object, const char* key) {
    return static_cast<std::uint32_t>(std::min<std::uint64_t>(numberAt(object, key).value_or(none), none));
}

/// A name or a number.
std::string textAt(const Json& object, const char* key) {
    const Json& value = fieldAt(object, key);
    if (value.is_string())
        return value.get<std::string>();
    return value.is_number() ? value.dump() : "";
}

/// The slices of one side of a transfer. Each further use of an MS slot is a further iteration of a merged loop.
class SliceReader {
public:
    std::optional<Slice> read(const Json& json) {
        const auto buffer = parseBuffer(textAt(json, "mem_type"));
        const auto offset = numberAt(json, "offset");
        const auto size = numberAt(json, "len");
        const std::uint32_t rank = idOf(json, "rank_id");
        if (rank == none || !buffer || !offset || !size)
            return std::nullopt;
        return Slice{rank, *buffer, buffer == Buffer::Ms ? m_uses[{rank, *offset}]++ : 0, *offset, *size};
    }

private:
    std::map<std::pair<std::uint32_t, std::uint64_t>, std::uint32_t> m_uses;
};

bool readTransfer(const std::string& type, const Json& json, Node& node, TaskGraphBuilder& draft) {
    std::optional<ReduceOp> reduction;
    if (type.ends_with("REDUCE")) {
        reduction = parseReduceOp(textAt(json, "reduce_op"));
        node.dataType = draft.intern(dataTypeName(textAt(json, "data_type")));
    }
    SliceReader sourceReader;
    SliceReader targetReader;
    // The sources are one slice or a list.
    const auto addGroup = [&](const Json& from, const Json& to) {
        std::vector<Slice> sources;
        for (std::size_t index = 0; index < (from.is_array() ? from.size() : 1); ++index) {
            const auto source = sourceReader.read(from.is_array() ? from[index] : from);
            if (!source)
                return false;
            sources.push_back(*source);
        }
        const auto target = targetReader.read(to);
        if (target)
            draft.addMoves(node, sources, *target, reduction);
        return target.has_value();
    };
    if (!type.starts_with("BATCH"))
        return addGroup(fieldAt(json, json.contains("src_slices") ? "src_slices" : "src_slice"),
                        fieldAt(json, "dst_slice"));
    const Json& sources = fieldAt(json, reduction ? "src_groups" : "src_slices");
    const Json& targets = fieldAt(json, "dst_slices");
    node.role = Role::Transfer;
    bool isRead = sources.is_array() && targets.is_array() && sources.size() == targets.size();
    for (std::size_t index = 0; isRead && index < sources.size(); ++index)
        isRead = addGroup(sources[index], targets[index]);
    return isRead;
}

bool readSync(Role role, const Json& notify, Node& node, TaskGraphBuilder& draft) {
    Signal signal{.kind = Signal::Kind::Notify,
                  .from = idOf(notify, "record_rank_id"),
                  .to = idOf(notify, "wait_rank_id"),
                  .id = idOf(notify, "notify_id")};
    if (textAt(notify, "kind") == "ccu") {
        signal.kind = Signal::Kind::Mask;
        signal.mask = static_cast<std::uint16_t>(idOf(notify, "cke_mask"));
        signal.id = idOf(notify, "cke_id");
        signal.die = idOf(notify, "die_id");
    }
    return signal.id != none && draft.setSignal(node, role, signal);
}

Node readNode(const Json& json, TaskGraphBuilder& draft) {
    const std::string type = textAt(json, "task_type");
    const std::string boundary = textAt(json, "boundary_type");
    const Json& trace = fieldAt(json, "ccu_trace");
    Node node{.role = roleOfMarker(type, boundary),
              .number = idOf(json, "id"),
              .protocol = draft.intern(textAt(json, "protocol_type")),
              .mission = idOf(trace, "mission_id"),
              .instruction = idOf(trace, "instr_id")};
    bool isRead = node.role != Role::Opaque;
    if (type.ends_with("TRANS_MEM") || type.ends_with("REDUCE")) {
        isRead = readTransfer(type, json, node, draft);
    } else if (type == "RECORD" || type == "WAIT") {
        isRead = readSync(type == "RECORD" ? Role::Post : Role::Wait, fieldAt(json, "notify"), node, draft);
    } else if (type.starts_with("AIV") || boundary.starts_with("AIV")) {
        node.remark = draft.intern(type);
        isRead = true;
    } else if (node.role == Role::LoopStart) {
        node.loopGroup = node.instruction;
        node.remark = draft.intern(std::format("loop_cnt={}, loop_expand_cnt={}", textAt(trace, "loop_cnt"),
                                               textAt(trace, "loop_expand_cnt")));
    }
    return isRead ? node : draft.unreadable(std::format("{} node={}", type, node.number), none);
}

Result<> readGraph(const Json& graph, DumpBuilder& draft) {
    if (textAt(graph, "graph_model") != "v3")
        return fail(Tr::translate("it is not a graph of the V3 checker, whose dumps alone are read"));
    if (numberAt(graph, "schema_version") > 1U)
        draft.addGap(Tr::translate("its schema is newer than version 1, and was read as that"));
    std::map<std::uint32_t, const Json*> lanes;
    for (const Json& lane : fieldAt(graph, "lanes"))
        lanes[idOf(lane, "id")] = &lane;
    for (const Json& json : fieldAt(graph, "nodes")) {
        const auto lane = lanes.find(idOf(json, "lane_id"));
        const auto key = numberAt(json, "id");
        if (lane == lanes.end() || !key)
            return fail(Tr::translate("a node has no id, or names a lane that is not there"));
        RETURN_IF_FAILED(draft.addNode(*key, readNode(json, draft), idOf(*lane->second, "rank_id"),
                                       idOf(*lane->second, "stream_id"), idOf(*lane->second, "queue_id")));
    }
    for (const Json& edge : fieldAt(graph, "edges"))
        draft.addEdge(idOf(edge, "src"), idOf(edge, "dst"));
    return {};
}

Result<> readManifest(const InputFile& file, TaskGraphBuilder& draft) {
    // By HCCL's number for the command.
    constexpr auto commands = std::to_array<std::string_view>(
        {"", "Broadcast", "AllReduce", "Reduce", "Send", "Receive", "AllGather", "ReduceScatter", "AllToAllV",
         "AllToAllVC", "AllToAll", "", "Scatter", "BatchSendRecv", "", "", "AllGatherV", "ReduceScatterV"});
    const auto text = file.readAll();
    RETURN_IF_FAILED(text);
    const Json manifest = parseJsonTree(*text).value_or(Json());
    if (!manifest.is_object()) {
        draft.addGap(Tr::translate("manifest.json is not valid JSON, so the collective is inferred"));
        return {};
    }
    Listing& listing = draft.listing;
    if (const Json& success = fieldAt(manifest, "success"); success.is_boolean())
        listing.checker = {success.get<bool>(),
                           success.get<bool>() ? "" : Tr::translate("return code ") + textAt(manifest, "ret_code")};
    const Json& operation = fieldAt(manifest, "op_param");
    const std::uint32_t command = idOf(operation, "cmd_type");
    listing.stated = statedCollective(command < commands.size() ? parseCollectiveKind(commands[command]) : std::nullopt,
                                      textAt(operation, "data_type"), numberAt(operation, "data_count").value_or(0),
                                      parseReduceOp(textAt(operation, "reduce_type")),
                                      std::min(idOf(operation, "root"), idOf(operation, "src_rank")));
    if (command != none && !listing.stated.kind)
        listing.gaps.push_back(Tr::translate("there is no rule for the result of command {}", command));
    if (const std::uint32_t ranks = idOf(operation, "rank_size"); ranks > 0 && ranks <= mostRanks)
        draft.noteRank(ranks - 1);
    return {};
}

} // namespace

Result<CheckerOutput> readInsightDump(const InputFile& file, ImportContext& import, Diagnostics& diagnostics) {
    const auto bytes = file.readAll();
    RETURN_IF_FAILED(bytes);
    const auto tree = parseJsonTree(*bytes, Json::input_format_t::msgpack);
    RETURN_IF_FAILED(tree);
    const Json& graph = *tree;
    DumpBuilder draft(diagnostics);
    RETURN_IF_FAILED(readGraph(graph, draft));
    for (const InputFile& other : file.neighboursIn(".."))
        if (other.fileName() == "manifest.json")
            RETURN_IF_FAILED(import.readSource(other, "hccl-insight-manifest",
                                               [&](Diagnostics&) { return readManifest(other, draft); }));
    const std::string name = textAt(graph, "data_id");
    return std::move(draft).finish(name.empty() ? "graph" : name);
}

} // namespace npuscope::hccl
