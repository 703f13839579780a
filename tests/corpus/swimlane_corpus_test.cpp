#include "core/analysis/statistics/trace_summary.h"
#include "core/base/text.h"
#include "tests/support/files.h"
#include "tests/support/graphs.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"

using namespace npuscope;
using namespace npuscope::test;

class SwimlaneCorpusTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { SKIP_WITHOUT_CORPUS(); }

    void countsAreThoseListed_data() {
        QTest::addColumn<TableRow>("row");
        for (TableRow row : readTable(corpus("swimlane/MANIFEST.tsv")))
            if (row["format"] != "bubble log" && row["format"] != "name map")
                QTest::newRow(row["file"].c_str()) << row;
    }

    void countsAreThoseListed() {
        QFETCH(TableRow, row);
        const TemporaryDirectory folder;
        const auto copy = folder.write("copy", readFile(corpus("swimlane/" + row["file"])));
        if (row["slices"] == "-") {
            const auto trace = loadGraph(copy).trace;
            CHECK_EQ(std::to_string(trace->edges().count(EdgeKind::Dependency)), row["edges"]);
            QVERIFY(summarise(*trace).cores.lanes > 0);
            return;
        }
        const Json cores = runNpuscope({"info", "--json", copy}).json()["cores"];
        CHECK_EQ(cores["lanes"].dump(), row["lanes"]);
        CHECK_EQ(cores["tasks"].dump(), row["slices"]);
        // That row counts arrows, and gives the distinct pairs in its notes.
        CHECK_EQ(cores["dependencies"].dump(), row["format"].contains("Worker View") ? "1369" : row["edges"]);
        CHECK_EQ(cores["span_ns"].get<std::int64_t>(), *parseScaledDecimal(row["span_us"], 3));
        CHECK_EQ(cores["busy_ns"].get<std::int64_t>(), *parseScaledDecimal(row["busy_us"], 3));
    }

    void foldersJoinTheirFiles() {
        for (const auto& [folder, dependencies] :
             {std::pair("hw_mla_prolog", 473), {"sim_attention_post", 40}, {"runtime_decode_layers", 1369}}) {
            const auto trace = loadPath(corpus("swimlane") / folder)->trace;
            CHECK_EQ(trace->edges().count(EdgeKind::Dependency), dependencies);
            for (const TaskId task : idsBelow<TaskId>(trace->timedTaskCount())) {
                const std::string_view name = trace->nameOf(task);
                QVERIFY(name != "task" && !name.starts_with("kernel ") && !name.starts_with("leaf "));
            }
        }
        const Json cores = runNpuscope({"info", "--json", corpus("swimlane/runtime_decode_layers")}).json()["cores"];
        CHECK_EQ(cores.dump(), R"({"lanes":72,"tasks":579,"dependencies":1369,"span_ns":956980,"busy_ns":26428400})");
    }
};

const bool isRegistered = registerSuite<SwimlaneCorpusTest>();

#include "swimlane_corpus_test.moc"
