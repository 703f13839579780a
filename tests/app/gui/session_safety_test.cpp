#include "app/gui/banner.h"
#include "core/base/parallel.h"
#include "core/kernel/kernel.h"
#include "tests/support/files.h"
#include "tests/support/kineto_fixtures.h"
#include "tests/support/suite.h"
#include "tests/support/window_driver.h"
#include "widgets/panes/cost/kernel_table_view.h"

#include <QtWidgets>

using namespace npuscope;
using namespace npuscope::test;

class SessionSafetyTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void markersSurviveKill();
    void kernelEditsSurviveKill();
    void quittingDuringExportAsks();
    void settingChangesKeepTheLoadAndEachOther();
    void workerExceptionBecomesMessage();
    void summaryPaneNamesTheMissingRank();
};

// moc cannot read raw strings.
#ifndef Q_MOC_RUN

namespace {

namespace fs = std::filesystem;

fs::path getRecoveryRoot() {
    return fs::path(qgetenv("XDG_DATA_HOME").toStdString()) / "npuscope/recovery";
}

/// Leaves a copy of the window's backup without its lock, as a killed process does in effect.
bool simulateKill(const std::string& fileName, std::string_view expectedText) {
    return QTest::qWaitFor([&] {
        std::error_code error;
        for (const fs::path& directory : fs::directory_iterator(getRecoveryRoot(), error)) {
            if (!fs::exists(directory / "manifest.json") || !fs::exists(directory / fileName) ||
                !readFile(directory / fileName).contains(expectedText))
                continue;
            fs::create_directory(getRecoveryRoot() / "killed");
            for (const char* name : {"manifest.json", "workspace.npuscope", "kernel.csv"})
                fs::copy_file(directory / name, getRecoveryRoot() / "killed" / name, error);
            return true;
        }
        return false;
    });
}

void acceptOffer(WindowDriver& driver) {
    driver.click(driver.find<QPushButton>("bannerOffer"), {4, 4});
}

} // namespace

void SessionSafetyTest::markersSurviveKill() {
    const TemporaryDirectory scratch;
    const auto input = scratch.write("t.json", makeKinetoRank(0, 1));
    std::vector<Marker> markers;
    {
        WindowDriver driver;
        driver.drop(input);
        driver.click(driver.gantt(), driver.centreOf(TaskId{0}));
        driver.press("M");
        markers = driver.view().markers;
        QVERIFY(simulateKill("workspace.npuscope", markers.at(0).name));
        CHECK_EQ(findRecoveryEntries().size(), 1);
    }
    {
        WindowDriver driver;
        driver.drop(input);
        CHECK_CONTAINS(driver.window.banner().message().toStdString(), "without saving the changes to t.json");
        acceptOffer(driver);
        QVERIFY(driver.view().markers == markers && driver.window.isWindowModified());
        QVERIFY(driver.window.session().workspacePath().empty());
    }
    QVERIFY(fs::is_empty(getRecoveryRoot()));
    CHECK_EQ(filesIn(scratch.path()).size(), 1);
}

void SessionSafetyTest::kernelEditsSurviveKill() {
    const TemporaryDirectory scratch;
    const std::string original = "instruction,given_cycles\nVEXP,100\n";
    const auto input = scratch.write("k.csv", original);
    {
        WindowDriver driver;
        driver.drop(input);
        QAbstractItemModel& rows = *driver.find<KernelTableView>("kernelRows").model();
        rows.setData(rows.index(0, 2), "777");
        driver.waitUntilIdle();
        QVERIFY(simulateKill("kernel.csv", "777"));
    }
    WindowDriver driver;
    acceptOffer(driver);
    CHECK_EQ(driver.trace().span().end, 777);
    QVERIFY(driver.window.session().hasUnsavedKernel());
    CHECK_EQ(readFile(input), original);
    driver.trigger("File/Save Kernel");
    CHECK_CONTAINS(readFile(input), "777");
    QTRY_VERIFY(fs::is_empty(getRecoveryRoot()));
}

void SessionSafetyTest::quittingDuringExportAsks() {
    WindowDriver driver;
    const auto mayFinish = std::make_shared<std::atomic<bool>>();
    bool hasFinished = false;
    driver.window.session().runInBackground(
        "Exporting",
        [mayFinish](const JobContext&) {
            mayFinish->wait(false);
            return Result<>();
        },
        [&] { hasFinished = true; });
    driver.answering({"Cancel"}, [&] {
        driver.window.close();
        *mayFinish = true;
        mayFinish->notify_all();
    });
    QVERIFY(driver.window.isVisible() && hasFinished);
    QVERIFY(driver.window.close());
}

void SessionSafetyTest::settingChangesKeepTheLoadAndEachOther() {
    const TemporaryDirectory scratch;
    WindowDriver driver;
    driver.drop(scratch.write("first.json", makeKinetoRank(0, 1)));
    auto& ratio = driver.find<QDoubleSpinBox>("l2HitRatio");
    const auto second = scratch.write("second.json", makeKinetoRank(1, 2));
    // No event is processed in between, so each change meets a running load.
    driver.window.open({second});
    ratio.setValue(0.5);
    driver.trigger("File/Read All Database Metrics");
    CHECK_EQ(driver.view().document->paths.front(), second);
    QVERIFY(driver.view().document->settings.l2HitRatio == 0.5 && driver.view().document->settings.readsAllMetrics);

    ratio.setValue(0.25);
    driver.trigger("File/Reload");
    CHECK_EQ(driver.view().document->settings.l2HitRatio, 0.25);

    driver.window.open({scratch.write("empty.json", "")});
    ratio.setValue(0.75);
    driver.waitUntilIdle();
    CHECK_EQ(driver.view().document->settings.l2HitRatio, 0.75);
    CHECK_CONTAINS(driver.window.banner().message().toStdString(), "the file is empty");
}

void SessionSafetyTest::workerExceptionBecomesMessage() {
    WindowDriver driver;
    driver.window.session().runInBackground(
        "Exporting",
        [](const JobContext&) {
            parallelFor(4, [](std::size_t) { throw std::out_of_range("index 7"); });
            return Result<>();
        },
        [] { QFAIL("a failed job was reported as finished"); });
    driver.waitUntilIdle();
    CHECK_CONTAINS(driver.window.banner().message().toStdString(), "index 7");
    QVERIFY(!driver.window.session().isBusy());
}

void SessionSafetyTest::summaryPaneNamesTheMissingRank() {
    const TemporaryDirectory scratch;
    writeKinetoJob(scratch, "job", {0, 1, 3}, 4);
    WindowDriver driver;
    driver.drop(scratch.path("job"));
    QTRY_VERIFY(
        driver.find<QTextBrowser>("summaryText").toPlainText().startsWith("Incomplete data: the capture lacks rank 2"));
    driver.trigger("File/Export/Picture of/Timeline…", {"OK", scratch.path("o.svg").c_str()});
    CHECK_CONTAINS(readFile(scratch.path("o.svg")), "lacks rank 2");
}

#endif

const bool isRegistered = registerSuite<SessionSafetyTest>();

#include "session_safety_test.moc"
