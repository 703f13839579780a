#include "tests/support/ascend_fixtures.h"
#include "tests/support/ccu_logs.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"
#include "tests/support/window_driver.h"
#include "widgets/panes/collective/buffer_map.h"
#include "widgets/panes/collective/heat_map.h"
#include "widgets/panes/graph/graph_view.h"
#include "widgets/tables/findings_pane.h"

#include <QtWidgets>

using namespace npuscope;
using namespace npuscope::test;

namespace {

/// A case with no listing, one that checks a sound graph twice, and one with a race that also spoils the result.
std::string suiteLog() {
    const ListedCollective sound = ListedCollective::mesh("AllGather", 3, 64);
    ListedCollective racing = sound;
    racing.ranks[1][1][3].target.offset = 160;
    const std::string passed = "Cost time: checkSem= 0.001\n";
    const std::string error =
        "[2026-01-01 00:00:00][pid:1][ERROR][mem.cc:1] [1]memory conflict between node [rankId:1, "
        "queueId:1, index:3] and node [rankId:1, queueId:2, index:3]\n";
    return testCase("Suite.quiet", passed) +
           testCase("Suite.sound", sound.listing() + passed + sound.listing(), false) +
           testCase("Suite.racing", racing.listing() + error);
}

/// Three ranks of one AllReduce. Rank 2 comes last, and its link to rank 0 is slow. Ranks 1 and 2 also form a group.
void writeRanks(const TemporaryDirectory& scratch, bool withTimelines) {
    for (int rank = 0; rank < 3; ++rank) {
        const double wait = rank == 2 ? 0 : 3 + rank;
        const Json times{{"Start Timestamp(us)", 6000 - 1000 * wait},
                         {"Elapse Time(ms)", wait + 2},
                         {"Wait Time(ms)", wait},
                         {"Transit Time(ms)", 2}};
        const Json sizes{{"HCCS", {{"Transit Size(MB)", 40}}}, {"SDMA", {{"Transit Size(MB)", 40}}}};
        const Json entry{{"Communication Time Info", times}, {"Communication Bandwidth Info", sizes}};
        const auto link = [](double megabytes, double milliseconds) {
            return Json{{"Transport Type", "HCCS"},
                        {"Transit Size(MB)", megabytes},
                        {"Transit Time(ms)", milliseconds},
                        {"Op Name", "hcom_allReduce__1_0"}};
        };
        Json matrix;
        for (int peer = 0; peer < 3; ++peer)
            for (const char* name : {"allreduce-total@1", "allreduce-top1@1"})
                if (peer != rank)
                    matrix[name][std::format("{}-{}", rank, peer)] = link(20, rank == 2 && peer == 0 ? 4 : 1);
        if (rank > 0)
            matrix["allgather-total@2"][std::format("{}-{}", rank - 1, 2 - rank)] = link(2, 0.1);
        const std::string folder = std::format("job/rank{}_ascend_pt/ASCEND_PROFILER_OUTPUT/", rank);
        const auto inStep = [](const Json& entries) {
            return Json{{"step1", {{"p2p", Json::object()}, {"collective", entries}}}}.dump();
        };
        scratch.write(folder + "communication.json",
                      inStep({{"hcom_allReduce__1_0@1", entry}, {"Total Op Info", entry}}));
        scratch.write(folder + "communication_matrix.json", inStep(matrix));
        if (withTimelines)
            scratch.write(folder + "trace_view.json",
                          AscendTimeline()
                              .task(1, "MatMul", 0.0, 10)
                              .collective("hcom_allReduce__1_0", 6000 - 1000 * wait, 1000 * (wait + 2))
                              .json());
    }
}

std::vector<TableRow> exported(const std::filesystem::path& input, const std::string& table,
                               const Lines& options = {}) {
    const TemporaryDirectory scratch;
    Lines arguments{"export", input, "--table", table, "-o", scratch.path("table.csv")};
    arguments.append_range(options);
    runNpuscope(arguments);
    return readTable(scratch.path("table.csv"));
}

Lines columnOf(const std::vector<TableRow>& rows, const std::string& key) {
    return {std::from_range, rows | std::views::transform([&](const TableRow& row) { return row.at(key); })};
}

void clickRowWith(WindowDriver& driver, TableView& table, int column, const QString& text) {
    const QModelIndex index = table.model()->match(table.model()->index(0, column), Qt::DisplayRole, text).value(0);
    if (!index.isValid())
        throw std::runtime_error("no such row: " + text.toStdString());
    table.scrollTo(index);
    driver.waitUntilIdle();
    driver.click(*table.viewport(), table.visualRect(index).center());
}

std::string selectedPlace(WindowDriver& driver) {
    const TaskId task = driver.view().selection.value();
    return std::format("{} {}", driver.trace().pathOf(*driver.trace().laneOf(task)), driver.trace().nameOf(task));
}

} // namespace

class CollectiveWindowTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void checkGivesEachListingWithBothVerdicts() {
        const TemporaryDirectory scratch;
        const auto log = scratch.write("suite.log", suiteLog());
        const ProgramRun all = runNpuscope({"check", log, "--json"});
        CHECK_EQ(all.status, 1);
        Lines verdicts;
        for (const Json& run : all.json().at("runs"))
            verdicts.push_back(
                Json::array({run["name"], run["verdict"], run["checker_verdict"], run["tasks"], run["pairs"]}).dump());
        CHECK_EQ(QString::fromStdString(Json(verdicts).dump()).remove('\\').remove('"').toStdString(),
                 "[[Suite.sound,pass,pass,60,24],[Suite.sound #2,pass,null,60,24],[Suite.racing,fail,fail,60,24]]");
        CHECK_EQ(runNpuscope({"check", log, "--case", "Suite.sound"}).status, 0);
        CHECK_EQ(runNpuscope({"check", log, "--case", "2", "--collective", "AllToAll"}).status, 1);
        CHECK_CONTAINS(runNpuscope({"check", log, "--case", "Suite.quiet"}).err, "lists no tasks");
        CHECK_CONTAINS(runNpuscope({"check", log, "--collective", "Gossip"}).err, "there are: AllReduce");
        CHECK_EQ(columnOf(exported(log, "cases"), "test_result"), Lines{"OK", "FAILED", "FAILED", "OK"});

        const Json way =
            runNpuscope({"origin", log, "--rank", "1", "--from", "0x60", "--to", "104", "--case", "sound #2", "--json"})
                .json();
        CHECK_EQ(way["steps"].back()["source"].get<std::string>(), "rank 1 INPUT_CCL [32, 40)");
        CHECK_CONTAINS(runNpuscope({"origin", log, "--rank", "1", "--to", "8"}).out,
                       "which no listed task had written");
        CHECK_EQ(runNpuscope({"origin", log, "--rank", "3"}).status, 2);
    }

    void eachRewriteIsExportedAsDotPngAndCsv() {
        const TemporaryDirectory scratch;
        const auto log = scratch.write("ccu.log", CcuCollective::allGather(2, 2).legacyLog());
        for (const auto& [rewrite, lanes] :
             {std::pair<std::string, int>("original", 1), {"parallel", 8}, {"bilateral", 10}}) {
            CHECK_EQ(std::set(std::from_range, columnOf(exported(log, "tasks", {"--rewrite", rewrite}), "lane")).size(),
                     lanes);
            for (const std::string name : {"graph.dot", "graph.png"})
                CHECK_EQ(runNpuscope({"export", log, "--rewrite", rewrite, "--view", "graph", "-o", scratch.path(name)})
                             .status,
                         0);
            QVERIFY(QImage(scratch.path("graph.png").c_str()).width() > 300);
            CHECK_EQ(readFile(scratch.path("graph.dot")).contains("BeingWritten"), rewrite == "bilateral");
            CHECK_EQ(runProgram("dot", {"-Tplain", scratch.path("graph.dot")}).status, 0);
        }
    }

    void findingsLeadToTheBufferMapAndTheWayOfTheBytes() {
        const TemporaryDirectory scratch;
        WindowDriver driver;
        driver.drop(scratch.write("suite.log", suiteLog()));
        driver.window.raiseDock("findings");
        driver.waitUntilIdle();
        TableView& findings = driver.find<FindingsPane>().tableView();
        auto& map = driver.find<hccl::BufferMap>();
        QVERIFY(map.isHidden());
        clickRowWith(driver, findings, 1, "memory_conflict");
        const hccl::Slice overlap = driver.view().annexes.find<Finding>()->evidence.find<hccl::Conflict>()->overlap();
        CHECK_EQ(map.grab().toImage().pixelColor(map.boxOf(overlap, 1).center().toPoint()), Theme::current().alarm);
        const TaskId first = *driver.view().selection;
        driver.click(map, map.boxOf(overlap, 1).center());
        QVERIFY(driver.view().selection != first);
        CHECK_CONTAINS(driver.details(), "rank 1 OUTPUT [");

        clickRowWith(driver, findings, 2, "rank 1 OUTPUT [192, 224) holds INPUT");
        driver.window.raiseDock("collective");
        driver.waitUntilIdle();
        auto& hops = driver.find<TableView>("resultHops");
        QVERIFY(map.isHidden() && hops.isVisible());
        CHECK_EQ(hops.model()->rowCount(), 2);
        driver.find<QLineEdit>("traceFrom").setText("0");
        QTest::keyClick(&driver.find<QLineEdit>("traceFrom"), Qt::Key_Return);
        driver.waitUntilIdle();
        CHECK_EQ(driver.view().spotlight->size(), hops.model()->rowCount());

        auto& cases = driver.find<TableView>("cases");
        driver.find<QDockWidget>("collective").findChild<QTabWidget*>()->setCurrentIndex(0);
        clickRowWith(driver, cases, 0, "Suite.sound #2");
        CHECK_EQ(driver.view().document->runs.chosen, 1);
        driver.choose("collectiveKind", "AllToAll");
        CHECK_EQ(findings.model()->index(0, 1).data().toString(), "wrong_result");
    }

    void aCcuTaskOpensAndTheSelectionOutlastsRewrites() {
        const TemporaryDirectory scratch;
        WindowDriver driver;
        driver.drop(scratch.write("ccu.log", CcuCollective::allGather(3, 2).vmLog()));
        driver.click(driver.gantt(), driver.centreOf(taskNamed(driver.trace(), "CcuGraph")));
        auto& tree = driver.find<QTreeWidget>("ccuTree");
        QVERIFY(tree.isVisible());
        const auto itemNamed = [&](const char* title) { return tree.findItems(title, Qt::MatchRecursive).at(0); };
        CHECK_EQ(itemNamed("Loop group 7")->childCount(), 2);
        CHECK_EQ(itemNamed("Wait")->childCount(), 2);
        tree.scrollToItem(itemNamed("Write"));
        driver.click(*tree.viewport(), tree.visualItemRect(itemNamed("Write")).center());
        CHECK_EQ(selectedPlace(driver), "Rank 0 / Stream 0 Write");
        for (const QString rewrite : {"parallel", "bilateral"}) {
            driver.choose("variant", rewrite);
            CHECK_EQ(selectedPlace(driver), "Rank 0 / Stream 0.3 (transfer) Write");
        }
        CHECK_EQ(tree.currentItem()->text(0), "Write");
        CHECK_EQ(driver.trace().lanes().size(), 3 * 8);

        auto& graph = driver.find<GraphView>();
        const TaskId ccuTask = taskNamed(driver.trace(), "CcuGraph");
        driver.window.state().reveal(ccuTask);
        driver.waitUntilIdle();
        for (const std::size_t lanes : {1 + 2 * 8, 3 * 8}) {
            QTest::mouseDClick(&graph, Qt::LeftButton, {},
                               graph.boxOf(graph.selectedNode().value()).center().toPoint());
            driver.waitUntilIdle();
            CHECK_EQ(graph.scene()->graph().bands.size(), lanes);
        }
    }

    void communicationIsSummedOverAllRanks() {
        const TemporaryDirectory scratch;
        writeRanks(scratch, false);
        const auto links = exported(scratch.path("job"), "links");
        CHECK_EQ(columnOf(links, "target"), Lines{"1", "2", "0", "2", "0", "1"});
        CHECK_EQ(columnOf(links, "bytes"),
                 Lines{"20000000", "20000000", "20000000", "22000000", "20000000", "22000000"});
        CHECK_EQ(links[4].at("share_of_median"), "0.25");
        CHECK_EQ(columnOf(exported(scratch.path("job"), "communication"), "bytes"), Lines(3, "40000000"));
        CHECK_EQ(columnOf(exported(scratch.path("job"), "ranks"), "late_ns"), Lines{"0", "0", "4000000"});
        CHECK_EQ(exported(scratch.path("job"), "tasks").size(), 3);

        const auto alone = scratch.path("job/rank2_ascend_pt/ASCEND_PROFILER_OUTPUT/communication.json");
        CHECK_EQ(columnOf(exported(alone, "links"), "target"), Lines{"", "0", "1"});
        CHECK_CONTAINS(errorOfText(readFile(alone).substr(0, 120)), "not valid JSON");
    }

    void theHeatMapLeadsToTheTimeline() {
        const TemporaryDirectory scratch;
        writeRanks(scratch, true);
        WindowDriver driver;
        driver.drop(scratch.path("job"));
        driver.window.raiseDock("communication");
        driver.waitUntilIdle();
        const std::string remarks = driver.find<QLabel>("communicationRemarks").text().toStdString();
        CHECK_CONTAINS(remarks, "Slow link: rank 2 to rank 0, 5.0 GB/s, 25% of the median");
        CHECK_CONTAINS(remarks, "Slowest rank: 2");
        CHECK_EQ(driver.trace().taskCount(), 6);
        auto& map = driver.find<hccl::HeatMap>();
        const QPointF slow = map.grid()->boxOf(*map.grid()->find(2, 0), map.size(), Theme::current()).center();
        driver.hover(map, slow);
        CHECK_CONTAINS(QToolTip::text().toStdString(), "5.0 GB/s");
        driver.click(map, slow);
        QVERIFY(selectedPlace(driver).starts_with("Rank 2 / ") &&
                selectedPlace(driver).ends_with("hcom_allReduce__1_0"));
        CHECK_EQ(driver.find<TableView>("collectiveTimes").currentRow(), 2);
    }

    void ccuRowsAreOnTheDeviceAndListed() {
        const auto event = [](const char* name, int start, const Json& arguments) {
            return Json{
                {"name", name},     {"ph", start < 0 ? "M" : "X"}, {"pid", 77}, {"tid", 1}, {"ts", start}, {"dur", 4},
                {"args", arguments}}
                .dump();
        };
        AscendTimeline timeline;
        timeline.task(1, "MatMul", 0.0, 20).event(event("process_name", -1, {{"name", "CCU"}}));
        timeline.event(event("LoopGroup", 2, {{"Instruction ID", 97}, {"Data Size", 4096}}));
        timeline.event(event("Wait", 8, {{"Notify Instruction ID", 35}, {"Notify Rank ID", 1}}));
        const TemporaryDirectory scratch;
        const auto rows = exported(scratch.write("trace_view.json", timeline.json()), "ccu");
        CHECK_EQ(columnOf(rows, "instruction"), Lines{"97", "35"});
        CHECK_EQ(columnOf(rows, "waited_for_rank"), Lines{"", "1"});
        const DocumentPtr document = loadText(timeline.json());
        QVERIFY(
            isOnDevice(document->trace->lane(*document->trace->laneOf(taskNamed(*document->trace, "LoopGroup"))).kind));
    }
};

const bool isRegistered = registerSuite<CollectiveWindowTest>();

#include "collective_window_test.moc"
