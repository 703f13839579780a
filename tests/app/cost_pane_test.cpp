#include "core/kernel/kernel.h"
#include "tests/support/files.h"
#include "tests/support/suite.h"
#include "tests/support/traces.h"
#include "tests/support/window_driver.h"
#include "widgets/panes/cost/chart_view.h"
#include "widgets/panes/cost/kernel_table_view.h"
#include "widgets/panes/cost/task_tab.h"
#include "widgets/panes/gantt/pipe_inset.h"
#include "widgets/panes/graph/graph_view.h"

#include <QAbstractItemModelTester>
#include <QtWidgets>

using namespace npuscope;
using namespace npuscope::test;

namespace {

constexpr std::string_view shortKernel = "instruction;owner;given_cycles\nVBITSORT;a;\nVEXP;b;100\n";

class CostDriver : public WindowDriver {
public:
    KernelTableView& rows() const { return find<KernelTableView>("kernelRows"); }
    std::string cell(int row, int column) const {
        return rows().model()->index(row, column).data().toString().toStdString();
    }
    std::string text() { return formatKernel(*view().document->kernel->kernel).value(); }
    Ticks cycles() { return trace().span().end; }

    void pick(int row, int column) {
        rows().scrollTo(rows().model()->index(row, column));
        click(*rows().viewport(), rows().visualRect(rows().model()->index(row, column)).center());
        rows().setFocus();
    }
    /// The first key opens the cell's editor.
    QLineEdit& startTyping(int row, int column, const QString& keys) {
        pick(row, column);
        press(keys.left(1));
        auto& editor = *rows().findChild<QLineEdit*>();
        editor.setText(keys);
        return editor;
    }
    void type(int row, int column, const QString& keys) {
        QLineEdit& editor = startTyping(row, column, keys);
        if (editor.completer())
            editor.completer()->popup()->hide();
        QTest::keyClick(&editor, Qt::Key_Return);
        waitUntilIdle();
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }
    void showTab(const QString& title, QTabBar* bar = nullptr) {
        bar = bar ? bar : find<QTabWidget>("costTabs").tabBar();
        for (int index = 0; index < bar->count(); ++index)
            if (bar->tabText(index) == title && bar->isTabVisible(index))
                bar->setCurrentIndex(index);
        waitUntilIdle();
    }
    std::string captions() const {
        std::string all;
        for (const QLabel* label : find<QTabWidget>("costTabs").currentWidget()->findChildren<QLabel*>())
            all += label->text().toStdString();
        return all;
    }
};

} // namespace

class CostPaneTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void editsMoveTheGanttAndTheGraphAndCanBeUndone() {
        CostDriver driver;
        const TemporaryDirectory scratch;
        driver.drop(scratch.write("kernel.csv", shortKernel));
        const QAbstractItemModelTester tester(driver.rows().model());
        CHECK_EQ(driver.cell(1, 0), "100 given");

        driver.type(1, 3, "200");
        CHECK_EQ(driver.cycles(), 216);
        // "S" also zooms out, when the table does not have the keys.
        driver.type(0, 2, "Sam");
        driver.press("Ctrl+D");
        CHECK_EQ(driver.cycles(), 232);
        driver.pick(2, 1);
        driver.press("Alt+Up");
        CHECK_EQ(driver.trace().task(taskNamed(driver.trace(), "VEXP")).start, 16);
        driver.press("Ctrl+Del");
        CHECK_EQ(driver.text(), "instruction;owner;given_cycles\nVBITSORT;Sam;\nVBITSORT;Sam;\n");

        QApplication::clipboard()->setText(
            "instruction\tflag_src_pipe\tflag_dst_pipe\nSET_FLAG\tV\tMTE3\nWAIT_FLAG\tV\tMTE3\n");
        driver.press("Ctrl+V");
        QTRY_VERIFY(std::ranges::contains(driver.find<GraphView>().scene()->graph().arrows, "V→MTE3 #0",
                                          &LaneGraph::Arrow::label));
        driver.press("Ctrl+Return");
        CHECK_EQ(driver.rows().model()->rowCount(), 5);

        for (int step = 0; step < 7; ++step)
            driver.press("Ctrl+Z");
        CHECK_EQ(driver.text(), shortKernel);
        QVERIFY(!driver.window.isWindowModified());
        driver.press("Ctrl+Y");
        CHECK_EQ(driver.cycles(), 216);
    }

    void editsAreSavedAndNeverLostUnasked() {
        CostDriver driver;
        const TemporaryDirectory scratch;
        const auto path = scratch.write("kernel.csv", shortKernel);
        driver.drop(path);
        driver.type(1, 3, "200");
        QVERIFY(driver.window.isWindowModified());
        driver.answering({"Cancel"}, [&] { driver.window.close(); });
        driver.trigger("File/Reload", {"Cancel"});
        driver.answering({"Cancel"}, [&] { driver.window.open({sample("synthetic_matmul/instructions.csv")}); });
        driver.trigger("Kernel/Price for Chip/910B4, its clock only");
        QVERIFY(driver.window.isVisible() && driver.cycles() == 216 && driver.trace().clock().hertz == 1'650'000'000);
        CHECK_EQ(readFile(path), shortKernel);

        driver.startTyping(1, 3, "300");
        driver.press("Ctrl+S");
        CHECK_EQ(readFile(path), "instruction;owner;given_cycles\nVBITSORT;a;\nVEXP;b;300\n");
        QVERIFY(!driver.window.isWindowModified());
        driver.trigger("File/Save Kernel As…", {scratch.path("other.csv").c_str()});
        CHECK_EQ(driver.view().document->paths.front().string(), scratch.path("other.csv").string());

        driver.press("Ctrl+Z");
        scratch.write("other.csv", "instruction\nVBITSORT\n");
        driver.trigger("File/Save Kernel", {"Cancel"});
        driver.trigger("File/Reload", {"Cancel"});
        CHECK_EQ(readFile(scratch.path("other.csv")), "instruction\nVBITSORT\n");
    }

    void cellsCompleteFromTheModel() {
        CostDriver driver;
        const TemporaryDirectory scratch;
        driver.drop(scratch.write("kernel.csv", "instruction,dtype,src,dst\nMOV,,L0C,\nVEXP,,,\n"));
        const auto offered = [&](int row, int column) {
            QLineEdit& editor = driver.startTyping(row, column, "Q");
            const QString words = qobject_cast<QStringListModel*>(editor.completer()->model())->stringList().join(' ');
            QTest::keyClick(&editor, Qt::Key_Escape);
            QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
            return words.toStdString();
        };
        CHECK_CONTAINS(offered(0, 1), "SET_FLAG VABS");
        CHECK_EQ(offered(0, 4), "GM L1");
        CHECK_EQ(offered(1, 2), "FP16 FP32");
    }

    void aSweepsBestPointGoesIntoTheKernel() {
        CostDriver driver;
        driver.drop(sample("synthetic_vector_add/instructions.csv"));
        driver.showTab("Sweep");
        CHECK_CONTAINS(driver.captions(), "Best: tile = 16384, buffers = 2");
        const Chart& chart = driver.find<ChartView>("sweepChart").chart();
        const auto best = static_cast<Ticks>(chart.series.back().points.at(0).y());
        driver.click(driver.find<QPushButton>("useSweepPoint"), {5, 5});
        CHECK_EQ(driver.cycles(), best);
        CHECK_CONTAINS(driver.text(), "PARAM buffers = 2");

        driver.showTab("Bottleneck");
        CHECK_CONTAINS(driver.captions(), "PIPE-MTE2 is the busiest pipe");
        driver.showTab("Critical path", driver.find<QTabWidget>("costTabs").currentWidget()->findChild<QTabBar*>());
        CHECK_EQ(driver.view().spotlight->size(), driver.find<TableView>("bottleneck").model()->rowCount());
        driver.showTab("Kernel");
        QVERIFY(!driver.view().spotlight);
    }

    void aPyptoBarOpensItsKernel() {
        CostDriver driver;
        const TemporaryDirectory scratch;
        driver.drop(fixture("costs/pypto"));
        const TaskId task = taskNamed(driver.trace(), "exp_leaf0");
        const QImage before = driver.gantt().grab().toImage();
        driver.click(driver.gantt(), driver.centreOf(task));
        const auto& table = driver.find<TableView>("taskCosts");
        QVERIFY(table.isVisible());
        CHECK_EQ(table.model()->rowCount(), 8);
        const QRectF inset = pipeInsetBox(driver.view(), driver.gantt().places(), Theme::current()).value();
        QVERIFY(inset.top() > driver.centreOf(task).y());
        QVERIFY(driver.gantt().grab(inset.toRect()).toImage() != before.copy(inset.toRect()));
        driver.click(driver.gantt(), inset.center());
        QVERIFY(driver.view().selection == task);

        const Ticks scheduled = driver.view().annexes.find<TaskSchedule>()->kernel->trace->span().end;
        driver.trigger("Kernel/Save the Task's Kernel…", {scratch.path("leaf.csv").c_str()});
        driver.drop(scratch.path("leaf.csv"));
        QVERIFY(driver.rows().isVisible() && driver.cycles() == scheduled);
    }

    void clickingTheBarsOfAPublicRunGivesItsSchedules() {
        if (!std::filesystem::exists(corpus()))
            QSKIP("it needs the corpus");
        CostDriver driver;
        driver.drop(corpus("swimlane/sim_attention_post"));
        for (const auto& [leaf, cycles] :
             {std::pair("leaf2_6", 7326.0), {"leaf19_23", 3994}, {"leaf1_5", 4980}, {"leaf9_13", 2491}}) {
            const TaskId task = taskNamed(driver.trace(), std::string("TENSOR_AttentionPost_") + leaf);
            driver.window.state().reveal(task);
            driver.window.state().select(std::nullopt);
            driver.click(driver.gantt(), driver.centreOf(task));
            QVERIFY(std::abs(driver.view().annexes.find<TaskSchedule>()->kernel->trace->span().end / cycles - 1) <=
                    0.01);
        }
    }

    void anOperatorShowsItsBoundAndItsPlaceOnTheRoofline() {
        CostDriver driver;
        driver.drop(fixture("costs/kernel_details.csv"));
        driver.click(driver.gantt(), driver.centreOf(taskNamed(driver.trace(), "project")));
        CHECK_CONTAINS(driver.captions(), "takes at least 5.12 µs, limited by compute");
        driver.showTab("Roofline");
        auto& roofline = driver.find<ChartView>("roofline");
        roofline.grab();
        driver.click(roofline, roofline.placeOf(roofline.chart().series[1].points.at(0)));
        CHECK_EQ(driver.trace().nameOf(*driver.view().selection), "scale");
    }

    void curvesOverlayAndExportAndAFittedModelLoads() {
        CostDriver driver;
        const TemporaryDirectory scratch;
        driver.drop(scratch.write("kernel.csv", "instruction,dtype,elements\nVADD,FP16,500\n"));
        scratch.write("bench/vec.csv", "instruction,dtype,out_dtype,elements,rate_bytes_per_cycle\nVADD,FP16,FP16,64,"
                                       "10\nVADD,FP16,FP16,4096,10\n");
        driver.trigger("File/Chip Model/Fit to Measurements…",
                       {scratch.path("bench").c_str(), scratch.path("model.json").c_str()});
        CHECK_EQ(driver.cycles(), 100);

        driver.showTab("Curves");
        const Chart& chart = driver.find<ChartView>("curveChart").chart();
        CHECK_EQ(chart.series.size(), 4);
        CHECK_EQ(chart.series.back().points.at(0).y(), 128);
        driver.find<QListWidget>("curves")
            .findItems("910B1 (file) VADD FP16", Qt::MatchExactly)
            .at(0)
            ->setCheckState(Qt::Checked);
        driver.trigger("File/Export/CSV of/Curve Points…", {scratch.path("points.csv").c_str()});
        CHECK_EQ(readTable(scratch.path("points.csv")).back().at("rate"), "10");
    }
};

const bool isRegistered = registerSuite<CostPaneTest>();

#include "cost_pane_test.moc"
