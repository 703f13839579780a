#include "tests/support/files.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"
#include "tests/support/traces.h"

using namespace npuscope;
using namespace npuscope::test;

class ChromeCorpusTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { SKIP_WITHOUT_CORPUS(); }

    void countsAreThoseListed_data() {
        QTest::addColumn<TableRow>("row");
        for (const auto& [folder, list] :
             {std::pair<std::string, std::string>("msprof/", "MANIFEST.tsv"), {"damaged/", "EXPECTED.tsv"}}) {
            for (TableRow row : readTable(corpus(folder + list))) {
                row["file"].insert(0, folder);
                if (row["file"].contains(".json") && row["format"] != "aclgraph-json")
                    QTest::newRow(row["file"].c_str()) << row;
            }
        }
    }

    void countsAreThoseListed() {
        QFETCH(TableRow, row);
        const Json info = runNpuscope({"info", "--json", corpus(row["file"])}).json();
        CHECK_EQ(info["tasks"].dump(), row["slices"]);
        CHECK_EQ(info["span_ns"].dump(), row["span_ns"]);
        CHECK_EQ(info["total_ns"].dump(), row["sum_dur_ns"]);
        for (const char* key : {"flows", "instants"})
            if (row.contains(key))
                CHECK_EQ(info[key].dump(), row[key]);
    }

    void damagedFilesBehaveAsListed() {
        const auto open = [](const std::string& name) { return loadPath(corpus("damaged/" + name + ".json")); };
        const auto epoch = open("epoch_ns_strings")->trace;
        CHECK_EQ(describeEdges(*epoch), Lines{"host_a -launch-> k1", "host_b -launch-> k2"});
        CHECK_EQ(epoch->task(taskNamed(*epoch, "k2")).start, 1790000000000001150);
        CHECK_EQ(epoch->content(*epoch->laneOf(taskNamed(*epoch, "k2"))).rowCount(), 1);
        CHECK_CONTAINS(describeDiagnostics(*open("export_cut_short")),
                       "inside a record, so it is truncated; that record was dropped (1) @292");

        const auto overlap = open("partial_overlap")->trace;
        CHECK_EQ(overlap->content(LaneId{0}).rowCount(), 3);
        CHECK_EQ(overlap->content(LaneId{0}).totals.busy, 70'000);
        QVERIFY(std::ranges::none_of(idsBelow<TaskId>(4),
                                     [&](TaskId task) { return overlap->parentOf(task).has_value(); }));

        const auto names = open("bad_utf8_name")->trace;
        CHECK_EQ(names->nameOf(TaskId{1}), "矩阵乘");
        QVERIFY(names->nameOf(TaskId{2}).starts_with("cut\uFFFD"));
        CHECK_EQ(describeAttributes(*open("non_finite_args")->trace, "copy_odd"), "a=NaN b=-Infinity c=nan");
        CHECK_EQ(open("wide_and_string_ids")->trace->groups().size(), 3);
        CHECK_EQ(open("wide_and_string_ids")->trace->lanes().size(), 4);
        CHECK_EQ(open("negative_duration")->trace->focus().length(), 24'000);
        CHECK_EQ(open("negative_duration")->diagnostics.entries().size(), 1);
        CHECK_EQ(describeEdges(*open("flow_on_boundary")->trace), Lines{"launch_q -launch-> kernel_q"});
    }
};

const bool isRegistered = registerSuite<ChromeCorpusTest>();

#include "chrome_corpus_test.moc"
