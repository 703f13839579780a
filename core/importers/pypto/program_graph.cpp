#include "core/importers/pypto/program_graph.h"

#include "core/base/translation.h"

namespace npuscope::pypto {
namespace {

using Node = TaskGraph::Node;

std::string_view nameOfFunction(const Program& program, std::string_view hash) {
    const auto function = program.functions.find(hash);
    return function == program.functions.end() ? std::string_view() : function->second.name;
}

void describeCall(TaskGraph& graph, Node& node, const Program::Call& call) {
    if (!graph.detailOf(node, "semanticLabel"))
        graph.setDetail(node, "semanticLabel", call.label);
    graph.setDetail(node, "inputs", call.inputs);
    graph.setDetail(node, "outputs", call.outputs);
}

/// Null unless there is exactly one, since task ids do not say which root they belong to.
const Program::Function* onlyRootOf(const Program& program) {
    auto roots = program.functions | std::views::values | std::views::filter(&Program::Function::isRoot);
    return std::ranges::distance(roots) == 1 ? &roots.front() : nullptr;
}

/// Returns how many nodes the program does not know.
std::uint64_t describeByHash(TaskGraph& graph, const Program& program) {
    std::map<std::pair<std::string_view, std::int64_t>, const Program::Call*> calls;
    for (const auto& [hash, function] : program.functions)
        for (const Program::Call& call : function.calls)
            if (call.magic)
                calls.try_emplace({hash, *call.magic}, &call);

    std::uint64_t unknown = 0;
    for (Node& node : graph.nodes) {
        const auto detail = [&](std::string_view key) { return graph.detailOf(node, key).value_or(Value("")); };
        const std::string_view name = nameOfFunction(program, toText(detail("leafHash")));
        const std::string rootHash = toText(detail("rootHash"));
        const auto call = calls.find({rootHash, toInteger(detail("opmagic")).value_or(-1)});
        if (call != calls.end())
            describeCall(graph, node, *call->second);
        if (!name.empty()) {
            node.name = graph.strings.intern(name);
            node.isNameWeak = false;
        }
        unknown += name.empty() && node.core != LaneKind::Derived;
    }
    return unknown;
}

std::uint64_t describeByPlace(TaskGraph& graph, const Program& program) {
    const Program::Function* root = onlyRootOf(program);
    if (!root)
        return graph.nodes.size();
    std::uint64_t unknown = 0;
    for (Node& node : graph.nodes) {
        const auto call = std::ranges::lower_bound(root->calls, node.key.id, {}, &Program::Call::place);
        const bool isThere = call != root->calls.end() && call->place == node.key.id;
        const std::string_view name = isThere ? nameOfFunction(program, call->calleeHash) : "";
        // A place alone would also fit another program.
        if (!isThere || (node.name != StringId{} && graph.strings[node.name] != name)) {
            ++unknown;
            continue;
        }
        node.name = graph.strings.intern(name);
        describeCall(graph, node, *call);
    }
    return unknown;
}

void addCalls(TaskGraph& graph, const Program& program, const Program::Function& root, std::int64_t batch) {
    for (const Program::Call& call : root.calls) {
        Node node{{batch, call.place}, graph.strings.intern(nameOfFunction(program, call.calleeHash))};
        describeCall(graph, node, call);
        if (call.leaf)
            graph.setDetail(node, "subGraphId", *call.leaf);
        if (graph.hasBatches)
            graph.setDetail(node, "root", root.name);
        graph.nodes.push_back(node);
    }
}

void inferEdges(TaskGraph& graph, const Program::Function& root, std::int64_t batch) {
    std::map<std::int64_t, std::vector<std::int64_t>> writers;
    for (const Program::Call& call : root.calls)
        for (const std::int64_t tensor : call.writes)
            if (!std::ranges::contains(call.reads, tensor)) // Some versions list every input as an output too.
                writers[tensor].push_back(call.place);
    for (const Program::Call& call : root.calls)
        for (const std::int64_t tensor : call.reads)
            for (const std::int64_t writer : writers[tensor])
                graph.dependencies.push_back({{batch, writer}, call.place});
}

} // namespace

void describeNodes(TaskGraph& graph, const Program& program, Diagnostics& diagnostics) {
    diagnostics.warn(Tr::translate("a node's kernel is not in the program, which may be of another run"), {},
                     graph.hasBatches ? describeByHash(graph, program) : describeByPlace(graph, program));
}

std::optional<TaskGraph> statedGraphOf(const Program& program) {
    const Program::Function* root = onlyRootOf(program);
    if (!root || !root->edges)
        return std::nullopt;
    TaskGraph graph;
    addCalls(graph, program, *root, 0);
    for (const auto& [from, to] : *root->edges)
        graph.dependencies.push_back({{0, from}, to});
    return graph;
}

TaskGraph inferredGraphOf(const Program& program) {
    TaskGraph graph;
    graph.hasBatches = true;
    graph.certainty = Certainty::Inferred;
    std::int64_t batch = 0;
    for (const Program::Function& function : program.functions | std::views::values) {
        if (!function.isRoot)
            continue;
        addCalls(graph, program, function, batch);
        inferEdges(graph, function, batch++);
    }
    return graph;
}

} // namespace npuscope::pypto
