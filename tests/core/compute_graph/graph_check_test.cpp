#include "core/compute_graph/fusion/fusion_request.h"
#include "core/compute_graph/fusion/fusion_tables.h"
#include "core/compute_graph/graph_checks.h"
#include "core/compute_graph/open_graph.h"
#include "core/layout/document_graph.h"
#include "core/layout/row_order.h"
#include "core/query/checks.h"
#include "tests/support/files.h"
#include "tests/support/ge_fixtures.h"
#include "tests/support/suite.h"
#include "tests/support/traces.h"

#include <rapidcheck.h>

#include <format>

using namespace npuscope;
using namespace npuscope::test;

class GraphCheckTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void eachFaultIsFound();
    void everyKindOfSyncOrders();
    void whatCannotBeCheckedDoesNotPass();
    void noSyncVanishesFromTheStreamView();
    void theStreamViewFoldsAndFilters();
    void rowsOfAChainAreBroughtTogether();
    void layersNeverOverlapAndEdgesPointRight();
    void theCycleCheckAgreesWithBruteForce();
    void aBoundaryIsValidated();
    void stagesAreCompared();
    void resultsOpenInAllLayouts();
    void switchesFollowTheirRulesAndKeepTheRest();
};

#ifndef Q_MOC_RUN

namespace {

const CompiledGraph& graphOf(const DocumentPtr& document) {
    return document->annexes.find<OpenGraph>()->graph;
}

/// "verdict; kind task task; ..."
std::string checked(const Lines& ops) {
    const CheckedRun run = checkDocument(loadText(graphText(ops)), RunScope::All).at(0);
    std::string text(nameOf(run.verdict()));
    for (const Finding& finding : run.findings) {
        text += "; " + finding.kind;
        for (const TaskId task : finding.tasks)
            text += ' ' + run.describeTask(task);
    }
    return text;
}

LaneGraph viewOf(const DocumentPtr& document, const ViewOptions& options = {}, const std::string& selected = {}) {
    const Trace& trace = *document->trace;
    return buildDocumentGraph(*document,
                              {TimeSelection::wholeOf(trace),
                               selected.empty() ? std::nullopt : std::optional(taskNamed(trace, selected)), options});
}

std::string describe(const LaneGraph& view) {
    std::string text;
    for (const LaneGraph::Node& node : view.nodes)
        text += node.label + ' ';
    for (const LaneGraph::Arrow& arrow : view.arrows)
        text += std::format("| {} {} {} ", view.nodes[arrow.from].label, arrow.label, view.nodes[arrow.to].label);
    return text;
}

std::uint32_t below(std::size_t bound) {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<std::uint32_t>(0, bound));
}

DocumentPtr randomDag() {
    Lines ops;
    for (std::uint32_t node = 0, count = 1 + below(14); node < count; ++node) {
        Lines inputs;
        for (std::uint32_t left = node == 0 ? 0 : below(4); left > 0; --left)
            inputs.push_back(std::format("n{}:{}", below(node), static_cast<int>(below(3)) - 1));
        ops.push_back(opText(std::format("n{}", node), "Add", 0, inputs));
    }
    return loadText(graphText(ops));
}

} // namespace

void GraphCheckTest::eachFaultIsFound() {
    const std::string a = opText("a", "Relu", 0);
    const std::string b = opText("b", "Abs", 1, {"a:0"});
    CHECK_EQ(checked({a, sendText(0, 0), recvText(0, 1), b}), "pass");
    CHECK_EQ(checked({a, b}), "fail; missing_sync b a");
    CHECK_EQ(checked({sendText(0, 0), a, recvText(0, 1), b}), "fail; missing_sync b a");
    CHECK_EQ(checked({opText("a", "Const", 0), b}), "pass");
    CHECK_EQ(checked({a, sendText(0, 0), sendText(1, 0), recvText(0, 1), b}), "fail; unmatched_post send1");
    CHECK_EQ(checked({a, sendText(0, 0), recvText(0, 1), recvText(1, 1), b}), "fail; unmatched_wait recv1");
    CHECK_EQ(checked({recvText(1, 0), a, sendText(0, 0), recvText(0, 1), b, sendText(1, 1)}),
             "fail; deadlock recv1 send1 recv0 send0");
    CHECK_EQ(checked({recvText(0, 0), sendText(0, 0)}), "fail; deadlock recv0 send0");
    CHECK_EQ(checked({a, sendText(0, 0), opText("c", "Abs", 0), sendText(1, 0), recvText(0, 1), recvText(1, 1), b}),
             "pass; redundant_event recv0 send0");
}

void GraphCheckTest::everyKindOfSyncOrders() {
    const auto with = [](const char* name, const char* type, int stream, const char* key, const char* value,
                         const Lines& inputs = {}) {
        return opText(name, type, stream, inputs, attributeText(key, value));
    };
    const std::string a = opText("a", "Relu", 0);
    const std::string b = opText("b", "Abs", 1, {"a:0"});
    const std::string notify = with("s", "SendNotify", 0, "notify_id", "i: 0");
    CHECK_EQ(checked({a, notify, with("r", "RecvNotify", 1, "notify_id", "i: 0"), b}), "pass");
    CHECK_EQ(checked({a, notify, recvText(0, 1), b}), "fail; unmatched_post s; unmatched_wait recv0; missing_sync b a");
    CHECK_EQ(checked({with("a", "Relu", 0, "_send_event_ids", "list { i: 4 }"),
                      with("b", "Abs", 1, "_recv_event_ids", "list { i: 4 }", {"a:0"})}),
             "pass");
    CHECK_EQ(checked({a, with("go", "StreamActive", 0, "active_stream_list", "list { i: 1 }"), b,
                      with("again", "StreamActive", 1, "active_stream_list", "list { i: 0 }")}),
             "pass");
    CHECK_EQ(checked({with("a", "Relu", 0, "_attached_stream_id", "i: 2"), sendText(0, 2), recvText(0, 1), b}), "pass");
    CHECK_EQ(checked({a, sendText(0, 0), recvText(0, 1), b, opText("c", "Abs", 0), sendText(0, 0, "_Reuse_1"),
                      recvText(0, 1, "_Reuse_1"), opText("d", "Abs", 1, {"c:0"})}),
             "pass");
}

void GraphCheckTest::whatCannotBeCheckedDoesNotPass() {
    CHECK_EQ(checked({opText("a", "Relu", 0)}), "incomplete");
    const TemporaryDirectory scratch;
    const auto early = scratch.write("ge_proto_00020_AfterAssignedLogicalStreams.txt",
                                     graphText({opText("a", "Relu", 0), opText("b", "Abs", 1, {"a:0"})}));
    CHECK_EQ(checkDocument(loadPath(early), RunScope::All).at(0).outcome(), "incomplete");
    const std::string cut = graphText({recvText(0, 1), sendText(0, 0)});
    CHECK_EQ(checkDocument(loadText(cut.substr(0, cut.find("send0"))), RunScope::All).at(0).outcome(),
             "incomplete: 1 warning");
}

void GraphCheckTest::noSyncVanishesFromTheStreamView() {
    const DocumentPtr document = loadText(
        graphText({sendText(0, 0), opText("a", "Relu", 0), sendText(1, 0), sendText(9, 0), opText("b", "Abs", 1),
                   recvText(0, 1), sendText(2, 1), recvText(1, 1), opText("c", "Abs", 1), recvText(2, 2'000'000'000)},
                  "x_Send_y"));
    CHECK_EQ(describe(viewOf(document, {.shortensArrows = false})),
             "send0 a send9 b recv0 send2 c recv2 | send0 Event0 recv0 | a Event1 c | send2 Event2 recv2 ");
    const LaneGraph all = viewOf(document, {.showsSyncNodes = true, .shortensArrows = false});
    CHECK_EQ(all.nodes.size(), 10);
    CHECK_EQ(all.bands.at(0).subtitle, "4 nodes (1+3)");
    for (const LaneGraph::Arrow& arrow : all.arrows)
        QVERIFY(all.nodes[arrow.from].column < all.nodes[arrow.to].column);
}

void GraphCheckTest::theStreamViewFoldsAndFilters() {
    const DocumentPtr document = loadText(graphText(
        {opText("p", "Abs", 0), opText("q", "Abs", 0), opText("r", "Abs", 0),
         opText("if", "StreamSwitch", 0, {}, attributeText("active_stream_list", "list { i: 1 }")),
         opText("t", "Abs", 0),
         opText("go", "StreamActive", 1, {},
                attributeText("active_stream_list", "list { i: 2 }") + attributeText("_stream_label", R"(s: "body")")),
         opText("u", "Abs", 2)}));
    const LaneGraph folded = viewOf(document, {.foldsQuietRuns = true});
    CHECK_EQ(describe(folded), "3 nodes if t go u | if active go | go active u ");
    CHECK_EQ(folded.nodeOf(*document->trace, taskNamed(*document->trace, "q")), 0);
    CHECK_EQ(folded.bands.at(1).subtitle, "1 node\nbranch, label body");
    QVERIFY(!folded.bands[0].isBranch && folded.bands[2].isBranch);
    CHECK_EQ(describe(viewOf(document, {.graphScope = GraphScope::Neighbours}, "go")),
             "p q r if go u | if active go | go active u ");
}

void GraphCheckTest::rowsOfAChainAreBroughtTogether() {
    const std::vector<RowLink> links{{0, 3}, {3, 1}, {1, 4}, {4, 2}};
    CHECK_EQ(orderRows(std::vector(5, 0U), links), std::vector{0U, 3U, 1U, 4U, 2U});
    const std::vector grouped = orderRows(std::vector{0U, 0U, 0U, 1U, 1U}, links);
    QVERIFY(grouped[3] >= 3 && grouped[4] >= 3);
}

void GraphCheckTest::layersNeverOverlapAndEdgesPointRight() {
    QVERIFY(rc::check([] {
        const LaneGraph view = viewOf(randomDag(), {.graphStyle = GraphStyle::Dataflow});
        for (const auto [left, right] : std::views::cartesian_product(view.nodes, view.nodes))
            RC_ASSERT(&left == &right || left.column != right.column || std::abs(left.row - right.row) > 0.99F);
        for (const LaneGraph::Arrow& arrow : view.arrows) {
            const int first = view.nodes[arrow.from].column + 1;
            RC_ASSERT(view.nodes[arrow.to].column == first + std::ssize(arrow.bends));
            for (const LaneGraph::Node& node : view.nodes)
                if (node.column >= first && node.column < view.nodes[arrow.to].column)
                    RC_ASSERT(std::abs(node.row - arrow.bends[node.column - first]) > 0.5F);
        }
    }));
    CHECK_EQ(
        viewOf(loadText(graphText({opText("a", "Merge", 0, {"b:0", "a:0"}), opText("b", "NextIteration", 0, {"a:0"})})))
            .arrows.size(),
        2);
}

void GraphCheckTest::theCycleCheckAgreesWithBruteForce() {
    QVERIFY(rc::check([] {
        const DocumentPtr document = randomDag();
        const CompiledGraph& graph = graphOf(document);
        std::vector<NodeId> members;
        for (const NodeId node : graph.nodeIds())
            if (below(3) == 0)
                members.push_back(node);
        const auto isMember = [&](NodeId node) { return std::ranges::contains(members, node); };
        // Edges are in order of their targets, and point forward.
        std::vector<bool> isFed(graph.nodes.size());
        bool hasCycle = false;
        for (const GraphEdge& edge : graph.edges()) {
            isFed[indexOf(edge.to)] = isFed[indexOf(edge.to)] || isFed[indexOf(edge.from)] || isMember(edge.from);
            hasCycle |= isMember(edge.to) && !isMember(edge.from) && isFed[indexOf(edge.from)];
        }
        const std::vector cycle = fuseNodes(graph, members)->cycle;
        RC_ASSERT(cycle.empty() != hasCycle);
        RC_ASSERT(cycle.empty() || (cycle.size() > 2 && isMember(cycle.front()) && isMember(cycle.back()) &&
                                    std::ranges::count_if(cycle, isMember) == 2));
        for (const auto [from, to] : cycle | std::views::pairwise)
            RC_ASSERT(std::ranges::contains(graph.edgesFrom(from), to, &GraphEdge::to));
    }));
}

void GraphCheckTest::aBoundaryIsValidated() {
    const DocumentPtr document =
        loadText(graphText({opText("x", "Data", 0), opText("y", "Data", 0), opText("a", "Split", 0, {"x:0"}),
                            opText("b", "Add", 0, {"a:0", "x:0"}), opText("c", "Add", 0, {"a:1", "y:0"}),
                            opText("d", "Add", 0, {"b:0", "c:-1"})}));
    const auto judged = [&](const FusionRequest& request) {
        const auto fusion = answer(graphOf(document), request);
        if (!fusion)
            return fusion.error().message;
        return std::format("{} {} {} {}", fusion->inputs.size(), fusion->boundaryInputCount(), fusion->outputs.size(),
                           fusion->faults.empty() ? verdictOn(graphOf(document), *fusion) : listed(fusion->faults));
    };
    CHECK_EQ(judged({{"a, b"}}), "1 2 2 2 nodes can be fused.");
    CHECK_CONTAINS(judged({{"a,b,d"}}), "leaves them and returns: a -> c -> d");
    CHECK_EQ(judged({{"a,B"}}), R"(there is no node named "B"; did you mean "b"?)");
    CHECK_EQ(judged({{}, {"a:0,b:1"}, {"b:0", "a:1"}}), "1 2 2 2 nodes can be fused.");
    CHECK_EQ(judged({{}, {"a:0,b:1"}, {"b:0", "a:0"}}),
             "1 2 2 a:1 is read outside, by c, and is not listed as an output");
    CHECK_EQ(judged({{}, {"a:0"}, {"b:0,a:1"}}), "1 1 2 b:1 reads x:0 from outside, and is not listed as an input");
    CHECK_CONTAINS(judged({{}, {"c:0,c:1"}, {"c:0"}}), "input c:1 reads y:0, and the first of its group reads a:1");
    CHECK_CONTAINS(judged({{}, {"c:5"}, {"c:0"}}), "input c:5 is not connected");
}

void GraphCheckTest::stagesAreCompared() {
    const auto made = [](const char* name, const char* originals, const char* passes) {
        return opText(name, "Conv2D", 0, {},
                      attributeText("_datadump_original_op_names", std::format("list {{ {} }}", originals)) +
                          attributeText("pass_name", passes));
    };
    const DocumentPtr before =
        loadText(graphText({opText("kept", "Abs", 0), opText("copy", "Identity", 0), opText("relu", "Relu", 0),
                            made("conv_bias", R"(s: "conv" s: "bias")", R"(s: "Old")")}));
    const DocumentPtr after =
        loadText(graphText({opText("kept", "Abs", 0), opText("cast", "Cast", 0),
                            made("all", R"(s: "conv" s: "bias" s: "relu")", R"(list { s: "Old" s: "New" })")}));
    Lines changes;
    for (const StageChange& change : compareStages(graphOf(before), graphOf(after)))
        changes.push_back(std::format("{} {} ({}) ({})", nameOf(change.kind), change.name, listed(change.sources),
                                      listed(change.passes)));
    CHECK_EQ(changes, Lines{"fused all (relu, conv_bias) (New)", "added cast () ()", "removed copy () ()"});
}

void GraphCheckTest::resultsOpenInAllLayouts() {
    const std::string passes =
        R"("graph_fusion": {"P": {"match_times": "3", "effect_times": "2"}}, "ub_fusion": {"P": {"match_times": 1}})";
    const std::string record = std::format(R"({{{}, "session_and_graph_id": "0_1"}})", passes);
    const std::string old = std::format(R"({{"graphId": "1", {}, "sessionId": "0"}})", passes);
    for (const std::string& text :
         {std::format(R"({{"session_and_graph_id_0_1": {{{0}}}, "session_and_graph_id_0_1": {{{0}}}}})", passes),
          std::format("[{0},{0}]", record), record + record, std::format("{0}\n{0}", old)}) {
        const DocumentPtr document = loadText(text);
        CHECK_EQ(document->annexes.find<FusionResults>()->graphs, Lines{"0_1", "0_1"});
        const std::vector rows = listPasses(*document, nullptr, PassBreakdown::Total);
        CHECK_EQ(rows.size(), 2);
        CHECK_EQ(std::pair(rows[0].counts->matches, rows[0].counts->effects), 6, 4);
    }
    CHECK_EQ(loadText("null\n")->annexes.find<FusionResults>()->graphs.size(), 0);
    CHECK_CONTAINS(errorOfText(record + "{]"), std::format("byte {}", record.size() + 2));
}

void GraphCheckTest::switchesFollowTheirRulesAndKeepTheRest() {
    const auto requested = [](const FusionSwitches& switches, PassGroup group, const char* pass) {
        const auto [isOn, rule] = switches.requestFor(group, pass);
        return std::format("{} by {}", isOn, nameOf(rule));
    };
    FusionSwitches switches =
        *loadText(
             R"({"Priority": {"GraphFusion": {"Top": ["B", "A"]}}, "Switch": {"GraphFusion": {"Mine": "on", "ALL": "off"}}, "note": 1})")
             ->annexes.find<FusionSwitches>();
    CHECK_EQ(requested(switches, PassGroup::Graph, "Mine"), "true by its own name");
    CHECK_EQ(requested(switches, PassGroup::Graph, "mine"), "false by ALL");
    CHECK_EQ(requested(switches, PassGroup::Ub, "Mine"), "true by the default");
    switches.set(PassGroup::Ub, "Other", false);
    std::string saved = switches.text();
    std::erase_if(saved, isSpace);
    CHECK_EQ(
        saved,
        R"({"Priority":{"GraphFusion":{"Top":["B","A"]}},"Switch":{"GraphFusion":{"Mine":"on","ALL":"off"},"UBFusion":{"Other":"off"}},"note":1})");

    switches = *loadText("\r\n A : off \r\n\r\nB:ON")->annexes.find<FusionSwitches>();
    CHECK_EQ(requested(switches, PassGroup::Ub, "A"), "false by its own name");
    CHECK_EQ(switches.text(), "A:off\nB:on\n");
    CHECK_CONTAINS(errorOfText("A:off\nA:on"), "line 2: A is set twice");
    CHECK_CONTAINS(errorOfText(R"({"Switch": {"UBFusion": {"A": true}}})"), "it must be on or off");
}

#endif

const bool isRegistered = registerSuite<GraphCheckTest>();

#include "graph_check_test.moc"
