#include "core/importers/loader.h"
#include "tests/support/files.h"
#include "tests/support/suite.h"
#include "tests/support/window_driver.h"

#include <QThreadPool>

#include <sqlite3.h>

#include <format>

using namespace npuscope;
using namespace npuscope::test;

namespace {

constexpr int taskCount = 6000;

// NOLINTBEGIN(modernize-raw-string-literal): moc cannot read raw strings.
/// A file of each kind that is read on several threads, long enough for several pieces.
std::vector<std::filesystem::path> writeLongInputs(const TemporaryDirectory& scratch) {
    std::string events = "[";
    std::string cores = "[{\"blockIdx\":0,\"coreType\":\"AIC\",\"tasks\":[";
    std::string table = "Stream ID,Name,Accelerator Core,Start Time(us),Duration(us)\n";
    std::string graph = "graph {\n";
    std::string kernel = "instruction,dtype,elements\n";
    for (int task = 0; task < taskCount; ++task) {
        const char* const comma = task == 0 ? "" : ",";
        // One window needs mending.
        events += std::format("{}{{\"ph\":\"X\",\"name\":\"k{}\",\"tid\":{},\"ts\":{},\"dur\":3}}\n",
                              task == taskCount / 2 ? ",," : comma, task % 9, task % 4, task);
        cores +=
            std::format("{}{{\"taskId\":{},\"execStart\":{},\"execEnd\":{}}}", comma, task, 2 * task, 2 * task + 1);
        table += std::format("{},k{},AI_CORE,{},3\n", task % 4, task % 9, task);
        graph += std::format("op {{ name: \"n{}\" type: \"Relu\" stream_id: {} }}\n{:20}", task, task % 4, "");
        kernel += std::format("VADD,FP16,{}\n", task + 1);
    }
    return {scratch.write("a/trace.json", events + "]"), scratch.write("b/swim.json", cores + "]}]"),
            scratch.write("c/kernel_details.csv", table), scratch.write("d/graph.txt", graph + "}"),
            scratch.write("e/instructions.csv", kernel)};
}
// NOLINTEND(modernize-raw-string-literal)

/// Through the library, since QProcess fails under ThreadSanitizer. A third of the tasks hold their name as text.
bool writeLongDatabase(const std::filesystem::path& path, int rows) {
    const std::string sql = std::format(
        "CREATE TEMP VIEW n AS WITH s(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM s LIMIT {}) SELECT i FROM s;"
        "CREATE TABLE STRING_IDS AS SELECT i AS id, 'k' || i AS value FROM n LIMIT 5000;"
        "CREATE TABLE TASK AS SELECT 9 * i AS startNs, 9 * i + 1 AS endNs,"
        " iif(i % 3, i % 5000, 'k' || (i % 5000)) AS taskType FROM n",
        rows);
    sqlite3* handle = nullptr;
    sqlite3_open(path.c_str(), &handle);
    const std::unique_ptr<sqlite3, int (*)(sqlite3*)> owner(handle, sqlite3_close);
    return sqlite3_exec(handle, sql.c_str(), nullptr, nullptr, nullptr) == SQLITE_OK;
}

} // namespace

/// Ordinary tests, which `packaging/test.sh tsan` also runs under ThreadSanitizer.
class ThreadsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void cancelDuringLoadStopsIt() {
        for (const auto& path : m_inputs) {
            for (const double share : {0.0, 0.5, 2.0}) {
                const std::stop_source stop;
                const JobContext job{stop.get_token(), [&](double done) { done >= share&& stop.request_stop(); }};
                const auto document = loadDocument({{path}, {}, {.windowBytes = 16 << 10, .threads = 4}}, job);
                QVERIFY2(stop.stop_requested() == (share <= 1), path.c_str());
                QVERIFY2(share <= 1 ? !document && document.error().cancelled
                                    : document->trace->taskCount() == taskCount,
                         path.c_str());
            }
        }
    }

    void aDatabaseIsFetchedWhileItIsRead() {
        constexpr int rows = 130'000;
        const auto path = m_scratch.path("msprof.db");
        QVERIFY(writeLongDatabase(path, rows));
        const auto trace = loadDocument({{path}}).value().trace;
        CHECK_EQ(trace->taskCount(), rows);
        for (int row = 0; row < rows; row += 7) {
            const std::string name = std::format("k{}", row % 5000);
            QVERIFY(trace->task(idAt<TaskId>(row)).start == Ticks{9} * row && trace->nameOf(idAt<TaskId>(row)) == name);
            QVERIFY(trace->attributeOf(idAt<TaskId>(row), "Task Type") == Value(std::string_view(name)));
        }
        const std::stop_source stop;
        const JobContext job{stop.get_token(), [&](double done) { std::ignore = done > 0.2 && stop.request_stop(); }};
        const auto cancelledLoad = loadDocument({{path}}, job);
        QVERIFY(!cancelledLoad && cancelledLoad.error().cancelled);
    }

    void theLatestOfManyLoadsIsShownAndACancelKeepsIt() {
        WindowDriver driver;
        Session& session = driver.window.session();
        for (const auto& [index, path] : std::views::enumerate(m_inputs)) {
            session.open({sample("synthetic_training/before")});
            QTest::qWait(static_cast<int>(5 * index));
            driver.drop(path);
            CHECK_EQ(driver.view().document->paths.front().string(), path.string());
            session.open({m_inputs.front()});
            session.cancel();
            driver.waitUntilIdle();
            CHECK_EQ(driver.view().document->paths.front().string(), path.string());
        }
    }

    void anExportRunsBesideAReload() {
        WindowDriver driver;
        driver.drop(sample("synthetic_72_cores"));
        driver.window.session().reload();
        driver.trigger("File/Export/Picture of/Timeline…", {"OK", m_scratch.path("gantt.png").c_str()});
        driver.window.session().reload();
        driver.trigger("File/Export/Report…", {m_scratch.path("report.html").c_str()});
        QVERIFY(!QImage(m_scratch.path("gantt.png").c_str()).isNull());
        CHECK_CONTAINS(readFile(m_scratch.path("report.html")), "</html>");
    }

    void theWindowClosesWhileItLoadsAndWhileItAnalyses() {
        for (const auto& path : m_inputs) {
            for (const bool waitsForLoad : {false, true}) {
                {
                    WindowDriver driver;
                    driver.window.session().open({path});
                    if (waitsForLoad)
                        QTRY_VERIFY_WITH_TIMEOUT(driver.window.state().isOpen(), 60'000);
                    QVERIFY(driver.window.close());
                }
                QVERIFY(!LatestJob::anyIsRunning());
                QVERIFY(QThreadPool::globalInstance()->waitForDone(60'000));
                QCoreApplication::processEvents();
            }
        }
    }

    /// The `planted_race` test requires that the sanitizer reports this, so that no suppression hides our own races.
    void aJobAndTheGuiThreadWriteOneNumber() {
        const bool races = qEnvironmentVariableIsSet("NPUSCOPE_PLANT_RACE");
        int number = 0;
        LatestJob job;
        job.start([&](const JobContext&) { return number = 1; }, [&](int) { number = 2; });
        if (races)
            number = 3;
        QTRY_VERIFY(!job.isRunning());
        CHECK_EQ(number, 2);
    }

private:
    TemporaryDirectory m_scratch;
    std::vector<std::filesystem::path> m_inputs = writeLongInputs(m_scratch);
};

const bool isRegistered = registerSuite<ThreadsTest>();

#include "threads_test.moc"
