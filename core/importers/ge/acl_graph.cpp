#include "core/importers/chrome/chrome_importer.h"
#include "core/importers/ge/graph_readers.h"

#include <format>

namespace npuscope::ge {
namespace {

/// "EVENT_WAIT_7". Some chips add "_<count>".
std::optional<SyncOperation> syncInName(std::string_view name) {
    struct Form {
        std::string_view prefix;
        SyncKind kind;
        bool waits;
    };
    static constexpr auto forms = std::to_array<Form>({
        {"EVENT_RECORD_", SyncKind::Event, false},
        {"EVENT_WAIT_", SyncKind::Event, true},
        {"NOTIFY_RECORD_", SyncKind::Notify, false},
        {"NOTIFY_WAIT_", SyncKind::Notify, true},
        {"CAPTURE_RECORD_", SyncKind::Capture, false},
        {"CAPTURE_WAIT_", SyncKind::Capture, true},
        {"MEM_WRITE_VALUE_", SyncKind::MemoryValue, false},
        {"MEM_WAIT_VALUE_", SyncKind::MemoryValue, true},
    });
    for (const Form& form : forms) {
        if (!name.starts_with(form.prefix))
            continue;
        name.remove_prefix(form.prefix.size());
        return parseNumber<std::uint64_t>(name.substr(0, name.find('_'))).transform([&](std::uint64_t id) {
            return SyncOperation{form.kind, id, form.waits};
        });
    }
    return std::nullopt;
}

void addTask(const Trace& dump, TaskId task, std::uint32_t graph, GraphBuilder& builder) {
    const auto number = [&](std::string_view key) { return dump.attributeOf(task, key).and_then(toInteger); };
    const std::string_view lane = dump.lane(*dump.laneOf(task)).name;
    GraphNode& node = builder.startNode(graph, std::string(dump.nameOf(task)),
                                        dump.attributeOf(task, "Task Type").transform(toText).value_or(""));
    node.id = number("Task Id").value_or(builder.nodeCount() - 1);
    node.stream =
        number("Stream Id")
            .or_else([&] { return parseNumber<std::int64_t>(lane.substr(lane.find_last_not_of("0123456789") + 1)); })
            .value_or(indexOf(*dump.laneOf(task)));
    if (const auto sync = syncInName(node.name)) {
        node.syncs = {*sync};
        node.isSync = true;
    }
    if (const auto stream = number("Active Stream Id"))
        node.activatedStreams = {*stream};
    for (const auto& [key, value] : dump.attributesOf(task))
        std::visit([&](auto plain) { builder.setAttribute(key, plain); }, value);
    builder.finishNode();
}

} // namespace

/// The dump has the form of a Chrome trace, whose times are made up. Only the order of its records is kept.
Result<> readAclGraph(const InputFile& file, GraphBuilder& builder, const JobContext& job) {
    const Settings settings;
    ImportContext import{settings, job};
    RETURN_IF_FAILED(chromeImporter().read(file, import, builder.diagnostics()));
    const std::size_t records = import.builder.recordCount();
    const Trace dump = std::move(import.builder).finish();

    builder.facts.isCapture = true;
    builder.startModel();
    std::map<std::string, std::uint32_t> graphs;
    for (const RecordId record : idsBelow<RecordId>(records)) {
        const auto task = dump.taskOf(record);
        if (!task || dump.task(*task).record != record)
            continue;
        const std::string model = dump.attributeOf(*task, "Model Id").transform(toText).value_or("");
        if (!graphs.contains(model))
            graphs[model] = builder.addGraph(model.empty() ? "ACL graph" : std::format("ACL graph {}", model));
        addTask(dump, *task, graphs[model], builder);
    }
    return {};
}

} // namespace npuscope::ge
