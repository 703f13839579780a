#include "app/gui/banner.h"
#include "tests/support/files.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"
#include "tests/support/traces.h"
#include "tests/support/window_driver.h"
#include "widgets/panes/gantt/overview_strip.h"
#include "widgets/panes/gantt/ruler.h"
#include "widgets/tables/table_view.h"

#include <QtWidgets>

#include <format>

using namespace npuscope;
using namespace npuscope::test;

namespace {

/// Times are microseconds past a large epoch. A launch leads from "call" to "mul".
constexpr std::string_view smallRun = R"([
    {"ph":"M","name":"process_name","pid":1,"args":{"name":"Python"}},
    {"ph":"M","name":"process_name","pid":2,"args":{"name":"Ascend Hardware"}},
    {"ph":"X","name":"step","pid":1,"tid":1,"ts":1800000000000000,"dur":100},
    {"ph":"X","name":"call","pid":1,"tid":1,"ts":1800000000000010,"dur":10},
    {"ph":"X","name":"add","pid":2,"tid":1,"ts":1800000000000000,"dur":20,"args":{"kind":"vector"}},
    {"ph":"X","name":"mul","pid":2,"tid":1,"ts":1800000000000030,"dur":20,"args":{"kind":"cube"}},
    {"ph":"X","name":"add","pid":2,"tid":2,"ts":1800000000000040,"dur":60,"args":{"kind":"vector"}},
    {"ph":"s","cat":"async_npu","id":1,"pid":1,"tid":1,"ts":1800000000000010},
    {"ph":"f","cat":"async_npu","id":1,"pid":2,"tid":1,"ts":1800000000000030}])";

struct Fixture : WindowDriver {
    TemporaryDirectory scratch;

    Fixture() { drop(scratch.write("data/run.json", smallRun)); }

    TaskId task(std::string_view name) { return taskNamed(trace(), name); }
    qreal xAt(int microseconds) { return gantt().places().xOf(trace().origin() + Ticks{1000} * microseconds); }
    Lines laneNames() {
        Lines names;
        for (const Strip& strip : view().layout->strips())
            names.push_back(strip.lane ? trace().lane(*strip.lane).name : trace().group(strip.group).name);
        return names;
    }
    QRgb pixelAt(QPointF point) { return gantt().grab().toImage().pixel(point.toPoint()); }
    void useContextMenu(QPointF point, const QString& title) {
        QContextMenuEvent event(QContextMenuEvent::Mouse, point.toPoint(), {});
        QApplication::sendEvent(&gantt(), &event);
        auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        const QList<QAction*> actions = menu->actions();
        (*std::ranges::find(actions, title, &QAction::text))->trigger();
        menu->close();
        waitUntilIdle();
    }
};

} // namespace

class TimelineWindowTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theLastLineOfPixelsIsPainted() {
        WindowDriver driver;
        driver.drop(sample("synthetic_72_cores"));
        QImage image(driver.gantt().size(), QImage::Format_RGB32);
        image.fill(Qt::magenta);
        driver.gantt().render(&image, {}, {}, QWidget::DrawChildren);
        CHECK_EQ(image.pixel(2, image.height() - 1), image.pixel(2, image.height() - 2));
    }

    void keysAndDragsMoveTheViewAndHistoryUndoesThem() {
        Fixture f;
        const Viewport whole = f.view().viewport;
        f.drag(f.gantt(), {f.xAt(20), 200}, {f.xAt(40), 200}, Qt::ControlModifier);
        const Viewport dragged = f.view().viewport;
        CHECK_EQ(dragged.range(), TimeRange{f.trace().origin() + 20'000, f.trace().origin() + 40'000});
        for (const auto& [key, movesRight] :
             {std::pair("D", true), {"A", false}, {"Right", true}, {"W", true}, {"S", false}}) {
            const Ticks before = f.view().viewport.anchor();
            f.press(key);
            QVERIFY2(movesRight ? f.view().viewport.anchor() > before : f.view().viewport.anchor() < before, key);
        }
        while (f.window.state().canGoBack())
            f.press("Backspace");
        QVERIFY(f.view().viewport == whole);
        f.press("Alt+Right");
        QVERIFY(f.view().viewport == dragged);

        auto& overview = f.find<OverviewStrip>();
        f.drag(overview, overview.handle().center(), overview.handle().center() + QPointF(overview.width() / 2.0, 0));
        CHECK_EQ(f.view().viewport.timeAt(0) - f.trace().origin(), 70'000);
        QNativeGestureEvent pinch(Qt::ZoomNativeGesture, QPointingDevice::primaryPointingDevice(), 2, {600, 100}, {},
                                  {}, 0.5, {});
        QApplication::sendEvent(&f.gantt(), &pinch);
        QVERIFY(f.view().viewport.length() < dragged.length());
        f.press("Ctrl+0");
        QVERIFY(f.view().viewport == whole);
    }

    void theRulerReachesSingleNanoseconds() {
        Fixture f;
        f.trigger("Navigate/Go to Time…", {"0.07 ms"});
        f.wheel(f.gantt(), f.gantt().places().bars.center(), 60);
        const Ruler ruler(f.view(), f.gantt().places(), Theme::current());
        CHECK_EQ(ruler.base(), "69 µs");
        QVERIFY(std::ranges::contains(ruler.labels(), "+1,001 ns"));
    }

    void theSelectionStepsFollowsEdgesAndMeasures() {
        Fixture f;
        f.click(f.gantt(), f.centreOf(f.task("add")));
        for (const auto& [key, name] : {std::pair(".", "mul"), {"[", "call"}, {"]", "mul"}, {",", "add"}}) {
            f.press(key);
            CHECK_EQ(f.trace().nameOf(*f.view().selection), name);
        }
        f.click(f.gantt(), f.centreOf(f.task("mul")), Qt::ShiftModifier);
        CHECK_CONTAINS(f.details(), "10 µs to mul");
        f.press("F");
        CHECK_EQ(f.view().viewport.length(), 55'000);
    }

    void lanesCollapsePinHideReorderFilterAndSort() {
        Fixture f;
        CHECK_EQ(f.laneNames(), Lines{"Ascend Hardware", "Stream 1", "Stream 2", "Python", "Thread 1"});
        f.trigger("View/Lanes/Sort by Utilisation");
        CHECK_EQ(f.laneNames()[1], "Stream 2");
        f.drag(f.gantt(), f.headerOf("Stream 1"), f.headerOf("Stream 2"));
        f.drag(f.gantt(), f.headerOf("Python"), f.headerOf("Stream 1"));
        CHECK_EQ(f.laneNames(), Lines{"Python", "Thread 1", "Ascend Hardware", "Stream 1", "Stream 2"});
        f.useContextMenu(f.headerOf("Stream 2"), "Pin Lane");
        f.useContextMenu(f.headerOf("Thread 1"), "Hide Lane");
        f.click(f.gantt(), f.headerOf("Ascend Hardware"));
        CHECK_EQ(f.laneNames(), Lines{"Stream 2", "Ascend Hardware"});
        const qreal y = f.headerOf("Ascend Hardware").y() + 4;
        QVERIFY(f.pixelAt({f.xAt(12), y}) != f.pixelAt({f.xAt(25), y}));
        f.trigger("View/Lanes/Reset Lanes");
        QTest::keyClicks(&f.find<QLineEdit>("laneFilter"), "stream 2");
        CHECK_EQ(f.laneNames(), Lines{"Ascend Hardware", "Stream 2"});
    }

    void aKernelsMovesAndSumsDifferInHue() {
        for (const char* move : {"MOV GM→UB", "MOV UB→GM", "MOV GM→L1", "MOV L1→L0A", "MOV L0C→GM"})
            for (const char* sum : {"VADD", "VMUL", "VEXP", "VCONV", "MMAD"})
                QVERIFY(std::abs(QColor(colourOfName(move)).hue() - QColor(colourOfName(sum)).hue()) > 30);
    }

    void ranksFilesOfOneNameAreToldApart() {
        WindowDriver driver;
        driver.drop(sample("synthetic_training/before"));
        CHECK_CONTAINS(driver.details(), "rank1_ascend_pt/…/trace_view.json");
    }

    void coloursGapsAndSearchShowInThePixels() {
        Fixture f;
        const QPointF onAdd(f.xAt(2), f.centreOf(f.task("add")).y());
        const QPointF inGap(f.xAt(23), onAdd.y());
        CHECK_EQ(f.pixelAt(onAdd), colourOfName("add"));
        f.choose("colourBy", "kind");
        CHECK_EQ(f.view().colouring->legend()[1].label, "vector");
        const QRgb vector = f.view().colouring->legend()[1].colour;
        CHECK_EQ(f.pixelAt(onAdd), vector);
        f.press("G");
        CHECK_EQ(f.pixelAt(inGap), Theme::current().gap.rgb());
        f.hover(f.gantt(), inGap);
        CHECK_CONTAINS(QToolTip::text().toStdString(), "10 µs");

        f.press("Ctrl+F");
        QTest::keyClicks(f.window.focusWidget(), "CUBE");
        f.press("Return");
        CHECK_EQ(f.find<QLabel>("searchCount").text(), "1 of 1");
        CHECK_EQ(f.view().selection, f.task("mul"));
        QVERIFY(f.pixelAt(onAdd) != vector);
    }

    void aRareShortTaskNeverVanishes() {
        Fixture f;
        f.drop(f.scratch.write(
            "sparse.json",
            R"([{"ph":"X","name":"long","tid":1,"ts":0,"dur":900000},{"ph":"X","name":"tiny","tid":2,"ts":333333,"dur":0.001}])"));
        const QRectF box = f.gantt().places().boxOf(f.task("tiny")).value();
        QVERIFY(f.pixelAt({std::floor(box.left()), box.center().y()}) != Theme::current().background.rgb());
        f.click(f.gantt(), box.center());
        CHECK_EQ(f.view().selection, f.task("tiny"));
    }

    void aBoxGivesClippedStatisticsWhoseRowsJump() {
        Fixture f;
        f.drag(f.gantt(), {f.xAt(10), f.headerOf("Stream 1").y()}, {f.xAt(60), f.headerOf("Stream 2").y()},
               Qt::ShiftModifier);
        f.trigger("File/Export/CSV of/Selection by Name…", {f.scratch.path("s.csv").c_str()});
        CHECK_EQ(readFile(f.scratch.path("s.csv")),
                 "name,count,total_ns,self_ns,mean_ns,min_ns,p50_ns,p95_ns,max_ns\n"
                 "add,2,30000,30000,15000,10000,10000,20000,20000\nmul,1,20000,20000,20000,20000,20000,20000,20000\n");
        auto& names = f.find<TableView>("selectionByName");
        f.click(*names.viewport(), names.visualRect(names.model()->index(1, 0)).center());
        CHECK_EQ(f.view().selection, f.task("mul"));
        CHECK_EQ(f.find<TableView>("selectionInstances").model()->rowCount(), 1);
    }

    void aWorkspaceKeepsTheViewAndNoMarkerIsLostUnasked() {
        Fixture f;
        f.click(f.gantt(), f.centreOf(f.task("mul")));
        for (const char* key : {"M", "P", "F", "G"})
            f.press(key);
        const PersistentViewState kept = f.view();
        f.answering({"Cancel"}, [&] { f.window.close(); });
        f.answering({"Cancel"}, [&] { f.drop(sample("synthetic_matmul")); });
        QVERIFY(f.window.isVisible() && f.view().markers.size() == 1);
        f.answering({"Save", f.scratch.path("data/view").c_str()}, [&] { f.drop(sample("synthetic_matmul")); });

        std::filesystem::rename(f.scratch.path("data"), f.scratch.path("moved"));
        const auto workspace = f.scratch.path("moved/view.npuscope");
        f.drop(workspace);
        const View& view = f.view();
        QVERIFY(view.viewport == kept.viewport && view.markers == kept.markers && view.lanes == kept.lanes &&
                view.options == kept.options && view.selection == kept.selection);
        CHECK_EQ(f.window.banner().message(), "");

        f.scratch.write("moved/run.json", std::string(smallRun) + "\n");
        CHECK_CONTAINS(runNpuscope({"export", workspace, "-o", f.scratch.path("w.png")}).err, "run.json has changed");
        std::filesystem::remove(f.scratch.path("moved/run.json"));
        f.drop(workspace);
        CHECK_CONTAINS(f.window.banner().message().toStdString(), "run.json has moved or is gone");
    }

    void aWorkspaceOfVersionOneOpens() {
        const auto opened = openWorkspace(fixture("stored/workspace_v1.npuscope"));
        QVERIFY(opened.has_value());
        CHECK_EQ(opened->view.markers.at(0).name, "slow part");
        CHECK_EQ(opened->document.trace->lane(opened->view.lanes.pinned.at(0)).name, "AIV_24");
        CHECK_EQ(opened->document.trace->clock().hertz, 1'000'000'000);
    }

    void aChangedInputIsOfferedAndReloadedInPlace() {
        Fixture f;
        f.click(f.gantt(), f.centreOf(f.task("mul")));
        for (const char* key : {"M", "F"})
            f.press(key);
        const PersistentViewState kept = f.view();
        f.scratch.write("data/run.json",
                        std::string(smallRun.substr(0, smallRun.size() - 1)) +
                            R"(,{"ph":"X","name":"new","pid":2,"tid":0,"ts":1800000000000001,"dur":1}])");
        QTRY_VERIFY(f.window.banner().message().contains("has changed on disk"));
        f.click(f.find<QPushButton>("bannerOffer"), {4, 4});
        CHECK_EQ(f.trace().taskCount(), 6);
        QVERIFY(f.view().viewport == kept.viewport && f.view().markers == kept.markers &&
                f.window.session().hasUnsavedMarkers());
        CHECK_EQ(f.view().selection, f.task("mul"));
    }

    void helpListsEveryShortcut() {
        Fixture f;
        f.trigger("Help/Shortcuts");
        const QString help = f.find<QDialog>("shortcuts").findChild<QTextBrowser*>()->toPlainText();
        for (const QAction* action : f.window.findChildren<QAction*>())
            for (const QKeySequence& key : action->shortcuts())
                QVERIFY2(help.contains(key.toString(QKeySequence::NativeText)), qPrintable(action->text()));
    }
};

const bool isRegistered = registerSuite<TimelineWindowTest>();

#include "timeline_window_test.moc"
