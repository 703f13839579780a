#include "core/importers/pypto/topology.h"

#include "core/base/translation.h"
#include "core/importers/pypto/batch_reader.h"
#include "core/importers/pypto/core_lanes.h"
#include "core/importers/pypto/json_fields.h"

namespace npuscope::pypto {
namespace {

[[gnu::flatten]] void parseNode(ondemand::value& record, JsonWindow& window, TaskGraph& graph) {
    const Position position = positionOf(record, window);
    const std::size_t firstEdge = graph.dependencies.size();
    bool hasId = false;
    TaskGraph::Node node;
    forEachMember(record, [&](std::string_view key, ondemand::value& value) {
        if (key == "taskId") {
            hasId = readWholeNumber(value, node.key.id);
        } else if (key == "funcName") {
            node.name = graph.strings.intern(scalarText(value));
        } else if (key == "semanticLabel") {
            graph.setDetail(node, key, scalarText(value));
        } else if (key == "coreType") {
            node.core = laneKindOfCore(scalarText(value));
        } else if (key == "execTime") {
            const std::string_view text = scalarText(value);
            const auto whole = parseNumber<std::int64_t>(text);
            graph.setDetail(node, key, whole ? Value(*whole) : Value(text));
        } else if (key == "successors") {
            forEachElement(value, [&](ondemand::value& successor) {
                if (std::int64_t target = 0; readWholeNumber(successor, target))
                    graph.dependencies.push_back({{}, target});
                else
                    window.diagnostics().warn(Tr::translate("a successor that is no task id was skipped"), position);
            });
        }
    });
    if (!hasId) {
        graph.dependencies.resize(firstEdge);
        window.diagnostics().warn(Tr::translate("a node with no usable \"taskId\" was skipped"), position);
        return;
    }
    graph.nodes.push_back(node);
    for (TaskGraph::Dependency& dependency : std::span(graph.dependencies).subspan(firstEdge))
        dependency.from = node.key;
}

void parseTopologyWindow(JsonWindow& window, TaskGraph& graph) {
    window.forEachRecord(window.root().get_array(), [&](ondemand::value& record) { parseNode(record, window, graph); });
}

bool isTopology(const FileHead& head) {
    return head.json.has("[{", "successors");
}

} // namespace

Importer topologyImporter() {
    return {"pypto-topo", Tr::markForTranslation("PyPTO's topo.json"), isTopology, nullptr};
}

Result<TaskGraph> readTopology(const InputFile& file, const ImportContext& import, Diagnostics& diagnostics) {
    return readInParts<TaskGraph>(file, {"[", {}, {"successors"}, true}, parseTopologyWindow, import, diagnostics);
}

} // namespace npuscope::pypto
