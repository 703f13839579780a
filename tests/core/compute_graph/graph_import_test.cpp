#include "core/compute_graph/open_graph.h"
#include "core/importers/ge/wire/text_chunks.h"
#include "tests/support/files.h"
#include "tests/support/ge_fixtures.h"
#include "tests/support/suite.h"
#include "tests/support/traces.h"

#include <rapidcheck.h>

#include <format>

using namespace npuscope;
using namespace npuscope::test;

class GraphImportTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyFormGivesTheSameGraph();
    void nodesLieAtTheirDepth();
    void compressedAttributesAreRestored();
    void aCompiledSubgraphReplacesItsCopy();
    void weightsAreNotKept();
    void chunksHoldWholeNodesWhateverTheStringsHold();
    void aCutDumpKeepsItsWholeNodes();
    void badFilesAreRefusedWithTheirPlace();
    void aNewDataTypeKeepsItsName();
    void aFolderListsItsStagesAndOpensBuild();
    void anAclGraphHasOrderAndNoTime();
    void nodesJoinTheirMeasuredTasks();
};

#ifndef Q_MOC_RUN

namespace {

using namespace std::string_literals;

const OpenGraph& graphOf(const DocumentPtr& document) {
    return *document->annexes.find<OpenGraph>();
}

std::string countsOf(const DocumentPtr& document) {
    const auto [graphs, nodes, data, control, streams, sends, recvs, matched] = graphOf(document).graph.counts;
    return std::format("{} {} {} {} {} {} {} {}", graphs, nodes, data, control, streams, sends, recvs, matched);
}

std::string wireEntry(int field, const std::string& key, const std::string& value) {
    return wireBytes(field, wireBytes(1, key) + wireBytes(2, value));
}

std::string wireOp(const std::string& name, const std::string& type, const std::string& more = {}) {
    return wireBytes(6, wireBytes(1, name) + wireBytes(2, type) + more);
}

std::string wireGraph(const std::string& name, const std::string& ops) {
    return wireBytes(7, wireBytes(1, name) + ops);
}

std::string twoStreamsAsText() {
    return graphText({opText("a", "Relu", 0, {}, "output_desc { dtype: DT_FLOAT16 shape { dim: 2 dim: -1 } }"),
                      opText("send", "Send", 0, {"a:-1"}, attributeText("event_id", "i: 0")),
                      opText("recv", "Recv", 1, {}, attributeText("event_id", "i: 0")),
                      opText("b", "Abs", 1, {"a:0", "", "recv:-1"})});
}

std::string twoStreamsAsWire() {
    const std::string event = wireEntry(10, "event_id", wireNumber(3, 0));
    const std::string tensor = wireNumber(2, 2) + wireBytes(3, wireNumber(1, 2) + wireNumber(1, -1));
    return wireGraph(
        "g",
        wireOp("a", "Relu", wireBytes(34, tensor)) + wireOp("send", "Send", wireBytes(5, "a:-1") + event) +
            wireOp("recv", "Recv", wireNumber(22, 1) + event) +
            wireOp("b", "Abs", wireNumber(22, 1) + wireBytes(5, "a:0") + wireBytes(5, "") + wireBytes(5, "recv:-1")));
}

} // namespace

void GraphImportTest::everyFormGivesTheSameGraph() {
    const std::string onnx = R"(ir_version: 6 producer_name: "GE" graph {
        node { name: "a" op_type: "ge:Relu" attribute { name: "stream_id" type: INT }
               attribute { name: "output_desc_dtype:0" s: "DT_FLOAT16" type: STRING }
               attribute { name: "output_desc_shape:0" ints: 2 ints: -1 type: INTS } }
        node { input: "a:-1" name: "send" op_type: "ge:Send" attribute { name: "event_id" type: INT } }
        node { name: "recv" op_type: "ge:Recv" attribute { name: "event_id" type: INT } attribute { name: "stream_id" i: 1 type: INT } }
        node { input: "a:0" input: "" input: "recv:-1" name: "b" op_type: "ge:Abs" attribute { name: "stream_id" i: 1 type: INT } }
        name: "g" })";
    const std::string json = R"({"attr": [{"key": "x", "value": null}], "graph": [{"op": [
        {"name": "a", "type": "Relu", "output_desc": [{"dtype": "DT_FLOAT16", "shape": {"dim": [2, -1]}}]},
        {"type": "Send", "name": "send", "input": ["a:-1"], "attr": [{"key": "event_id", "value": {"i": 0}}]},
        {"name": "recv", "type": "Recv", "stream_id": 1, "attr": [{"key": "event_id", "value": null}]},
        {"name": "b", "type": "Abs", "stream_id": 1, "input": ["a:0", "", "recv:-1"], "novel": 1}], "name": "g"}]})";
    const std::string model = twoStreamsAsWire();
    const std::string narrow = omBytes({{{1, "weights"}, {0, model}}}, false);
    for (const std::string& bytes :
         {twoStreamsAsText(), "\xef\xbb\xbf# saved\r\n" + twoStreamsAsText(), onnx, json, model, narrow,
          omBytes({{{8, "io"}, {0, model}, {3, "kernels"}}}, true), omBytes({{{6, "flow"}, {7, narrow}}}, true, 3)}) {
        const DocumentPtr document = loadText(bytes);
        CHECK_EQ(countsOf(document), "1 4 1 2 2 1 1 1");
        CHECK_EQ(describeEdges(*document->trace),
                 Lines{"a -data-> b", "a -dependency-> send", "recv -dependency-> b", "send -sync-> recv"});
        CHECK_CONTAINS(describeAttributes(*document->trace, "a"), "Output 0=FLOAT16[2,?]");
        CHECK_EQ(describeDiagnostics(*document), "");
    }
}

void GraphImportTest::nodesLieAtTheirDepth() {
    const DocumentPtr document = loadText(twoStreamsAsText());
    CHECK_EQ(document->trace->clock().kind, TimeKind::Order);
    CHECK_EQ(describeTasks(*document->trace), Lines{"g / Stream 0:0 a 0..1", "g / Stream 0:0 send 1..2",
                                                    "g / Stream 1:0 recv 2..3", "g / Stream 1:0 b 3..4"});
}

void GraphImportTest::compressedAttributesAreRestored() {
    std::string keys;
    std::string holdsText;
    for (int index = 0; index < 130; ++index) {
        keys += wireBytes(2, index == 129 ? "pass_name" : std::format("key{}", index));
        holdsText += wireNumber(5, index == 129 || index == 1 ? 1 : 0);
    }
    const std::string tables =
        wireEntry(11, "attr_name_enum", wireBytes(1, keys)) +
        wireEntry(11, "attrs_use_string_value", wireBytes(1, holdsText)) +
        wireEntry(11, "attr_value_enum", wireBytes(1, wireBytes(2, "First") + wireBytes(2, "Second")));
    const std::string attributes = wireEntry(10, "\0\3\2"s, wireBytes(1, wireNumber(3, 1) + wireNumber(3, 0))) +
                                   wireEntry(10, "\0\1"s, wireNumber(3, 7)) + wireEntry(10, "\0\2"s, wireNumber(3, 1));
    const DocumentPtr document =
        loadText(omBytes({{{0, wireGraph("g", wireOp("a", "Conv", attributes)) + tables}}}, true));
    CHECK_EQ(graphOf(document).graph.nodes[0].passes, Lines{"Second", "First"});
    CHECK_CONTAINS(describeAttributes(*document->trace, "a"), "key0=7 key1=Second");
}

void GraphImportTest::aCompiledSubgraphReplacesItsCopy() {
    const std::string root =
        wireGraph("root", wireOp("call", "PartitionedCall", wireBytes(35, "") + wireBytes(35, "sub")) +
                              wireOp("end", "NetOutput")) +
        wireGraph("sub", wireOp("uncompiled", "Add"));
    const DocumentPtr document =
        loadText(omBytes({{{0, root}}, {{0, wireGraph("sub", wireOp("compiled", "Add"))}}}, true));
    const CompiledGraph& graph = graphOf(document).graph;
    CHECK_EQ(countsOf(document), "3 4 0 0 2 0 0 0");
    CHECK_EQ(Lines(std::from_range, graph.nodes | std::views::transform(&GraphNode::name)),
             Lines{"call", "compiled", "end"});
    CHECK_EQ(graph.ownerOf(NodeId{1}), NodeId{0});
}

void GraphImportTest::weightsAreNotKept() {
    std::string escaped;
    for (int count = 0; count < 300'000; ++count)
        escaped += R"(\"\\)";
    const std::string weights(1 << 20, 'w');
    for (const std::string& bytes :
         {graphText(
              {opText("w", "Const", -1, {},
                      attributeText("value", std::format(R"(t {{ desc {{ dtype: DT_INT8 }} data: "{}" }})", escaped)) +
                          attributeText("blob", std::format(R"(s: "{}")", escaped))),
               opText("b", "Abs", 0, {"w:0"})}),
          wireGraph("g", wireOp("w", "Const",
                                wireEntry(10, "value",
                                          wireBytes(12, wireBytes(1, wireNumber(2, 3)) + wireBytes(2, weights))) +
                                    wireEntry(10, "blob", wireBytes(2, weights))) +
                             wireOp("b", "Abs", wireBytes(5, "w:0")))}) {
        const DocumentPtr document = loadText(bytes);
        const std::string attributes = describeAttributes(*document->trace, "w");
        CHECK_CONTAINS(attributes, "bytes in the file, not kept) value=INT8[]");
        QVERIFY(attributes.size() < 300);
        CHECK_EQ(graphOf(document).graph.counts.dataEdges, 1);
    }
}

void GraphImportTest::chunksHoldWholeNodesWhateverTheStringsHold() {
    QVERIFY(rc::check([] {
        const auto pieces = rc::gen::container<Lines>(
            rc::gen::element<std::string>("}", "{", R"(\")", R"(\\)", "#", "'", "dtype: DT_X", "a"));
        Lines ops;
        for (const Lines& name : *rc::gen::nonEmpty(rc::gen::container<std::vector<Lines>>(pieces)))
            ops.push_back(opText(std::string(std::from_range, name | std::views::join), "Add", 0, {}, "# \" }\n"));
        const std::string text = graphText(ops);
        const TemporaryDirectory scratch;
        const auto source = openFile(scratch.write("dump", text));
        ge::TextChunker chunker(**source, *rc::gen::inRange<std::size_t>(1, 400));
        std::string joined;
        while (const auto chunk = chunker.next().value()) {
            RC_ASSERT(chunk->firstLine == 1U + std::ranges::count(joined, '\n'));
            if (chunk->continuesGraph)
                joined.pop_back();
            joined += chunk->text.substr(chunk->continuesGraph ? std::strlen("graph {") : 0);
        }
        RC_ASSERT(joined == text && !chunker.remainder());
    }));
}

void GraphImportTest::aCutDumpKeepsItsWholeNodes() {
    const std::string text = twoStreamsAsText();
    const DocumentPtr document = loadText(text.substr(0, text.find("Abs")));
    CHECK_EQ(graphOf(document).graph.nodes.size(), 3);
    CHECK_CONTAINS(describeDiagnostics(*document), "cut short");
    CHECK_CONTAINS(errorOfText(text.substr(0, text.find("Relu"))), "it holds no node");
    CHECK_CONTAINS(errorOfText(std::string(text).insert(text.find("\"Send"), "[")), "line 3: it is not valid");
}

void GraphImportTest::badFilesAreRefusedWithTheirPlace() {
    Lines ops(9000, opText("a", "Add", 0));
    ops.back() = "op { id: seven }";
    CHECK_CONTAINS(errorOfText(graphText(ops)), "line 9001: it is not valid protobuf text");
    CHECK_CONTAINS(errorOfText(R"({"graph": [{"op": [{"name": "a"}, nonsense]}]})"), "byte 36");

    const std::string om = omBytes({{{0, twoStreamsAsWire()}, {1, "weights"}}}, false);
    CHECK_CONTAINS(errorOfText(om.substr(0, om.size() - 3)), "cut short");
    const auto changed = [&](std::size_t offset, char byte) {
        return errorOfText(std::string(om).replace(offset, 1, 1, byte));
    };
    CHECK_CONTAINS(changed(80, 1), "encrypted");
    CHECK_CONTAINS(changed(82, 5), "bundle is unsupported");
    CHECK_CONTAINS(changed(256 + 15, 0x7f), "byte 256: its table of partitions");
    QVERIFY(rc::check([&] {
        std::string damaged = om;
        damaged[*rc::gen::resize(rc::kNominalSize, rc::gen::inRange<std::size_t>(4, om.size()))] =
            *rc::gen::arbitrary<char>();
        const std::string error = errorOfText(damaged);
        if (error.empty())
            RC_ASSERT(graphOf(loadText(damaged)).graph.nodes.size() <= 4U);
        else
            RC_ASSERT(error.contains("/input"));
    }));
}

void GraphImportTest::aNewDataTypeKeepsItsName() {
    const DocumentPtr document =
        loadText(graphText({opText("dtype: DT_A", "Cast", 0, {}, "output_desc { dtype: DT_FLOAT2_E1M0 }")}));
    CHECK_CONTAINS(describeAttributes(*document->trace, "dtype: DT_A"), "Output 0=FLOAT2_E1M0[]");
}

void GraphImportTest::aFolderListsItsStagesAndOpensBuild() {
    const TemporaryDirectory scratch;
    scratch.write("ge_proto_00000_graph_0_PreRunBegin.txt", graphText({opText("a", "Relu", 0)}));
    scratch.write("ge_proto_00001_graph_0_Build.txt", twoStreamsAsText());
    scratch.write("ge_onnx_00001_graph_0_Build.pbtxt", R"(graph { node { name: "a" op_type: "ge:Relu" } })");
    scratch.write("ge_proto_00002_graph_0_Later.txt", twoStreamsAsText());
    const DocumentPtr built = loadPath(scratch.path());
    CHECK_EQ(built->runs.names, Lines{"PreRunBegin", "Build", "Later"});
    CHECK_EQ(built->runs.chosen, 1);
    CHECK_CONTAINS(describeDiagnostics(*load({{scratch.path()}, {.run = "prerunbegin"}})),
                   "no streams yet; open the Build stage");
    CHECK_CONTAINS(loadDocument({{scratch.path()}, {.run = "x"}}).error().message,
                   "there are: PreRunBegin, Build, Later");
}

void GraphImportTest::anAclGraphHasOrderAndNoTime() {
    const DocumentPtr document = loadText(R"([
        {"ph":"X","name":"EVENT_WAIT_18446744073709551615","pid":"1 aclGraph","tid":"stream1","ts":0,"dur":9.5},
        {"ph":"X","name":"MEM_WAIT_VALUE_8","pid":"1 aclGraph","tid":"stream1","ts":10,"dur":9.5},
        {"ph":"X","name":"MEM_WRITE_VALUE_8","pid":"1 aclGraph","tid":"stream2","ts":0,"dur":9.5},
        {"ph":"X","name":"EVENT_RECORD_18446744073709551615_2","pid":"1 aclGraph","tid":"stream2","ts":50,"dur":9.5},])");
    CHECK_EQ(countsOf(document), "1 4 0 0 2 1 1 1");
    CHECK_EQ(document->trace->edges().count(EdgeKind::Sync), 2);
    CHECK_EQ(document->trace->span(), TimeRange{0, 4});
}

void GraphImportTest::nodesJoinTheirMeasuredTasks() {
    const TemporaryDirectory scratch;
    const auto graph = scratch.write(
        "model.txt", graphText({opText("x", "Data", 0),
                                opText("conv", "Conv2D", 0, {"x:0"},
                                       attributeText("_datadump_original_op_names", R"(list { s: "c" s: "relu" })")),
                                opText("pool", "Pool", 1, {"conv:0"}), opText("lost", "Abs", 1)}));
    const auto profile = scratch.write(
        "op_summary.csv", "Model ID,Task ID,Stream ID,Op Name,OP Type,Task Type,Task Start Time(us),Task Duration(us)\n"
                          "1,1,40,conv,Conv2D,AI_CORE,10,2\n1,2,41,pool,Pool,AI_CORE,12,1\n"
                          "1,1,40,conv,Conv2D,AI_CORE,20,4\n2,1,50,conv,Conv2D,AI_CORE,30,100\n");
    const DocumentPtr document = load({{graph, profile}});
    const OpenGraph& open = graphOf(document);
    CHECK_EQ(document->trace->clock().kind, TimeKind::Measured);
    CHECK_EQ(open.join->text(), "2 of the graph's 3 operators (66%) joined 3 measured tasks by name");
    CHECK_EQ(open.join->measures[1].total, 6000);
    CHECK_CONTAINS(describeAttributes(*document->trace, "conv"), "Original operators=c, relu");
    CHECK_EQ(open.nodeOf(*document->trace, taskNamed(*document->trace, "lost")), NodeId{3});
}

#endif

const bool isRegistered = registerSuite<GraphImportTest>();

#include "graph_import_test.moc"
