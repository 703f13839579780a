#include "app/gui/banner.h"
#include "app/gui/recent_files.h"
#include "app/gui/welcome_page.h"
#include "tests/support/files.h"
#include "tests/support/suite.h"
#include "tests/support/traces.h"
#include "tests/support/window_driver.h"
#include "widgets/panes/gantt/gantt_tooltip.h"
#include "widgets/panes/graph/graph_pane.h"
#include "widgets/panes/graph/graph_view.h"
#include "widgets/state/fusion_pick.h"
#include "widgets/state/mnemonics.h"
#include "widgets/state/task_text.h"
#include "widgets/tables/findings_pane.h"

#include <QtWidgets>

using namespace npuscope;
using namespace npuscope::test;

namespace {

/// What a label or tooltip with this text reads as.
QString asShown(const QString& text, Qt::TextFormat format = Qt::AutoText) {
    const bool isRich = format == Qt::RichText || (format == Qt::AutoText && Qt::mightBeRichText(text));
    return isRich ? QTextDocumentFragment::fromHtml(text).toPlainText() : text;
}

QStringList textsOf(const QWidget& window) {
    QStringList texts{window.windowTitle()};
    for (const QWidget* widget : window.findChildren<QWidget*>()) {
        texts << asShown(widget->toolTip());
        if (const auto* label = qobject_cast<const QLabel*>(widget))
            texts << asShown(label->text(), label->textFormat());
        else if (const auto* browser = qobject_cast<const QTextBrowser*>(widget))
            texts << browser->toPlainText();
    }
    for (QMenu* menu : window.findChildren<QMenu*>()) {
        if (menu->menuAction()->isEnabled())
            Q_EMIT menu->aboutToShow();
        for (const QAction* action : menu->actions())
            texts << withoutMnemonic(action->text());
    }
    return texts;
}

} // namespace

class UsabilityTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theWelcomePageOpensEverySample() {
        for (const auto& [index, entry] : std::views::enumerate(samples())) {
            WindowDriver driver;
            QList<QLabel*> links = driver.find<WelcomePage>().findChildren<QLabel*>();
            links.removeIf([](const QLabel* label) { return !label->text().contains("href"); });
            QCOMPARE(asShown(links.at(index)->text()), entry.title);
            driver.click(*links.at(index), {5, 8});
            QVERIFY(driver.window.state().isOpen() && driver.view().document->paths == entry.paths);
        }
    }

    void aSmallScreenHoldsTheWindowAndWholeTabTitles() {
        WindowDriver driver;
        for (const Openable& entry : samples()) {
            driver.window.resize(1366, 720);
            driver.window.open(entry.paths);
            driver.waitUntilIdle();
            QCOMPARE(driver.window.size(), QSize(1366, 720));
            for (const QTabBar* tabs : driver.window.findChildren<QTabBar*>(Qt::FindDirectChildrenOnly))
                for (int tab = 0; tab < tabs->count() && tabs->isVisible(); ++tab)
                    QVERIFY(tabs->elideMode() == Qt::ElideNone &&
                            tabs->tabRect(tab).width() > tabs->fontMetrics().horizontalAdvance(tabs->tabText(tab)));
        }
    }

    void roomGoesToThePaneThatTheInputNeedsAlsoAfterARestart() {
        WindowDriver first;
        const auto timelineHeight = [](WindowDriver& driver, const char* input) {
            driver.drop(sample(input));
            return driver.find<QDockWidget>("timeline").height();
        };
        const int forRun = timelineHeight(first, "synthetic_72_cores");
        QVERIFY(timelineHeight(first, "synthetic_matmul") < 0.8 * forRun);
        first.window.close();

        MainWindow second;
        second.show();
        second.open({sample("synthetic_72_cores")});
        first.waitUntilIdle();
        QVERIFY(second.findChild<QDockWidget*>("timeline")->height() > 0.45 * second.height());
    }

    void aLongFindingIsWrappedAndPickedByKeyboard() {
        WindowDriver driver;
        driver.drop(sample("synthetic_collective"));
        const TableView& findings = driver.find<FindingsPane>().tableView();
        QVERIFY(findings.rowHeight(0) >= 2 * findings.fontMetrics().height());
        CHECK_EQ(findings.horizontalScrollBar()->maximum(), 0);
        driver.command("go to findings");
        driver.press("Return");
        CHECK_EQ(findings.currentRow(), 0);
    }

    void theGraphMarksTheCriticalPath() {
        WindowDriver driver;
        driver.drop(sample("synthetic_72_cores"));
        const auto scene = [&] { return driver.find<GraphView>().scene(); };
        QVERIFY(scene()->nodesOnPath().empty());
        driver.press("C");
        const std::uint32_t softmax =
            scene()->graph().nodeOf(driver.trace(), taskNamed(driver.trace(), "softmax")).value();
        QVERIFY(std::ranges::contains(scene()->nodesOnPath(), softmax));
        QVERIFY(std::ranges::any_of(scene()->routes(), &GraphScene::Route::isOnPath));
        driver.press("C");
        QVERIFY(std::ranges::none_of(scene()->routes(), &GraphScene::Route::isOnPath));
    }

    void noForwardArrowPassesBehindANode() {
        LaneGraph graph{.style = LaneGraph::Style::Streams};
        constexpr std::uint32_t rows = 3;
        constexpr std::uint32_t columns = 6;
        for (std::uint32_t row = 0; row < rows; ++row) {
            graph.bands.push_back({"Stream", static_cast<int>(row)});
            for (std::uint32_t column = 0; column < columns; ++column)
                graph.nodes.push_back({.label = std::to_string(graph.nodes.size()),
                                       .row = static_cast<float>(row),
                                       .column = static_cast<int>(column)});
        }
        for (std::uint32_t from = 0; from < rows * columns; ++from)
            for (std::uint32_t to = 0; to < rows * columns; ++to)
                if (from % columns < to % columns)
                    graph.arrows.push_back({from, to});
        const GraphScene scene(graph, {}, Theme::current());
        for (const GraphScene::Route& route : scene.routes()) {
            QPainterPath path(route.points.front());
            for (std::size_t index = 0; index < route.curveCount(); ++index)
                path.cubicTo(route.curve(index)[1], route.curve(index)[2], route.curve(index)[3]);
            for (int percent = 2; percent < 99; ++percent)
                QVERIFY(!scene.nodeAt(path.pointAtPercent(percent / 100.0)));
        }
    }

    void aFusionIsJudgedAndAPictureLaidOutInTheBackground() {
        WindowDriver driver;
        driver.trigger("File/Open Sample/Compiled graph (synthetic)");
        const auto& nodes = driver.find<GraphView>().scene()->graph().nodes;
        for (const TaskId task : {nodes[0].task, nodes[1].task})
            togglePicked(driver.window.state(), {&task, 1});
        QVERIFY(driver.view().annexes.find<FusionPick>()->isPending);
        driver.waitUntilIdle();
        CHECK_EQ(driver.view().annexes.find<FusionPick>()->fusion.value().members.size(), 2);

        driver.window.state().editOptions([](ViewOptions& options) { options.graphStyle = GraphStyle::Dataflow; });
        const Picture early = driver.find<GraphPane>().picture();
        driver.waitUntilIdle();
        QCOMPARE(renderPicture(early, {}).value(), renderPicture(driver.find<GraphPane>().picture(), {}).value());
    }

    void theKeyboardReachesTasksTabsAndFields() {
        WindowDriver driver;
        driver.drop(sample("synthetic_matmul"));
        driver.press(".");
        const LaneId lane = driver.trace().laneOf(driver.view().selection.value()).value();
        driver.command("selected task hide lane");
        QVERIFY(driver.view().lanes.hidden.contains(lane));

        CHECK_EQ(driver.command("cost all waits"), "Cost › All waits");
        QVERIFY(driver.find<TableView>("bottleneck").isVisible());
        driver.command("L2 hit");
        QCOMPARE(driver.window.focusWidget(), &driver.find<QDoubleSpinBox>("l2HitRatio"));
        driver.command("go to details");
        QCOMPARE(driver.window.focusWidget(), driver.find<QDockWidget>("details").findChild<QTextBrowser*>());
    }

    void runningOutOfMemoryInTheBackgroundIsShown() {
        WindowDriver user;
        user.drop(sample("synthetic_72_cores"));
        user.window.session().runInBackground(
            "Exporting", [](const JobContext&) -> Result<> { throw std::bad_alloc(); }, [] {});
        user.waitUntilIdle();
        QVERIFY(user.window.banner().isVisible() && !user.window.session().isBusy());
        CHECK_CONTAINS(user.window.banner().message().toStdString(), "not enough memory");
    }

    void namesStayPlainText() {
        const std::string name = "Q<b>x<i>&amp;a&b\"%1%2Z";
        const std::string quoted = '"' + qText(name).replace('"', "\\\"").toStdString() + '"';
        const TemporaryDirectory scratch;
        std::string events;
        for (const int start : {10, 20})
            events += std::format(R"({{"ph":"X","name":{0},"pid":{0},"tid":{0},"ts":{1},"dur":5,"args":{{{0}:{0}}}}},)",
                                  quoted, start);
        const auto first = scratch.write(name + "/" + name + ".json", "[" + events + R"({"ph":"X"}])");
        QStringList texts;
        {
            WindowDriver driver;
            driver.window.open({first, scratch.write("b.json", R"([{"ph":"X","name":"b","ts":10,"dur":5}])")});
            driver.waitUntilIdle();
            texts += textsOf(driver.window);
            const TaskId task = taskNamed(driver.trace(), name);
            driver.click(driver.gantt(), driver.centreOf(task));
            texts += textsOf(driver.window);
            for (const QPointF point :
                 {driver.centreOf(task), driver.headerOf(driver.trace().lane(*driver.trace().laneOf(task)).name)})
                texts << asShown(ganttTooltip(driver.gantt(), driver.view(), point));
            driver.drop(scratch.write(name + ".csv", "instruction,dtype\n\"Q<b>x<i>&amp;a&b\"\"%1%2Z\",FP16\n"));
            texts += textsOf(driver.window);
            // This one has the welcome page's list of recent files.
            texts += textsOf(MainWindow());
        }
        int whole = 0;
        for (const QString& text : texts) {
            // A name may be cut short where there is no room for it.
            if (!text.contains("…"))
                QVERIFY2(text.count("Q<", Qt::CaseInsensitive) + text.count("Qx", Qt::CaseInsensitive) +
                                 text.count("Q&") ==
                             text.count(qText(name), Qt::CaseInsensitive),
                         qUtf8Printable(text));
            whole += text.contains(qText(name)) ? 1 : 0;
        }
        QVERIFY(whole >= 10);
    }
};

const bool isRegistered = registerSuite<UsabilityTest>();

#include "usability_test.moc"
