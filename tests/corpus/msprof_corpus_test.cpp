#include "tests/support/ascend_fixtures.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"

using namespace npuscope;
using namespace npuscope::test;

namespace {

/// The manifest counts these rows of its one database, and the product leaves them out. Each has a launch.
constexpr std::int64_t parentRows = 300;
constexpr std::int64_t parentRowsNs = 14'227'595;

DocumentPtr loadAlone(const std::string& file) {
    return loadText(readFile(corpus("msprof/" + file)));
}

/// The length of each kernel, by its name, lane and start.
std::map<std::tuple<std::string, std::string, Ticks>, Ticks> kernelsOf(const Trace& trace) {
    std::map<std::tuple<std::string, std::string, Ticks>, Ticks> kernels;
    for (const LaneId lane : trace.laneIds())
        for (const Task& task : trace.content(lane).tasks)
            if (trace.lane(lane).kind == LaneKind::Stream && trace.text(task.name).starts_with("PYPTO"))
                kernels[{std::string(trace.text(task.name)), trace.lane(lane).name, task.start}] = task.duration();
    return kernels;
}

} // namespace

class MsprofCorpusTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { SKIP_WITHOUT_CORPUS(); }

    void eachFileAloneGivesItsCounts_data() {
        QTest::addColumn<TableRow>("row");
        for (TableRow row : readTable(corpus("msprof/MANIFEST.tsv")))
            if (row["format"] != "aclgraph-json") // Its times are made up; the graph suite has its counts.
                QTest::newRow(row["file"].c_str()) << row;
    }

    void eachFileAloneGivesItsCounts() {
        QFETCH(TableRow, row);
        const TemporaryDirectory scratch;
        const Json info =
            runNpuscope({"info", "--json", scratch.write("renamed", readFile(corpus("msprof/" + row["file"])))}).json();
        const int databases = row["format"] == "msprof-db" ? 1 : 0;
        CHECK_EQ(info["tasks"].get<std::int64_t>(), std::stoll(row["slices"]) - databases * parentRows);
        CHECK_EQ(info["flows"].get<std::int64_t>(), std::stoll(row["flows"]) - databases * parentRows);
        CHECK_EQ(info["total_ns"].get<std::int64_t>(), std::stoll(row["sum_dur_ns"]) - databases * parentRowsNs);
        for (const char* key : {"span_ns", "instants", "counter_samples"})
            CHECK_EQ(info[key].dump(), row[key]);
    }

    void eachCaptureFolderOpens() {
        for (const auto& [folder, parts, sources, tasks] : {std::tuple("events_910b_2026", 1, 2, 5123),
                                                            {"compare_relu_ascendc", 1, 2, 2846},
                                                            {"compare_relu_torch", 1, 2, 4996},
                                                            {"torch_2024_ascend_pt", 1, 1, 2212},
                                                            {"two_devices_2023", 2, 2, 1049 + 1060},
                                                            {"two_ranks_csv", 2, 2, 191 + 191}}) {
            const auto document = loadPath(corpus("msprof") / folder);
            CHECK_EQ(document->parts.size(), parts);
            CHECK_EQ(document->sources.size(), sources);
            CHECK_EQ(document->trace->taskCount(), tasks);
            QVERIFY(!describeDiagnostics(*document).contains("fits no task"));
        }
    }

    void threeFormsOfOneRunAgreeOnItsKernels() {
        std::map<std::string, DocumentPtr> forms;
        for (TableRow row : readTable(corpus("msprof/MANIFEST.tsv")))
            if (row["file"].starts_with("events_910b_2026"))
                forms[row["format"]] = loadAlone(row["file"]);
        const auto expected = kernelsOf(*forms["msprof-json"]->trace);
        CHECK_EQ(expected.size(), 900);
        for (const char* format : {"op_summary-csv", "msprof-db"}) {
            const auto kernels = kernelsOf(*forms[format]->trace);
            QVERIFY(std::ranges::equal(kernels, expected, [](const auto& left, const auto& right) {
                return left.first == right.first && std::abs(left.second - right.second) <= 1;
            }));
        }
        for (const char* format : {"msprof-json", "task_time-csv", "msprof-db"})
            CHECK_EQ(forms[format]->trace->edges().count(EdgeKind::Sync), 153);
    }

    void ranksAreAligned() {
        CHECK_CONTAINS(loadPath(corpus("msprof/two_devices_2023"))->parts[1].alignment, "notifies");
        const std::int64_t offset = loadPath(corpus("msprof/two_ranks_csv"))->parts[1].offsetNs;
        QVERIFY(77'000 < offset && offset < 81'000);
    }

    void statedSyncsAreFound() {
        CHECK_EQ(loadAlone("aclgraph/graph_debug.json")->trace->edges().count(EdgeKind::Sync), 6);
        CHECK_EQ(loadAlone("other/kineto_event_sync.json.gz")->trace->edges().count(EdgeKind::Sync), 3);
    }
};

const bool isRegistered = registerSuite<MsprofCorpusTest>();

#include "msprof_corpus_test.moc"
