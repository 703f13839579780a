#include "tests/bench/workloads/graph_workloads.h"

#include "tests/bench/workloads/workload.h"
#include "tests/support/ge_fixtures.h"

#include <format>
#include <optional>
#include <print>
#include <ranges>

namespace npuscope::bench {
namespace {

using Path = std::filesystem::path;

struct Operator {
    std::string name;
    std::string type;
    std::int64_t stream;
    std::vector<std::string> inputs;
    /// Set for a Send or a Recv.
    std::optional<std::int64_t> event;

    std::string eachInput(std::format_string<const std::string&> pattern) const {
        std::string text;
        for (const std::string& input : inputs)
            text += std::format(pattern, input);
        return text;
    }
};

std::vector<Operator> operatorsOf(std::int64_t nodes, std::int64_t streams) {
    std::vector<Operator> operators;
    std::vector<std::string> latest(streams);
    for (std::int64_t op = 0; std::ssize(operators) < nodes; ++op) {
        const std::int64_t stream = op % streams;
        const std::int64_t other = scattered(op, streams);
        std::vector<std::string> inputs;
        if (!latest[stream].empty())
            inputs.push_back(latest[stream] + ":0");
        if (op % 3 == 0 && other != stream && !latest[other].empty()) {
            operators.push_back({std::format("Send_{}", op), "Send", other, {latest[other] + ":-1"}, op});
            operators.push_back({std::format("Recv_{}", op), "Recv", stream, {}, op});
            inputs.append_range(std::array{latest[other] + ":0", std::format("Recv_{}:-1", op)});
        }
        latest[stream] = std::format("layer{}/MatMul_{}", op / streams, op);
        operators.push_back({latest[stream], "MatMul", stream, std::move(inputs)});
    }
    return operators;
}

void writeProtoText(const Path& path, const std::vector<Operator>& operators) {
    std::ofstream out = createFile(path);
    out << "graph {\n  name: \"synthetic\"\n";
    for (const auto& [id, op] : std::views::enumerate(operators))
        std::println(out, "  op {{\n    name: \"{}\"\n    type: \"{}\"\n    id: {}\n    stream_id: {}\n   {} {}\n  }}",
                     op.name, op.type, id, op.stream, op.eachInput(R"( input: "{}")"),
                     op.event ? test::attributeText("event_id", std::format("i: {}", *op.event))
                              : R"(output_desc { dtype: DT_FLOAT16 shape { dim: 128 dim: 1024 } layout: "ND" })");
    out << "}\n";
}

/// Two stages, of which the later has fused one operator in ten, with the report of its passes.
Path writeStages(const Path& folder, std::int64_t nodes) {
    std::vector<Operator> operators = operatorsOf(nodes, 8);
    writeProtoText(folder / "ge_proto_00000_graph_0_PreRunBegin.txt", operators);
    std::ofstream out = createFile(folder / "ge_proto_00001_graph_0_Build.txt");
    out << "graph { name: \"synthetic\"\n";
    for (const auto& [id, op] : std::views::enumerate(operators)) {
        std::string more = op.event ? test::attributeText("event_id", std::format("i: {}", *op.event)) : "";
        if (!op.event && id % 10 == 0)
            more = test::attributeText("_datadump_original_op_names",
                                       std::format(R"(list {{ s: "{0}" s: "{0}_bias" }})", op.name)) +
                   test::attributeText("pass_name", std::format(R"(list {{ s: "Pass{}" }})", id % 300));
        out << test::opText(op.name, op.type, static_cast<int>(op.stream), op.inputs,
                            std::format("id: {} {}", id, more));
    }
    out << "}\n";
    std::ofstream results = createFile(folder / "fusion_result.json");
    for (std::int64_t entry = 0; entry <= nodes / 10; ++entry)
        std::print(
            results,
            R"({}"session_and_graph_id_0_{}":{{"graph_fusion":{{"Pass{}":{{"match_times":"2","effect_times":"1"}}}}}})",
            entry == 0 ? '{' : ',', entry, entry % 300);
    results << '}';
    return folder;
}

Path writeSwitches(const Path& folder, std::int64_t passes) {
    std::ofstream out = createFile(folder / "fusion_switch.cfg");
    for (std::int64_t pass = 0; pass < passes; ++pass)
        std::println(out, "Pass{}:{}", pass, pass % 3 == 0 ? "off" : "on");
    return folder / "fusion_switch.cfg";
}

Path writeOnnxText(const Path& folder, std::int64_t nodes) {
    std::ofstream out = createFile(folder / "ge_onnx_Build.pbtxt");
    out << "ir_version: 6\nproducer_name: \"GE\"\ngraph {\n";
    for (const Operator& op : operatorsOf(nodes, 1))
        std::println(out,
                     R"(  node {{{} name: "{}" op_type: "ge:{}" attribute {{ name: "stream_id" i: {} type: INT }} }})",
                     op.eachInput(R"( input: "{}")"), op.name, op.type, op.stream);
    out << "  name: \"synthetic\"\n}\n";
    return folder / "ge_onnx_Build.pbtxt";
}

Path writeAtcJson(const Path& folder, std::int64_t nodes) {
    const std::vector<Operator> operators = operatorsOf(nodes, 64);
    std::ofstream out = createFile(folder / "model.json");
    out << R"({"graph":[{"name":"synthetic","op":)";
    writeList(out, 0, std::ssize(operators), 1, [&](std::int64_t id) {
        const Operator& op = operators[id];
        return std::format(R"({{"name":"{}","type":"{}","id":{},"stream_id":{},"input":[{}""],"attr":[{}]}})", op.name,
                           op.type, id, op.stream, op.eachInput(R"("{}",)"),
                           op.event ? std::format(R"({{"key":"event_id","value":{{"i":{}}}}})", *op.event) : "");
    });
    out << "}]}";
    return folder / "model.json";
}

/// With no events, so that the checks have much to find.
Path writeBinary(const Path& folder, std::int64_t nodes, bool isOfflineModel) {
    using test::wireBytes;
    std::string graph = wireBytes(1, "synthetic");
    for (const auto& [id, op] : std::views::enumerate(operatorsOf(nodes, 4))) {
        std::string fields = wireBytes(1, op.name) + wireBytes(2, op.event ? "NoOp" : op.type) +
                             test::wireNumber(20, id) + test::wireNumber(22, op.stream);
        for (const std::string& input : op.inputs)
            fields += wireBytes(5, input);
        graph += wireBytes(6, fields);
    }
    const std::string model = wireBytes(7, graph);
    const Path file = folder / (isOfflineModel ? "model.om" : "model.air");
    createFile(file) << (isOfflineModel ? test::omBytes({{{0, model}}}, true) : model);
    return file;
}

Path writeAclGraph(const Path& folder, std::int64_t nodes) {
    const std::vector<Operator> operators = operatorsOf(nodes, 16);
    std::ofstream out = createFile(folder / "acl_graph.json");
    writeList(out, 0, std::ssize(operators), 1, [&](std::int64_t id) {
        const Operator& op = operators[id];
        return std::format(
            R"({{"pid":"1 aclGraph","tid":"stream {0}","ph":"X","name":"{1}","ts":{2}0,"dur":9,)"
            R"("args":{{"Model Id":1,"Stream Id":{0},"Task Id":{2}}}}})",
            op.stream,
            op.event ? std::format("EVENT_{}_{}", op.type == "Send" ? "RECORD" : "WAIT", *op.event) : op.name, id);
    });
    return folder / "acl_graph.json";
}

} // namespace

void writeGraphDump(const Path& path, std::int64_t nodes, std::int64_t streams) {
    writeProtoText(path, operatorsOf(nodes, streams));
}

std::vector<Workload> graphWorkloads() {
    return {
        {"graph-stages", 10'000, writeStages},
        {"graph-streams", 10'000,
         [](const Path& folder, std::int64_t nodes) {
             writeGraphDump(folder / "ge_proto_Build.txt", nodes, 500);
             return folder / "ge_proto_Build.txt";
         }},
        {"graph-onnx", 10'000, writeOnnxText},
        {"graph-json", 10'000, writeAtcJson},
        {"graph-om", 10'000, std::bind_back(writeBinary, true)},
        {"graph-air", 2'000, std::bind_back(writeBinary, false)},
        {"acl-graph", 10'000, writeAclGraph},
        {"fusion-switches", 200, writeSwitches},
    };
}

} // namespace npuscope::bench
