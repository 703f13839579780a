#include "tests/support/ascend_fixtures.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"
#include "tests/support/window_driver.h"
#include "widgets/panes/analysis/analysis_state.h"
#include "widgets/panes/analysis/comparison_window.h"
#include "widgets/render/idle_colours.h"

#include <QtWidgets>

using namespace npuscope;
using namespace npuscope::test;

namespace {

std::string training(const std::string& which) {
    return sample("synthetic_training/" + which);
}

std::string summaryText(const WindowDriver& driver) {
    return driver.find<QTextBrowser>("summaryText").toPlainText().replace(QChar::Nbsp, ' ').toStdString();
}

void followLink(WindowDriver& driver, const QString& title) {
    auto& text = driver.find<QTextBrowser>("summaryText");
    QTextCursor cursor = text.document()->find(title);
    cursor.setPosition(cursor.selectionStart() + 2);
    text.setTextCursor(cursor);
    text.ensureCursorVisible();
    driver.click(*text.viewport(), text.cursorRect(cursor).center());
}

std::string cellAt(const QTableView& table, int row, int column) {
    return table.model()->index(row, column).data().toString().toStdString();
}

int pixelsOf(QWidget& widget, const QColor& colour) {
    const QImage image = widget.grab().toImage().convertToFormat(QImage::Format_RGB32);
    return static_cast<int>(std::ranges::count(
        std::span(reinterpret_cast<const QRgb*>(image.constBits()), image.sizeInBytes() / sizeof(QRgb)), colour.rgb()));
}

void pushButton(WindowDriver& driver, QWidget& parent, const QString& title) {
    for (QAbstractButton* button : parent.findChildren<QAbstractButton*>())
        if (button->text() == title)
            button->click();
    driver.waitUntilIdle();
}

} // namespace

class AnalysisAppTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void analyzeRanksItsFindingsAndKeepsToAStep() {
        const Json whole = runNpuscope({"analyze", "--json", training("before")}).json();
        CHECK_EQ(whole["span_ns"].get<int>(), 5'798'000);
        CHECK_EQ(whole["overlap"][1]["device"].get<std::string>(), "Rank 1");
        std::vector<std::int64_t> stakes;
        for (const Json& finding : whole["summary"]["findings"])
            stakes.push_back(finding["at_stake_ns"]);
        QVERIFY(stakes.size() > 3 && std::ranges::is_sorted(stakes, std::greater{}));
        CHECK_EQ(whole["tables"]["collectives"][0]["late_rank"].get<std::string>(), "Rank 1");
        CHECK_EQ(whole["tables"]["gaps"][0]["host"].get<std::string>(), "enumerate(DataLoader)#next");

        // 1024 x 4096 x 4096 multiply-adds on 24 cube cores, 12 times.
        const Json matmul = whole["tables"]["kernels"][1];
        CHECK_EQ(matmul["busiest_pipe"].get<std::string>(), "aic_mac");
        QVERIFY(std::abs(matmul["bound_ns"].get<double>() - 12 * 1024.0 * 4096 * 4096 / (24 * 4096) / 1.85) < 10);

        const Json step = runNpuscope({"analyze", "--json", "--step", "2", training("before")}).json();
        CHECK_EQ(step["overlap"][0]["window_ns"].get<int>(), 2'898'000);
        CHECK_CONTAINS(runNpuscope({"analyze", training("before")}).out, "Rank 1 is late");
    }

    void whatIfIsCalledAPrediction() {
        const auto predicted = [](const std::string& change) {
            return runNpuscope({"analyze", "--json", "--what-if", change, sample("synthetic_72_cores")}).json();
        };
        const Json same = predicted("softmax=1");
        QCOMPARE(same["what_if"]["span_ns"].get<int>(), same["span_ns"].get<int>());
        QVERIFY(predicted("softmax=0.5")["what_if"]["span_ns"] < same["span_ns"]);
        CHECK_CONTAINS(runNpuscope({"analyze", "--no-delay", sample("synthetic_72_cores")}).out,
                       "Prediction, not a measurement");
    }

    void badUsageIsRefused() {
        for (const Lines& options : {Lines{"--what-if", "softmax"},
                                     {"--what-if", "softmax=-1"},
                                     {"--what-if", "softmax=nan"},
                                     {"--what-if", "nothing=2"},
                                     {"--step", "1"},
                                     {"--top", "-1"},
                                     {"--report", "a.txt"}}) {
            const ProgramRun run = runNpuscope({"analyze", sample("synthetic_72_cores"), options[0], options[1]});
            CHECK_EQ(run.status, 2);
            QVERIFY(run.out.empty() && !run.err.empty());
        }
    }

    void orderIsNeverGivenAsTime() {
        const TemporaryDirectory scratch;
        const std::string graph = scratch.write("topo.json", readFile(sample("synthetic_72_cores/topo.json")));
        const ProgramRun run = runNpuscope({"analyze", "--json", graph});
        QVERIFY(!run.out.contains("_ns"));
        CHECK_CONTAINS(run.out, "Its longest chain has 9 tasks");
        CHECK_EQ(runNpuscope({"diff", graph, graph}).status, 2);
    }

    void diffIsAGate() {
        CHECK_EQ(runNpuscope({"diff", training("before"), training("after"), "--fail-above", "0"}).status, 0);
        CHECK_EQ(runNpuscope({"diff", training("after"), training("before"), "--fail-above", "50"}).status, 1);
        CHECK_EQ(runNpuscope({"diff", training("after"), training("before")}).status, 0);
        const TemporaryDirectory scratch;
        const std::string table = scratch.path("diff.csv");
        runNpuscope({"diff", training("before"), training("after"), "--by", "type", "--pair", "IndexPut=ScatterUpdate",
                     "-o", table});
        TableRow paired = readTable(table).at(1);
        CHECK_EQ(paired["name_b"] + ", " + paired["match"], "ScatterUpdate, by hand");
    }

    void exportsKeepTextAsTextAndSpareTheInput() {
        const TemporaryDirectory scratch;
        const std::string name = "=<script>alert(1)</script>";
        const std::string input = scratch.write("run.html", AscendTimeline().task(1, name, 10, 5).json());
        CHECK_EQ(runNpuscope({"analyze", input, "--report", input}).status, 2);
        CHECK_EQ(runNpuscope({"analyze", input, "--report", scratch.path("report.html")}).status, 0);
        const std::string html = readFile(scratch.path("report.html"));
        QVERIFY(!html.contains("<script") && !html.contains(scratch.path().string()));
        CHECK_CONTAINS(html, "=&lt;script&gt;");
        for (const char* file : {"kernels.json", "kernels.csv"})
            runNpuscope({"export", input, "--table", "kernels", "-o", scratch.path(file)});
        const Json row = Json::parse(readFile(scratch.path("kernels.json"))).at(0);
        CHECK_EQ(row["name"].get<std::string>(), name);
        CHECK_EQ(row["total_ns"].get<int>(), 5000);
        QVERIFY(row["flags"].is_null());
        CHECK_EQ(readTable(scratch.path("kernels.csv")).at(0)["name"], "'" + name);
    }

    void theSummaryLeadsToItsEvidenceAndFollowsTheScope() {
        WindowDriver driver;
        driver.drop(training("before"));
        QVERIFY(driver.find<QTextBrowser>("summaryText").isVisible());
        CHECK_CONTAINS(summaryText(driver), "The run takes 5.798 ms");
        followLink(driver, "Rank 1 is late");
        CHECK_CONTAINS(driver.trace().nameOf(*driver.view().selection), "hcom_allReduce");
        QVERIFY(driver.find<TableView>("analysisTable").isVisible());

        driver.choose("summaryScope", "ProfilerStep#2");
        CHECK_CONTAINS(summaryText(driver), "ProfilerStep#2 takes 2.898 ms");
        const QRectF ruler = driver.gantt().places().ruler;
        driver.drag(driver.gantt(), ruler.center(), ruler.center() + QPointF(100, 0));
        CHECK_CONTAINS(summaryText(driver), "The selection takes");
        driver.choose("summaryScope", "Whole run");
        CHECK_CONTAINS(summaryText(driver), "The run takes 5.798 ms");

        const TemporaryDirectory scratch;
        driver.trigger("File/Export/Report…", {scratch.path("report.html").c_str()});
        const QString html = QString::fromStdString(readFile(scratch.path("report.html")));
        QVERIFY(html.contains("Rank 1 is late"));
        CHECK_EQ(html.count("src=\"data:image/png"), 2);
        CHECK_EQ(html.count("src="), 2);
        driver.trigger("File/Export/JSON of/Collectives…", {scratch.path("collectives.json").c_str()});
        CHECK_EQ(Json::parse(readFile(scratch.path("collectives.json"))).size(), 4);
    }

    void idleCausesAndThePathAreDrawn() {
        WindowDriver driver;
        driver.drop(sample("synthetic_72_cores"));
        const Theme theme = Theme::current();
        CHECK_EQ(pixelsOf(driver.gantt(), dataWaitColour(theme)), 0);
        driver.trigger("Analyze/Idle");
        QVERIFY(pixelsOf(driver.gantt(), dataWaitColour(theme)) > 1000);
        const QRectF bar = *driver.gantt().places().boxOf(taskNamed(driver.trace(), "qkv_matmul"));
        driver.hover(driver.gantt(), {bar.left() - 20, bar.center().y()});
        CHECK_CONTAINS(QToolTip::text().toStdString(), "For a predecessor");

        driver.trigger("Analyze/Critical Path");
        CHECK_EQ(pixelsOf(driver.gantt(), dataWaitColour(theme)), 0);
        QVERIFY(pixelsOf(driver.gantt(), theme.alarm) > 300);
        auto& table = driver.find<TableView>("analysisTable");
        driver.click(*table.viewport(), table.visualRect(table.model()->index(0, 0)).center());
        CHECK_EQ(driver.view().spotlight->size(), driver.find<AnalysisState>().results()->run->observed.tasks);
        QVERIFY(driver.view().spotlight->contains(*driver.view().selection));
        CHECK_CONTAINS(driver.details(), "it is critical");
    }

    void aReplayIsShownBelowTheRunAtTheSameScale() {
        WindowDriver driver;
        driver.drop(sample("synthetic_72_cores"));
        driver.trigger("Analyze/Replay with Changes…");
        auto& twin = driver.find<ComparisonWindow>();
        CHECK_EQ(twin.side(1).view().trace().span().length(), driver.trace().span().length());
        QAbstractItemModel& factors = *driver.find<TableView>("twinTable").model();
        QVERIFY(!factors.setData(factors.index(0, 0), "fast"));
        QVERIFY(factors.setData(factors.index(0, 0), "0.25"));
        driver.waitUntilIdle();
        const Ticks scaled = twin.side(1).view().trace().span().length();
        QVERIFY(scaled < driver.trace().span().length());
        pushButton(driver, twin, "Remove scheduling delay");
        QVERIFY(twin.side(1).view().trace().span().length() < scaled);
        CHECK_CONTAINS(driver.find<QLabel>("twinSentence").text().toStdString(), "Prediction, not a measurement");
        QCOMPARE(twin.side(1).view().viewport.length(), twin.side(0).view().viewport.length());
    }

    void twoRunsZoomTogetherAndArePairedByHand() {
        WindowDriver driver;
        driver.drop(training("before"));
        driver.trigger("Analyze/Compare with a Folder…", {training("after").c_str()});
        auto& twin = driver.find<ComparisonWindow>();
        auto& table = driver.find<TableView>("twinTable");
        CHECK_EQ(cellAt(table, 0, 0), "hcom_allReduce__7");

        const double before = twin.side(0).view().viewport.length();
        GanttView& lower = *twin.findChildren<GanttView*>().back();
        driver.wheel(lower, lower.places().bars.center(), 2);
        QVERIFY(twin.side(0).view().viewport.length() < before);
        QCOMPARE(twin.side(0).view().viewport.length(), twin.side(1).view().viewport.length());

        const int rows = table.model()->rowCount();
        driver.choose("kernelInA", "aclnnIndexPut_IndexPut");
        driver.choose("kernelInB", "aclnnScatterUpdate_ScatterUpdate");
        pushButton(driver, twin, "Pair");
        CHECK_EQ(table.model()->rowCount(), rows - 1);
        pushButton(driver, twin, "Keep Apart");
        CHECK_EQ(table.model()->rowCount(), rows);
        pushButton(driver, twin, "Swap A and B");
        CHECK_CONTAINS(driver.find<QLabel>("twinSentence").text().toStdString(), "from 2.798 ms to 5.798 ms");
    }
};

const bool isRegistered = registerSuite<AnalysisAppTest>();

#include "analysis_app_test.moc"
