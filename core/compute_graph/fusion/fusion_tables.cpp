#include "core/compute_graph/fusion/fusion_tables.h"

#include "core/base/translation.h"
#include "core/compute_graph/graph_tables.h"

#include <map>

namespace npuscope {
namespace {

using Entry = FusionResults::Entry;

void addResults(const FusionResults& results, PassBreakdown breakdown, std::vector<PassRow>& rows) {
    std::map<std::tuple<std::string_view, PassGroup, std::string_view>, std::size_t> places;
    for (const Entry& entry : results.entries) {
        const std::string_view graph =
            breakdown == PassBreakdown::ByGraph ? results.graphs[entry.record] : std::string_view();
        const auto [place, isNew] = places.try_emplace({graph, entry.group, entry.pass}, rows.size());
        if (isNew) {
            rows.push_back({entry.pass, entry.group, std::string(graph), entry});
            continue;
        }
        Entry& sum = *rows[place->second].counts;
        sum.matches = addSaturated(sum.matches, entry.matches);
        sum.effects = addSaturated(sum.effects, entry.effects);
        if (entry.repositoryHits)
            sum.repositoryHits = addSaturated(sum.repositoryHits.value_or(0), *entry.repositoryHits);
    }
    std::ranges::stable_sort(rows, std::greater{},
                             [](const PassRow& row) { return std::pair(row.counts->effects, row.counts->matches); });
    if (breakdown == PassBreakdown::ByGraph)
        std::ranges::stable_sort(rows, naturalLess, &PassRow::graph);
}

void addSwitched(const FusionSwitches& switches, std::vector<PassRow>& rows) {
    for (const PassGroup group : passGroups) {
        for (const std::string& name : switches.namesIn(group)) {
            const auto isListed = [&](const PassRow& row) {
                return row.pass == name && (switches.isLegacy() || row.group == group);
            };
            if (std::ranges::none_of(rows, isListed))
                rows.push_back({name, switches.isLegacy() ? std::nullopt : std::optional(group)});
        }
    }
}

void addNodes(const CompiledGraph& graph, bool addsRows, std::vector<PassRow>& rows) {
    std::map<std::string_view, std::vector<NodeId>> nodes;
    for (const NodeId node : graph.nodeIds())
        for (const std::string& pass : graph[node].passes)
            if (auto& own = nodes[pass]; own.empty() || own.back() != node)
                own.push_back(node);
    for (const auto& [pass, own] : nodes)
        if (addsRows && !std::ranges::contains(rows, pass, &PassRow::pass))
            rows.push_back({std::string(pass)});
    for (PassRow& row : rows)
        row.nodes = nodes[row.pass];
}

Field<PassRow> countField(const char* key, const char* title, Cell (*count)(const Entry&)) {
    return {{key, title, ColumnType::Count},
            [count](const PassRow& row) { return row.counts ? count(*row.counts) : Cell(); }};
}

} // namespace

Result<> requirePasses(const Document& document) {
    const Annexes& annexes = document.annexes;
    if (annexes.find<FusionSwitches>() || annexes.find<FusionResults>() || annexes.find<OpenGraph>())
        return {};
    return fail(
        Tr::translate("it names no passes; open a fusion_result.json, a fusion switch file or a compiled graph"),
        document.sources.front().name);
}

std::vector<PassRow> listPasses(const Document& document, const FusionSwitches* switches, PassBreakdown breakdown) {
    std::vector<PassRow> rows;
    if (const auto results = document.annexes.find<FusionResults>())
        addResults(*results, breakdown, rows);
    if (switches && breakdown == PassBreakdown::Total)
        addSwitched(*switches, rows);
    if (const auto open = document.annexes.find<OpenGraph>())
        addNodes(open->graph, breakdown == PassBreakdown::Total, rows);
    return rows;
}

Table passTable(const DocumentPtr& document, std::vector<PassRow> rows,
                std::shared_ptr<const FusionSwitches> switches) {
    const auto open = document->annexes.find<OpenGraph>();
    std::vector<Field<PassRow>> fields{
        {{"pass", Tr::translate("Pass")}, [](const PassRow& row) { return Cell(row.pass); }},
        {{"group", Tr::translate("Group")},
         [](const PassRow& row) { return row.group ? cellOf(nameOf(*row.group)) : Cell(); }},
    };
    if (std::ranges::any_of(rows, [](const PassRow& row) { return !row.graph.empty(); }))
        fields.push_back({{"graph", Tr::translate("Graph")}, [](const PassRow& row) { return Cell(row.graph); }});
    if (document->annexes.find<FusionResults>()) {
        fields.push_back(
            countField("matches", Tr::translate("Matches"), [](const Entry& sum) { return Cell(sum.matches); }));
        fields.push_back(
            countField("effects", Tr::translate("Effects"), [](const Entry& sum) { return Cell(sum.effects); }));
        fields.push_back(countField("refusals", Tr::translate("Refusals"), [](const Entry& sum) {
            return Cell(std::max<std::int64_t>(0, sum.matches - sum.effects));
        }));
    }
    if (std::ranges::any_of(rows, [](const PassRow& row) { return row.counts && row.counts->repositoryHits; }))
        fields.push_back(countField("repository_hits", Tr::translate("Repository hits"),
                                    [](const Entry& sum) { return cellOf(sum.repositoryHits); }));
    if (open)
        fields.push_back({{"nodes", Tr::translate("Nodes"), ColumnType::Count},
                          [](const PassRow& row) { return countCell(row.nodes.size()); }});
    if (switches) {
        // With no group known, a request holds only where both groups agree.
        const auto requestOf = [switches = std::move(switches)](const PassRow& row) {
            const auto request = switches->requestFor(row.group.value_or(PassGroup::Graph), row.pass);
            return row.group || switches->requestFor(PassGroup::Ub, row.pass).isOn == request.isOn
                       ? std::optional(request)
                       : std::nullopt;
        };
        fields.push_back({{"requested", Tr::translate("Requested")}, [requestOf](const PassRow& row) {
                              return cellOf(requestOf(row).transform(
                                  [](auto request) { return std::string(request.isOn ? "on" : "off"); }));
                          }});
        fields.push_back({{"rule", Tr::translate("By")}, [requestOf](const PassRow& row) {
                              return cellOf(requestOf(row).transform(
                                  [](auto request) { return std::string(nameOf(request.rule)); }));
                          }});
    }
    const auto shared = std::make_shared<const std::vector<PassRow>>(std::move(rows));
    Table table = makeTable(
        shared->size(), [shared](std::size_t row) -> const PassRow& { return (*shared)[row]; }, std::move(fields));
    table.taskOfRow = [shared, open, document](std::size_t row) {
        const auto& nodes = (*shared)[row].nodes;
        return nodes.empty() ? std::nullopt : std::optional(open->taskOf(*document->trace, nodes.front()));
    };
    return table;
}

void switchPass(FusionSwitches& switches, const PassRow& row, bool isOn) {
    for (const PassGroup group : passGroups)
        if (row.group.value_or(group) == group)
            switches.set(group, row.pass, isOn);
}

Table fusedNodeTable(const DocumentPtr& document) {
    const auto open = document->annexes.find<OpenGraph>();
    if (!open)
        return {};
    const auto isFused = [&](NodeId node) { return open->graph[node].isFused() || !open->graph[node].passes.empty(); };
    return nodeTable(document, {std::from_range, open->graph.nodeIds() | std::views::filter(isFused)},
                     NodeColumns::Fusion);
}

Table fusionTable(const DocumentPtr& document, const Fusion& fusion) {
    struct Row {
        std::string_view role;
        std::string name;
        std::string detail;
        std::optional<NodeId> node;
    };
    const auto open = document->annexes.find<OpenGraph>();
    const CompiledGraph& graph = open->graph;
    const auto rows = std::make_shared<std::vector<Row>>();
    const auto tensorAt = [&](Port port) {
        return std::string(graph.tensorOn({.from = port.node, .output = port.index}));
    };
    for (const std::string& fault : fusion.faults)
        rows->push_back({Tr::translate("fault"), {}, fault});
    for (const NodeId node : fusion.cycle)
        rows->push_back(
            {Tr::translate("cycle"), graph[node].name,
             std::ranges::binary_search(fusion.members, node) ? Tr::translate("inside") : Tr::translate("outside"),
             node});
    for (const auto& [source, readers] : fusion.inputs) {
        const std::vector ports(std::from_range,
                                readers | std::views::transform([&](Port port) { return describe(graph, port); }));
        rows->push_back({Tr::translate("input"), describe(graph, source),
                         std::string(trimmed(tensorAt(source) + Tr::translate(" to ") + listed(ports))), source.node});
    }
    for (const Port port : fusion.outputs)
        rows->push_back({Tr::translate("output"), describe(graph, port), tensorAt(port), port.node});
    for (const NodeId node : fusion.members)
        rows->push_back({Tr::translate("member"), graph[node].name, graph[node].type, node});
    Table table =
        makeTable<Row>(rows->size(), [rows](std::size_t row) -> const Row& { return (*rows)[row]; },
                       {{{"role", Tr::translate("Role")}, [](const Row& row) { return cellOf(row.role); }},
                        {{"name", Tr::translate("Node")}, [](const Row& row) { return Cell(row.name); }},
                        {{"detail", Tr::translate("Detail")}, [](const Row& row) { return Cell(row.detail); }}});
    table.taskOfRow = [=](std::size_t row) {
        return (*rows)[row].node.transform([&](NodeId node) { return open->taskOf(*document->trace, node); });
    };
    return table;
}

Table stageChangeTable(const DocumentPtr& document, std::vector<StageChange> changes, bool isLaterShown) {
    const auto rows = std::make_shared<const std::vector<StageChange>>(std::move(changes));
    Table table = makeTable<StageChange>(
        rows->size(), [rows](std::size_t row) -> const StageChange& { return (*rows)[row]; },
        {
            {{"change", Tr::translate("Change")},
             [](const StageChange& change) { return cellOf(nameOf(change.kind)); }},
            {{"name", Tr::translate("Node")}, [](const StageChange& change) { return Cell(change.name); }},
            {{"type", Tr::translate("Type")}, [](const StageChange& change) { return Cell(change.type); }},
            {{"passes", Tr::translate("By pass")},
             [](const StageChange& change) { return Cell(listed(change.passes)); }},
            {{"sources", Tr::translate("Made of")},
             [](const StageChange& change) { return Cell(listed(change.sources)); }},
        });
    if (isLaterShown)
        table.taskOfRow = [rows, document](std::size_t row) {
            return (*rows)[row].node.transform(
                [&](NodeId node) { return document->annexes.find<OpenGraph>()->taskOf(*document->trace, node); });
        };
    return table;
}

std::vector<TableKind> fusionTables() {
    const auto passes = [](PassBreakdown breakdown) {
        return [breakdown](const DocumentPtr& document, const TimeSelection&) -> Result<Table> {
            const auto switches = document->annexes.find<FusionSwitches>();
            RETURN_IF_FAILED(requirePasses(*document));
            return passTable(document, listPasses(*document, switches.get(), breakdown), switches);
        };
    };
    return {
        {"fused",
         [](const DocumentPtr& document, const TimeSelection&) {
             return requireGraph(*document).transform([&](const auto&) { return fusedNodeTable(document); });
         }},
        {"passes", passes(PassBreakdown::Total)},
        {"passes-by-graph", passes(PassBreakdown::ByGraph)},
    };
}

} // namespace npuscope
