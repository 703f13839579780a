#include "app/gui/banner.h"
#include "app/gui/menus.h"
#include "tests/support/files.h"
#include "tests/support/ge_fixtures.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"
#include "tests/support/traces.h"
#include "tests/support/window_driver.h"
#include "widgets/panes/fusion/passes_tab.h"
#include "widgets/panes/fusion/stages_tab.h"
#include "widgets/panes/fusion/trial_tab.h"
#include "widgets/panes/graph/graph_view.h"
#include "widgets/tables/findings_pane.h"

#include <QtWidgets>

using namespace npuscope;
using namespace npuscope::test;

class CompiledGraphTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aDumpIsSeenFusedAndComparedInTheWindow();
    void aFindingStandsOutInEveryPane();
    void subgraphsFoldAndUnfold();
    void switchesAreEditedAndNeverLostUnasked();
    void thePaletteReachesMenusAndChoices();
    void theCommandsAnswer();
    void graphvizTakesAnyName();
};

#ifndef Q_MOC_RUN

namespace {

QPointF nodeCentre(WindowDriver& driver, const char* name) {
    auto& graph = driver.find<GraphView>();
    graph.fit(true);
    return graph.boxOf(graph.scene()->graph().nodeOf(driver.trace(), taskNamed(driver.trace(), name)).value()).center();
}

void clickRow(WindowDriver& driver, TablePane& pane, int row) {
    TableView& table = pane.tableView();
    driver.click(*table.viewport(), table.visualRect(table.model()->index(row, 0)).center());
}

} // namespace

void CompiledGraphTest::aDumpIsSeenFusedAndComparedInTheWindow() {
    WindowDriver driver;
    driver.drop(sample("synthetic_graph"));
    auto& graph = driver.find<GraphView>();
    CHECK_EQ(graph.scene()->graph().bands.size(), 4);
    CHECK_EQ(graph.scene()->graph().arrows.size(), 12);
    driver.click(graph, nodeCentre(driver, "l0/up_gelu"));
    CHECK_CONTAINS(driver.details(), "l0/up, l0/gelu");
    QVERIFY(driver.gantt().places().bars.contains(driver.centreOf(*driver.view().selection)));

    driver.click(graph, nodeCentre(driver, "l0/all_reduce"), Qt::ControlModifier);
    auto& trial = driver.find<TrialTab>();
    QVERIFY(trial.isVisible());
    CHECK_CONTAINS(trial.caption().toStdString(), "l0/up_gelu -> l0/down -> l0/all_reduce");
    driver.click(graph, nodeCentre(driver, "l0/all_reduce"), Qt::ControlModifier);
    driver.click(graph, nodeCentre(driver, "l0/down"), Qt::ControlModifier);
    CHECK_EQ(trial.caption().toStdString(), "2 nodes can be fused.\nInputs: 3. Boundary inputs: 3. Outputs: 1.");
    driver.click(driver.find<QCheckBox>("previewFusion"), {8, 8});
    CHECK_EQ(graph.scene()->graph().nodes.front().label, "2 nodes fused");

    driver.choose("otherStage", "PreRunBegin");
    CHECK_CONTAINS(driver.find<StagesTab>().caption().toStdString(),
                   "4 fused from 8 nodes, 0 replaced, 24 added, 2 removed");
    const TemporaryDirectory scratch;
    driver.trigger("File/Export/Graph as DOT…", {QString::fromStdString(scratch.path("g.dot"))});
    CHECK_CONTAINS(readFile(scratch.path("g.dot")), "2 nodes fused");
    driver.choose("run", "PreRunBegin");
    CHECK_CONTAINS(graph.scene()->graph().caption, "no streams yet; open the Build stage");
}

void CompiledGraphTest::aFindingStandsOutInEveryPane() {
    const TemporaryDirectory scratch;
    WindowDriver driver;
    driver.drop(scratch.write(
        "g.txt", graphText({opText("a", "Relu", 0), opText("other", "Abs", 0), opText("b", "Abs", 1, {"a:0"})})));
    QVERIFY(driver.window.banner().isVisible());
    driver.window.raiseDock("findings");
    driver.waitUntilIdle();
    clickRow(driver, driver.find<FindingsPane>(), 0);
    CHECK_EQ(driver.view().selection, taskNamed(driver.trace(), "b"));
    CHECK_EQ(driver.view().spotlight->size(), 2);
    QVERIFY(driver.view().spotlight->contains(taskNamed(driver.trace(), "a")));
    QVERIFY(driver.find<GraphView>().selectedNode().has_value());
}

void CompiledGraphTest::subgraphsFoldAndUnfold() {
    const TemporaryDirectory scratch;
    WindowDriver driver;
    driver.drop(scratch.write(
        "g.txt",
        graphText({opText("x", "Data", 0), opText("call", "PartitionedCall", 0, {"x:0"}, R"(subgraph_name: "sub")")}) +
            graphText({opText("in", "Data", 0, {}, attributeText("_parent_node_index", "i: 0")),
                       opText("w", "Const", -1), opText("out", "NetOutput", 0, {"in:0", "w:0"})},
                      "sub")));
    auto& graph = driver.find<GraphView>();
    CHECK_EQ(graph.scene()->graph().nodes.size(), 2);
    for (const std::size_t nodes : {5, 2}) {
        QTest::mouseDClick(&graph, Qt::LeftButton, {}, nodeCentre(driver, "call").toPoint());
        driver.waitUntilIdle();
        CHECK_EQ(graph.scene()->graph().nodes.size(), nodes);
    }
    driver.window.state().search({"Const"});
    driver.waitUntilIdle();
    driver.press("F3");
    CHECK_EQ(graph.scene()->graph().nodes[graph.selectedNode().value()].label, "w");
}

void CompiledGraphTest::switchesAreEditedAndNeverLostUnasked() {
    const TemporaryDirectory scratch;
    WindowDriver driver;
    driver.drop(scratch.write("switch.cfg", R"({"Switch": {"UBFusion": {"P": "off"}}, "Priority": {}})"));
    auto& passes = driver.find<PassesTab>();
    QVERIFY(passes.isVisible());
    clickRow(driver, passes, 0);
    driver.click(driver.find<QPushButton>("togglePass"), {5, 5});
    driver.answering({"Cancel"}, [&] { driver.window.open({sample("synthetic_graph")}); });
    QVERIFY(passes.hasUnsavedSwitches());
    driver.answering({"Save", QString::fromStdString(scratch.path("new.cfg"))}, [&] { driver.window.close(); });
    CHECK_EQ(Json::parse(readFile(scratch.path("new.cfg"))).dump(),
             R"({"Switch":{"UBFusion":{"P":"on"}},"Priority":{}})");
}

void CompiledGraphTest::thePaletteReachesMenusAndChoices() {
    WindowDriver driver;
    driver.drop(sample("synthetic_graph"));
    for (const char* words : {"dataflow", "recv show", "enlarge"}) {
        QTimer::singleShot(0, [words] {
            QWidget* query = QApplication::activeModalWidget()->findChild<QLineEdit*>();
            QTest::keyClicks(query, words);
            QTest::keyClick(query, Qt::Key_Return);
        });
        showCommandPalette(driver.window);
        driver.waitUntilIdle();
    }
    CHECK_EQ(driver.find<GraphView>().scene()->graph().style, LaneGraph::Style::Dataflow);
    QVERIFY(driver.view().options.showsSyncNodes);
    QVERIFY(driver.gantt().isVisible() && !driver.find<GraphView>().isVisible());
    driver.press("F11");
    QVERIFY(driver.find<GraphView>().isVisible());
}

void CompiledGraphTest::theCommandsAnswer() {
    const std::string dump = sample("synthetic_graph");
    CHECK_EQ(runNpuscope({"check", dump}).out, "Build: pass\n  64 tasks in 4 lanes, 12 sync pairs\n");
    const ProgramRun refused = runNpuscope({"fuse", dump, "--nodes", "l0/residual,l0/out", "--json"});
    CHECK_EQ(refused.status, 1);
    CHECK_EQ(refused.json()["cycle"].size(), 5);
    const Json allowed = runNpuscope({"fuse", dump, "--stage", "PreRunBegin", "--nodes", "l0/q,l0/k", "--json"}).json();
    CHECK_EQ(Json({allowed["fusible"], allowed["inputs"], allowed["boundary_inputs"], allowed["outputs"]}).dump(),
             "[true,3,4,2]");
    CHECK_CONTAINS(runNpuscope({"fuse", dump, "--nodes", "l0/gelu"}).err, R"(it has become part of "l0/up_gelu")");
    CHECK_CONTAINS(runNpuscope({"stages", dump}).out, "ScaleSoftmaxFusionPass");

    const TemporaryDirectory scratch;
    CHECK_EQ(runNpuscope({"passes", dump, "--off", "MatMulGeluFusionPass", "-o", scratch.path("s.cfg")}).status, 0);
    CHECK_EQ(Json::parse(readFile(scratch.path("s.cfg"))).dump(),
             R"({"Switch":{"UBFusion":{"MatMulGeluFusionPass":"off"}}})");
    CHECK_EQ(runNpuscope({"passes", scratch.path("s.cfg"), "--on", "X", "-o", scratch.path("s.cfg")}).status, 2);
    CHECK_EQ(
        runNpuscope({"export", dump, scratch.path("s.cfg"), "--table", "passes", "-o", scratch.path("p.csv")}).status,
        0);
    CHECK_CONTAINS(readFile(scratch.path("p.csv")), "MatMulGeluFusionPass,UBFusion,2,2,0,2,off,its own name");
    CHECK_EQ(runNpuscope({"export", dump, "-o", scratch.path("t.csv")}).status, 0);
    const TableRow second = readTable(scratch.path("t.csv")).at(1);
    CHECK_EQ(second.at("start_ns") + '/' + second.at("start_steps"), "/1");
    QVERIFY(!runNpuscope({"info", "--json", dump}).json().contains("span_ns"));
    const auto broken = scratch.write("broken.txt", graphText({recvText(0, 1)}));
    const ProgramRun both = runNpuscope({"check", "--json", broken, dump + "/ge_proto_00001_graph_0_Build.txt"});
    CHECK_EQ(both.status, 1);
    CHECK_EQ(both.json()["runs"].size(), 2);
}

void CompiledGraphTest::graphvizTakesAnyName() {
    const TemporaryDirectory scratch;
    const auto file = scratch.write(
        "g.txt", graphText({opText(R"(a\"b\\)", "<b>&lt;", 0, {}, attributeText("_stream_label", R"(s: "<\\N")")),
                            sendText(0, 0), recvText(0, 1),
                            opText(R"(\377\000\n})" + std::string(20'000, 'x'), "node", 1, {R"(a\"b\\:0)"})},
                           "a-b"));
    for (const char* style : {"streams", "dataflow"}) {
        CHECK_EQ(runNpuscope({"export", file, "--graph", style, "-o", scratch.path("a-b.dot")}).status, 0);
        const ProgramRun drawn = runProgram("dot", {"-Tsvg", scratch.path("a-b.dot")});
        CHECK_EQ(drawn.status, 0);
        CHECK_CONTAINS(drawn.out, R"(>a&quot;b\<)");
        CHECK_CONTAINS(drawn.out, "&lt;b&gt;&amp;lt;");
    }
}

#endif

const bool isRegistered = registerSuite<CompiledGraphTest>();

#include "compiled_graph_test.moc"
