#include "app/gui/banner.h"
#include "tests/support/files.h"
#include "tests/support/suite.h"
#include "tests/support/traces.h"
#include "tests/support/window_driver.h"
#include "widgets/panes/graph/graph_view.h"
#include "widgets/tables/plot_view.h"
#include "widgets/tables/table_view.h"

#include <QAbstractItemModelTester>
#include <QtWidgets>

using namespace npuscope;
using namespace npuscope::test;

namespace {

std::string cellText(const TableView& table, int column) {
    return table.currentIndex().siblingAtColumn(column).data().toString().toStdString();
}

void clickRow(WindowDriver& driver, TableView& table, int row) {
    driver.click(*table.viewport(), table.visualRect(table.model()->index(row, 0)).center());
}

} // namespace

class WorkbenchTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void dropZoomHoverSelectAcrossPanesAndExport() {
        WindowDriver driver;
        auto& costs = driver.find<TableView>("runCosts");
        const QAbstractItemModelTester tester(costs.model());
        driver.drop(sample("synthetic_72_cores/tilefwk_prof_data.json"));
        CHECK_CONTAINS(driver.find<QLabel>("summary").text().toStdString(), "344 tasks on 72 cores");
        auto& graph = driver.find<GraphView>();
        QVERIFY(driver.gantt().isVisible() && graph.isVisible() && costs.isVisible());
        CHECK_EQ(graph.scene()->graph().grouping, GraphGrouping::Names);

        const TaskId matmul = taskNamed(driver.trace(), "qkv_matmul");
        const QPointF point = driver.centreOf(matmul);
        const Ticks underPointer = driver.gantt().places().timeAt(point.x());
        const double length = driver.view().viewport.length();
        driver.wheel(driver.gantt(), point, 1);
        QVERIFY(driver.view().viewport.length() < length);
        CHECK_EQ(driver.gantt().places().timeAt(point.x()), underPointer);

        driver.hover(driver.gantt(), point);
        CHECK_EQ(driver.view().hover, matmul);
        for (const char* part : {"qkv_matmul", "Start", "Duration", "leafIndex"})
            CHECK_CONTAINS(QToolTip::text().toStdString(), part);

        driver.click(driver.gantt(), point);
        CHECK_EQ(cellText(costs, 0), "qkv_matmul");
        CHECK_EQ(graph.scene()->graph().nodes[graph.selectedNode().value()].label, "qkv_matmul");
        CHECK_CONTAINS(driver.details(), "Waited for\nrms_norm");

        const std::uint32_t rope =
            graph.scene()->graph().nodeOf(driver.trace(), taskNamed(driver.trace(), "rope")).value();
        driver.click(graph, graph.boxOf(rope).center());
        CHECK_EQ(cellText(costs, 0), "rope");
        QVERIFY(driver.gantt().places().bars.contains(driver.centreOf(*driver.view().selection)));
        clickRow(driver, costs, 0);
        CHECK_EQ(driver.trace().nameOf(*driver.view().selection), "softmax");
        CHECK_EQ(driver.view().spotlight->size(), 48);

        const TemporaryDirectory scratch;
        for (const QString pane : {"Timeline", "Streams and Events", "Cost"}) {
            const QString file = scratch.path(pane.toStdString() + ".png").c_str();
            driver.trigger("File/Export/Picture of/" + pane + "…", {"OK", file});
            QVERIFY(!QImage(file).allGray());
        }
        driver.trigger("File/Export/CSV of/Costs…", {scratch.path("costs.csv").c_str()});
        CHECK_EQ(readTable(scratch.path("costs.csv")).size(), 9);
        driver.trigger("File/Copy as Picture");
        QVERIFY(!QApplication::clipboard()->image().allGray());
    }

    void aBadFileOrACancelLeavesTheOpenTrace() {
        WindowDriver driver;
        const TemporaryDirectory scratch;
        driver.trigger("File/Open Sample/Double-buffered matmul (synthetic)");
        const DocumentPtr open = driver.view().document;
        driver.drop(scratch.write("broken.json", R"([{"coreType":"AIC","tasks":[{"execStart":1 2}]}])"));
        CHECK_CONTAINS(driver.window.banner().message().toStdString(), "broken.json, byte 43: this is not valid JSON");
        driver.window.open({sample("synthetic_streams")});
        driver.click(driver.find<QToolButton>("cancel"), {4, 4});
        QVERIFY(open && driver.view().document == open);
    }

    void theClockAndTheHitRatioAreSetInTheToolbar() {
        WindowDriver driver;
        driver.trigger("File/Open Sample/72-core run (synthetic)");
        CHECK_EQ(driver.find<QComboBox>("clock").currentText(), "50 MHz (assumed)");
        driver.choose("clock", "1 GHz (950)");
        CHECK_EQ(driver.trace().clock().hertz, 1'000'000'000);

        driver.trigger("File/Open Sample/Double-buffered matmul (synthetic)");
        const Ticks allHits = driver.trace().span().length();
        driver.find<QDoubleSpinBox>("l2HitRatio").setValue(0);
        driver.waitUntilIdle();
        QVERIFY(driver.trace().span().length() > 3 * allHits);
    }

    void aKernelsRowsAreLinkedToBarsAndCurves() {
        WindowDriver driver;
        driver.drop(sample("synthetic_matmul/instructions.csv"));
        driver.find<QTabWidget>("costTabs").setCurrentIndex(1);
        driver.click(driver.gantt(), driver.centreOf(taskNamed(driver.trace(), "MMAD")));
        CHECK_EQ(cellText(driver.find<TableView>("runCosts"), 1), "MMAD");
        const PlotView& plot = *driver.find<QDockWidget>("cost").findChild<PlotView*>();
        CHECK_EQ(plot.markedPoint()->x, 128 * 128 * 128);
        QVERIFY(std::ranges::contains(driver.find<GraphView>().scene()->graph().arrows, "MTE1→M #0",
                                      &LaneGraph::Arrow::label));

        driver.find<QTabWidget>("costTabs")
            .setCurrentWidget(driver.find<TableView>("modelCosts").parentWidget()->parentWidget());
        auto& model = driver.find<TableView>("modelCosts");
        clickRow(driver, model, 0);
        const std::string before = cellText(model, 4);
        QVERIFY(model.model()->setData(model.currentIndex().siblingAtColumn(2), "256"));
        QVERIFY(cellText(model, 4) != before);
        QVERIFY(model.model()->setData(model.currentIndex().siblingAtColumn(1), "bool"));
        CHECK_EQ(cellText(model, 8), "no data for dtype BOOL");
    }

    void aGraphWithNoEdgesNamesTheFileThatWouldFillIt() {
        WindowDriver driver;
        const TemporaryDirectory scratch;
        driver.drop(scratch.write("swim.json", readFile(sample("synthetic_72_cores/tilefwk_prof_data.json"))));
        CHECK_CONTAINS(driver.find<GraphView>().scene()->graph().caption, "topo.json");
        driver.trigger("File/Add to This Trace…", {sample("synthetic_72_cores/topo.json").c_str()});
        QVERIFY(!driver.find<GraphView>().scene()->graph().arrows.empty());
    }

    void aWaitJumpsToWhatReleasedItAndLaunchesFollowTheSelection() {
        WindowDriver driver;
        driver.drop(sample("synthetic_streams"));
        const auto arrows = [&] { return driver.find<GraphView>().scene()->graph().arrows; };
        QVERIFY(!std::ranges::contains(arrows(), EdgeKind::Launch, &LaneGraph::Arrow::kind));
        QVERIFY(arrows().at(0).blocked > 0 && arrows().at(0).certainty == Certainty::Inferred);
        driver.click(driver.gantt(), driver.centreOf(taskNamed(driver.trace(), "EVENT_WAIT")));
        QVERIFY(std::ranges::contains(arrows(), EdgeKind::Launch, &LaneGraph::Arrow::kind));
        CHECK_CONTAINS(driver.details(), "Jump to what released this");
        driver.press("R");
        CHECK_CONTAINS(driver.details(), "EVENT_RECORD\nLane\nAscend Hardware / Stream 3");
    }

    void aRanksOffsetIsShownAndEdited() {
        WindowDriver driver;
        const TemporaryDirectory scratch;
        for (const std::string rank : {"a", "b"})
            scratch.write(rank + ".json", R"([{"ph":"X","name":")" + rank + R"(","ts":10,"dur":5}])");
        driver.window.open({scratch.path("a.json"), scratch.path("b.json")});
        driver.waitUntilIdle();
        QTimer::singleShot(0, [&] { driver.find<QTableWidget>().item(1, 3)->setText("-2.5 us"); });
        driver.trigger("File/Ranks and Sources…", {"OK"});
        CHECK_EQ(driver.trace().task(taskNamed(driver.trace(), "b")).start, 7500);
    }
};

const bool isRegistered = registerSuite<WorkbenchTest>();

#include "workbench_test.moc"
