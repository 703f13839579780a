#include "core/compute_graph/graph_tables.h"

#include "core/base/translation.h"

namespace npuscope {
namespace {

using GraphPtr = std::shared_ptr<const OpenGraph>;
using Link = StreamSchedule::Link;

Cell streamCell(const OpenGraph& open, NodeId node) {
    const bool isKnown = open.schedule.hasStream(node) && open.graph.stage != CompiledGraph::Stage::BeforeStreams;
    return isKnown ? Cell(open.graph[node].stream) : Cell();
}

std::vector<Field<NodeId>> placeFields(const GraphPtr& open) {
    return {
        {{"id", Tr::translate("Id"), ColumnType::Number}, [open](NodeId node) { return Cell(open->graph[node].id); }},
        {{"stream", Tr::translate("Stream"), ColumnType::Number},
         [open](NodeId node) { return streamCell(*open, node); }},
        {{"step", Tr::translate("Step"), ColumnType::Number},
         [open](NodeId node) {
             return open->schedule.hasStream(node) ? Cell(open->schedule.depths[indexOf(node)]) : Cell();
         }},
        {{"graph", Tr::translate("Graph")},
         [open](NodeId node) { return Cell(open->graph.graphs[open->graph[node].graph].name); }},
        {{"outputs", Tr::translate("Outputs")},
         [open](NodeId node) { return Cell(listed(open->graph[node].outputs)); }},
    };
}

std::vector<Field<NodeId>> measureFields(const GraphPtr& open, Clock clock) {
    const auto measureOf = [open](NodeId node) { return open->join->measures[indexOf(node)]; };
    return {
        {{"tasks", Tr::translate("Tasks"), ColumnType::Count},
         [=](NodeId node) { return countCell(measureOf(node).tasks); }},
        {{"total_ns", Tr::translate("Total"), ColumnType::Duration},
         [=](NodeId node) { return measureOf(node).tasks > 0 ? ticksCell(clock, measureOf(node).total) : Cell(); }},
    };
}

} // namespace

Table linkTable(const DocumentPtr& document) {
    const GraphPtr open = document->annexes.find<OpenGraph>();
    std::vector<Field<Link>> fields{
        {{"link", Tr::translate("Link")}, [](const Link& link) { return Cell(link.label); }}};
    for (const auto& [key, title, end] :
         {std::tuple<std::string, std::string, NodeId Link::*>("from", Tr::translate("From"), &Link::from),
          {"to", Tr::translate("To"), &Link::to}}) {
        fields.push_back({{key, title}, [open, end](const Link& link) { return Cell(open->graph[link.*end].name); }});
        fields.push_back({{key + "_stream", title + Tr::translate(" stream"), ColumnType::Number},
                          [open, end](const Link& link) { return streamCell(*open, link.*end); }});
    }
    const auto linkAt = [open](std::size_t row) -> const Link& { return open->schedule.links[row]; };
    Table table = makeTable(open->schedule.links.size(), linkAt, std::move(fields));
    table.taskOfRow = [=](std::size_t row) { return open->taskOf(*document->trace, linkAt(row).to); };
    return table;
}

Result<GraphPtr> requireGraph(const Document& document) {
    if (auto open = document.annexes.find<OpenGraph>())
        return open;
    return fail(
        Tr::translate("it is no compiled graph; open a ge_proto or ge_onnx dump, an .om, an .air or ATC's JSON"),
        document.sources.front().name);
}

Table nodeTable(const DocumentPtr& document, std::vector<NodeId> nodes, NodeColumns columns) {
    const GraphPtr open = document->annexes.find<OpenGraph>();
    std::vector<Field<NodeId>> fields{
        {{"name", Tr::translate("Node")}, [open](NodeId node) { return Cell(open->graph[node].name); }},
        {{"type", Tr::translate("Type")}, [open](NodeId node) { return Cell(open->graph[node].type); }},
    };
    if (columns == NodeColumns::All)
        fields.append_range(placeFields(open));
    if (open->join)
        fields.append_range(measureFields(open, document->trace->clock()));
    fields.push_back(
        {{"passes", Tr::translate("Passes")}, [open](NodeId node) { return Cell(listed(open->graph[node].passes)); }});
    fields.push_back({{"original_operators", Tr::translate("Original operators")},
                      [open](NodeId node) { return Cell(listed(open->graph[node].originalNames)); }});
    const auto rows = std::make_shared<const std::vector<NodeId>>(std::move(nodes));
    Table table = makeTable(rows->size(), [rows](std::size_t row) { return (*rows)[row]; }, std::move(fields));
    table.taskOfRow = [=](std::size_t row) { return open->taskOf(*document->trace, (*rows)[row]); };
    return table;
}

std::vector<TableKind> graphTables() {
    return {
        {"nodes",
         [](const DocumentPtr& document, const TimeSelection&) {
             return requireGraph(*document).transform([&](const GraphPtr& open) {
                 return nodeTable(document, {std::from_range, open->graph.nodeIds()}, NodeColumns::All);
             });
         }},
        {"events",
         [](const DocumentPtr& document, const TimeSelection&) {
             return requireGraph(*document).transform([&](const GraphPtr&) { return linkTable(document); });
         }},
    };
}

} // namespace npuscope
